#pragma once

#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/system.hpp"

namespace retrotex::viewer {

/// Temporary copies of the files that were dropped on the page together. Any thread may use it.
class Drop {
 public:
  static constexpr std::uint64_t limit_bytes = std::uint64_t{4} << 30;
  static constexpr std::size_t limit_files = 100'000;

  /// Adds the next piece of a file. Throws Refusal past a limit, or if the path would leave the drop's folder.
  void append(const std::string& relative_path, std::uint64_t offset, std::string_view piece);

  /// The copies of the files and folders that were dropped.
  std::vector<std::string> roots() const;

  /// A copy's path as the user knows it. Any other path stays as it is.
  std::string original_name(const std::string& path) const;

 private:
  os::ScratchFolder folder_;
  mutable std::mutex mutex_;
  std::set<std::string> roots_;
  std::uint64_t size_bytes_ = 0;
  std::size_t files_ = 0;
};

}  // namespace retrotex::viewer
