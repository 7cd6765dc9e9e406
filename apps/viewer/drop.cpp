#include "viewer/drop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "common/text.hpp"
#include "viewer/http.hpp"

namespace retrotex::viewer {
namespace {

namespace fs = std::filesystem;

fs::path contained_path(const std::string& text) {
  fs::path path = os::path_of(text);
  const auto is_no_name = [](const fs::path& part) { return part.empty() || part == "." || part == ".."; };
  if (path.empty() || path.has_root_path() || text.find('\0') != std::string::npos ||
      std::any_of(path.begin(), path.end(), is_no_name)) {
    throw Refusal(Status::bad_request, fmt::format("\"{}\" is not the name of a dropped file", text));
  }
  return path;
}

}  // namespace

void Drop::append(const std::string& relative_path, std::uint64_t offset, std::string_view piece) {
  const fs::path inner = contained_path(relative_path);
  const fs::path path = folder_.path() / inner;
  const std::lock_guard lock(mutex_);
  const bool is_new = !fs::exists(path);
  if (piece.size() > limit_bytes - size_bytes_ || offset > limit_bytes || (is_new && files_ == limit_files)) {
    throw Refusal(Status::too_large, fmt::format("a drop may hold {} in {} files; use Open, which copies nothing",
                                                 apps::bytes_text(limit_bytes), limit_files));
  }
  if (is_new ? offset != 0 : offset == 0 || offset != fs::file_size(path)) {
    throw Refusal(Status::conflict, fmt::format("two dropped files have the name {}", relative_path));
  }
  fs::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary | std::ios::app);
  if (!file.write(piece.data(), static_cast<std::streamsize>(piece.size())).flush()) {
    throw Refusal(Status::bad_request, fmt::format("cannot copy {} to the temporary folder", relative_path));
  }
  size_bytes_ += piece.size();
  files_ += is_new ? 1 : 0;
  roots_.insert(os::text_of(folder_.path() / *inner.begin()));
}

std::vector<std::string> Drop::roots() const {
  const std::lock_guard lock(mutex_);
  return {roots_.begin(), roots_.end()};
}

std::string Drop::original_name(const std::string& path) const {
  const std::string prefix = os::text_of(folder_.path()) + '/';
  return path.starts_with(prefix) ? path.substr(prefix.size()) : path;
}

}  // namespace retrotex::viewer
