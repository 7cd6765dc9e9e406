#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "viewer/conversion.hpp"

namespace retrotex::viewer {

/// A conversion that runs on a thread of its own while the page asks how it is going.
class Export {
 public:
  struct State {
    std::size_t done = 0;
    std::size_t total = 0;
    bool finished = false;
    std::string error;  ///< Why nothing could be done.
    BatchSummary summary;
    /// Those with findings. Failures come first, and only so many are kept.
    std::vector<ConversionRecord> records;
    std::size_t records_left_out = 0;
    std::string download;  ///< The one output, or a ZIP of them all.
  };

  /// Without an output, the result is kept for downloading. Throws UsageError.
  Export(Conversion conversion, const Executor& executor);
  /// Cancels, and waits for the files in work.
  ~Export();

  void cancel() { cancelled_ = true; }
  State state() const;

 private:
  void run(const Executor& executor);
  void keep(const ConversionRecord& record);
  std::string pack_download() const;

  std::optional<os::ScratchFolder> scratch_;
  Conversion conversion_;
  BatchOptions batch_;
  std::vector<std::string> outputs_;
  std::atomic<bool> cancelled_ = false;
  mutable std::mutex mutex_;
  State state_;
  std::thread worker_;
};

}  // namespace retrotex::viewer
