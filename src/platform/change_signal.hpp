#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace retrotex::os {

/// Tells when something may have changed in some folders, or below them. It can raise a false alarm: where the system
/// cannot watch a folder, it does so twice a second.
class ChangeSignal {
 public:
  explicit ChangeSignal(std::span<const std::string> folders);
  ChangeSignal(const ChangeSignal&) = delete;
  ChangeSignal& operator=(const ChangeSignal&) = delete;
  ~ChangeSignal();

  /// False if nothing happened in that time.
  bool wait(std::chrono::milliseconds longest);

 private:
  void watch(const std::string& folder);
  bool wait_for_system(std::chrono::milliseconds longest);

  std::vector<std::intptr_t> handles_;
  bool is_blind_ = false;
  std::chrono::steady_clock::time_point last_alarm_ = std::chrono::steady_clock::now();
};

}  // namespace retrotex::os
