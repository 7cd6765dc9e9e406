#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "retrotex/finding.hpp"

// Text goes out as it is given: pass whatever came from a file or a name through printable() first.

namespace retrotex::cli {

/// To standard output. Throws Error if that fails.
void print_result(std::string_view text);

/// To standard error. A failure there is ignored, as there is nowhere to report it.
void print_message(std::string_view text);

/// A bar on standard error, where that is a terminal and the work takes long enough to need one.
class ProgressBar {
 public:
  explicit ProgressBar(bool is_wanted);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { hide(); }

  void show(std::size_t done, std::size_t total);
  /// Call this before printing anything else.
  void hide();

 private:
  using Clock = std::chrono::steady_clock;
  bool is_enabled_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_;
  std::size_t drawn_columns_ = 0;
};

/// Prints findings, but only the first few of each code, so that a batch cannot flood the terminal.
class FindingPrinter {
 public:
  /// Findings below `least` are left out. `bar` may be null.
  explicit FindingPrinter(Severity least = Severity::note, ProgressBar* bar = nullptr,
                          void (*write)(std::string_view) = print_message)
      : least_(least), bar_(bar), write_(write) {}

  /// Harmless details of headers are left out until this is called.
  void show_details() { shows_details_ = true; }
  /// For a run without an end, at which to say what was held back.
  void show_every_finding() { holds_back_ = false; }
  void print(std::string_view path, const Findings& findings);
  /// Says how many of each code were held back.
  void finish() const;

 private:
  Severity least_;
  bool shows_details_ = false;
  ProgressBar* bar_;
  bool holds_back_ = true;
  void (*write_)(std::string_view);
  std::map<std::pair<Severity, std::string_view>, std::size_t> counts_;
};

}  // namespace retrotex::cli
