#include "cli/console.hpp"

#include <fmt/format.h>

#include "common/text.hpp"
#include "retrotex/system.hpp"

namespace retrotex::cli {
namespace {

constexpr std::chrono::milliseconds redraw_interval{100};
constexpr std::size_t bar_columns = 30;

std::size_t most_shown(Severity severity) {
  return severity == Severity::note ? 3 : severity == Severity::warning ? 10 : 25;
}

}  // namespace

void print_result(std::string_view text) {
  os::write_stream(os::Stream::output, text);
}

void print_message(std::string_view text) {
  try {
    os::write_stream(os::Stream::error, text);
  } catch (const Error&) {
    return;
  }
}

ProgressBar::ProgressBar(bool is_wanted) : is_enabled_(is_wanted && os::is_terminal(os::Stream::error)) {}

void ProgressBar::show(std::size_t done, std::size_t total) {
  if (!is_enabled_ || done == total || Clock::now() < next_draw_) return;
  next_draw_ = Clock::now() + redraw_interval;
  const std::chrono::duration<double> taken = Clock::now() - start_;
  const double seconds_left = taken.count() * static_cast<double>(total - done) / static_cast<double>(done);
  const std::string line =
      fmt::format("[{:{}}] {}/{}{}", std::string(bar_columns * done / total, '#'), bar_columns, done, total,
                  taken.count() < 1 ? "" : fmt::format(", {:.0f} s left", seconds_left));
  drawn_columns_ = std::max(drawn_columns_, line.size());
  print_message(fmt::format("\r{:{}}", line, drawn_columns_));
}

void ProgressBar::hide() {
  if (drawn_columns_ > 0) print_message("\r" + std::string(std::exchange(drawn_columns_, 0), ' ') + "\r");
}

void FindingPrinter::print(std::string_view path, const Findings& findings) {
  for (const Finding& finding : findings) {
    if (finding.severity < least_ || (!shows_details_ && is_detail(finding))) continue;
    if (++counts_[{finding.severity, finding.code}] > most_shown(finding.severity) && holds_back_) continue;
    if (bar_ != nullptr) bar_->hide();
    write_(apps::finding_line(path, finding) + '\n');
  }
}

void FindingPrinter::finish() const {
  for (const auto& [type, count] : counts_) {
    const auto& [severity, code] = type;
    if (count <= most_shown(severity)) continue;
    write_(fmt::format("{}[{}]: {} more like those above; --json lists them all\n", name_of(severity), code,
                       count - most_shown(severity)));
  }
}

}  // namespace retrotex::cli
