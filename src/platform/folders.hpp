#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/os.hpp"

namespace retrotex {

/// The names that a folder held when it was read. One reading answers every question about letter case.
class Folder {
 public:
  struct Entry {
    std::string folded_stem;
    std::string name;
    os::FileType type;
  };

  Folder() = default;
  /// Throws Error.
  explicit Folder(const std::string& path);

  /// By stem in any letter case, then by name.
  std::span<const Entry> entries() const { return entries_; }
  /// Those with this stem, in any letter case.
  std::span<const Entry> with_stem(std::string_view stem) const;
  /// The entry with this name, else one that has it in another letter case, else null.
  const Entry* find(std::string_view name) const;

 private:
  std::vector<Entry> entries_;
};

/// Reads each folder once. Any thread may use it.
class FolderCache {
 public:
  /// A folder that does not exist is empty. Throws Error.
  const Folder& at(const std::string& path);
  /// Follows a relative path, with '/' between its parts, in any letter case.
  std::optional<std::string> find(const std::string& folder, std::string_view relative_path);
  /// The same text for every way of spelling the path of an existing file. A link is not the file that it leads to.
  std::string identity_of(const std::string& path);
  /// May also be true where the system does not say.
  bool is_link(const std::string& path);

 private:
  std::mutex mutex_;
  std::map<std::string, Folder> folders_;
  std::map<std::string, std::string> real_paths_;
};

bool is_folder(const std::string& path);

/// The absolute path without links, of something that need not exist yet. Throws Error.
std::string resolved_path(const std::string& path);

/// Makes a folder and those above it. Throws Error.
void make_folders(const std::string& path);

}  // namespace retrotex
