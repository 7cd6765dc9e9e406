#include "platform/folders.hpp"

#include <algorithm>
#include <tuple>

#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {

Folder::Folder(const std::string& path) {
  std::vector<os::Entry> listed = os::list_folder(path);
  entries_.reserve(listed.size());
  for (os::Entry& entry : listed)
    entries_.push_back({fold_case(stem_of(entry.name)), std::move(entry.name), entry.type});
  std::sort(entries_.begin(), entries_.end(), [](const Entry& left, const Entry& right) {
    return std::tie(left.folded_stem, left.name) < std::tie(right.folded_stem, right.name);
  });
}

std::span<const Folder::Entry> Folder::with_stem(std::string_view stem) const {
  const auto [first, last] =
      std::equal_range(entries_.begin(), entries_.end(), Entry{fold_case(stem)},
                       [](const Entry& left, const Entry& right) { return left.folded_stem < right.folded_stem; });
  return {first, last};
}

const Folder::Entry* Folder::find(std::string_view name) const {
  const Entry* found = nullptr;
  for (const Entry& entry : with_stem(stem_of(name))) {
    if (entry.name == name) return &entry;
    if (found == nullptr && fold_case(entry.name) == fold_case(name)) found = &entry;
  }
  return found;
}

const Folder& FolderCache::at(const std::string& path) {
  const std::lock_guard lock(mutex_);
  auto found = folders_.find(path);
  if (found == folders_.end()) found = folders_.emplace(path, is_folder(path) ? Folder(path) : Folder()).first;
  return found->second;
}

std::optional<std::string> FolderCache::find(const std::string& folder, std::string_view relative_path) {
  const std::size_t slash = relative_path.find('/');
  const Folder::Entry* entry = at(folder).find(relative_path.substr(0, slash));
  if (entry == nullptr) return {};
  const std::string path = join(folder, entry->name);
  return slash == std::string_view::npos ? path : find(path, relative_path.substr(slash + 1));
}

std::string FolderCache::identity_of(const std::string& path) {
  const std::string folder = folder_of(path);
  const Folder::Entry* entry = at(folder).find(last_part(path));
  const std::lock_guard lock(mutex_);
  std::string& real_folder = real_paths_[folder];
  if (real_folder.empty()) real_folder = os::real_path(folder);
  return join(real_folder, entry != nullptr ? entry->name : last_part(path));
}

bool FolderCache::is_link(const std::string& path) {
  const Folder::Entry* entry = at(folder_of(path)).find(last_part(path));
  return entry != nullptr && entry->type == os::FileType::link;
}

bool is_folder(const std::string& path) {
  return os::status_of(path).type == os::FileType::folder;
}

std::vector<std::string> os::expand_wildcards(const std::string& path) {
  const std::string_view pattern = last_part(path);
  if (pattern.find_first_of("*?") == std::string_view::npos) return {path};
  std::vector<std::string> paths;
  failure_of([&] {
    const Folder folder(folder_of(path));
    for (const Folder::Entry& entry : folder.entries()) {
      if (matches_wildcard(pattern, entry.name)) paths.push_back(join(folder_of(path), entry.name));
    }
  });
  return paths.empty() ? std::vector{path} : paths;
}

std::string resolved_path(const std::string& path) {
  const std::string folder = folder_of(path);
  if (folder == path || os::status_of(path).type != os::FileType::missing)
    return os::absolute_path(os::real_path(path));
  return os::absolute_path(join(resolved_path(folder), last_part(path)));
}

void make_folders(const std::string& path) {
  if (is_folder(path)) return;
  if (const std::string parent = folder_of(path); parent != path) make_folders(parent);
  os::make_folder(path);
  if (!is_folder(path)) throw write_failure(path, "it is not a folder");
}

}  // namespace retrotex
