#include "viewer/typed_path.hpp"

#include <fmt/format.h>

#include <cctype>

#include "retrotex/finding.hpp"
#include "retrotex/system.hpp"
#include "retrotex/text.hpp"

namespace retrotex::viewer {
namespace {

std::string_view without_ends(std::string_view text, std::string_view letters) {
  const std::size_t first = text.find_first_not_of(letters);
  return first == text.npos ? "" : text.substr(first, text.find_last_not_of(letters) + 1 - first);
}

// Explorer's "Copy as path" adds quotes, and so does dragging a file into a terminal. One may be lost in the copying.
std::string_view unwrapped(std::string_view text) {
  text = without_ends(text, " \t\r\n\"");
  const bool in_apostrophes = text.size() > 1 && text.starts_with('\'') && text.ends_with('\'');
  return in_apostrophes ? text.substr(1, text.size() - 2) : text;
}

bool is_windows_path(std::string_view path) {
  const bool has_drive = path.size() > 2 && std::isalpha(static_cast<unsigned char>(path[0])) != 0 && path[1] == ':';
  return path.starts_with("\\\\") || (has_drive && (path[2] == '\\' || path[2] == '/'));
}

}  // namespace

std::string typed_path(std::string_view text) {
  // A real name may end in a blank or a quote.
  if (text.starts_with('/') && os::type_of(std::string(text)) != os::FileType::missing) return os::absolute_path(text);
  const std::string_view path = unwrapped(text);
  if (path.empty()) return "";
  if (!os::is_windows && is_windows_path(path)) {
    throw UsageError(fmt::format("{} is a Windows path, and this computer has no such drive", path));
  }
  const std::string_view first = path.substr(0, path.find_first_of("/\\"));
  if (first != "~" && first != "$HOME" && fold_case(first) != "%userprofile%") return os::absolute_path(path);
  if (os::home_folder().empty()) throw UsageError(fmt::format("there is no home folder for {} to stand for", first));
  return os::absolute_path(join(os::home_folder(), without_ends(path.substr(first.size()), "/\\")));
}

}  // namespace retrotex::viewer
