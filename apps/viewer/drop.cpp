#include "viewer/drop.hpp"

#include <fmt/format.h>

#include "common/text.hpp"
#include "viewer/http.hpp"

namespace retrotex::viewer {
namespace {

// Windows also takes a backslash, and the colon of a drive, to part a path.
void require_contained(const std::string& path) {
  const std::string parts = '/' + path + '/';
  const auto has = [&](std::string_view text) { return parts.find(text) != std::string::npos; };
  if (has("//") || has("/./") || has("/../") || has({"\0", 1}) || (os::is_windows && (has("\\") || has(":")))) {
    throw Refusal(Status::bad_request, fmt::format("\"{}\" is not the name of a dropped file", path));
  }
}

}  // namespace

void Drop::append(const std::string& relative_path, std::uint64_t offset, std::string_view piece) {
  require_contained(relative_path);
  const std::string path = join(folder_.path(), relative_path);
  const std::lock_guard lock(mutex_);
  const bool is_new = os::type_of(path) == os::FileType::missing;
  if (piece.size() > limit_bytes - size_bytes_ || offset > limit_bytes || (is_new && files_ == limit_files)) {
    throw Refusal(Status::too_large, fmt::format("a drop may hold {} in {} files; use Open, which copies nothing",
                                                 apps::bytes_text(limit_bytes), limit_files));
  }
  if (is_new ? offset != 0 : offset == 0 || offset != os::file_size_bytes(path)) {
    throw Refusal(Status::conflict, fmt::format("two dropped files have the name {}", relative_path));
  }
  os::append_to_file(path, piece);
  size_bytes_ += piece.size();
  files_ += is_new ? 1 : 0;
  roots_.insert(join(folder_.path(), relative_path.substr(0, relative_path.find('/'))));
}

std::vector<std::string> Drop::roots() const {
  const std::lock_guard lock(mutex_);
  return {roots_.begin(), roots_.end()};
}

std::string Drop::original_name(const std::string& path) const {
  const std::string prefix = folder_.path() + '/';
  return path.starts_with(prefix) ? path.substr(prefix.size()) : path;
}

}  // namespace retrotex::viewer
