#include "platform/paths.hpp"

#include <algorithm>

#include "containers/container.hpp"
#include "core/text.hpp"
#include "platform/os.hpp"

namespace retrotex {
namespace {

bool is_separator(char letter) {
  return os::separators.find(letter) != std::string_view::npos;
}

bool continues_character(char byte) {
  return (byte & 0xC0) == 0x80;
}

std::size_t after_character(std::string_view text, std::size_t position) {
  ++position;
  while (position < text.size() && continues_character(text[position])) ++position;
  return position;
}

}  // namespace

std::string_view last_part(std::string_view path) {
  return path.substr(path.find_last_of(os::separators) + 1);
}

std::string folder_of(std::string_view path) {
  return std::string(without_trailing_separators(path.substr(0, path.size() - last_part(path).size())));
}

std::string join(std::string_view folder, std::string_view name) {
  std::string path;
  path.reserve(folder.size() + 1 + name.size());  // A listing keeps its paths, so they should have no slack.
  path += folder;
  if (!path.empty() && !is_separator(path.back())) path += '/';
  path += name;
  return path;
}

std::string_view without_trailing_separators(std::string_view path) {
  // "/", "C:" and "C:\" stay as they are.
  const std::size_t root_size = is_separator(':') && path.size() >= 2 && path[1] == ':' ? 3 : 1;
  while (path.size() > root_size && is_separator(path.back())) path.remove_suffix(1);
  return path;
}

std::string_view without_extension(std::string_view path) {
  const std::size_t extension_size = lower_extension(path).size();
  return extension_size == 0 ? path : path.substr(0, path.size() - extension_size - 1);
}

std::string_view stem_of(std::string_view path) {
  return without_extension(last_part(path));
}

std::string sidecar_of(std::string_view path) {
  return std::string(without_extension(path)) + ".txi";
}

bool is_same_path(std::string_view first, std::string_view second) {
  return std::equal(first.begin(), first.end(), second.begin(), second.end(),
                    [](char left, char right) { return left == right || (is_separator(left) && is_separator(right)); });
}

bool lies_within(std::string_view path, std::string_view folder) {
  return is_same_path(path.substr(0, folder.size()), folder) &&
         (path.size() == folder.size() || is_separator(folder.back()) || is_separator(path[folder.size()]));
}

bool matches_wildcard(std::string_view pattern, std::string_view text) {
  const std::string wanted = fold_case(pattern);
  const std::string found = fold_case(text);
  std::size_t in_pattern = 0;
  std::size_t in_text = 0;
  // On a mismatch the latest star takes one more character. Earlier stars never need to.
  std::size_t after_star = 0;
  std::size_t star_reach = 0;
  while (in_text < found.size()) {
    const bool has_more = in_pattern < wanted.size();
    if (has_more && wanted[in_pattern] == '*') {
      after_star = ++in_pattern;
      star_reach = in_text;
    } else if (has_more && (wanted[in_pattern] == '?' || wanted[in_pattern] == found[in_text])) {
      in_text = wanted[in_pattern++] == '?' ? after_character(found, in_text) : in_text + 1;
    } else if (after_star != 0) {
      in_pattern = after_star;
      in_text = star_reach = after_character(found, star_reach);
    } else {
      return false;
    }
  }
  return wanted.find_first_not_of('*', in_pattern) == std::string::npos;
}

std::optional<Kind> kind_by_extension(std::string_view path) {
  return kind_with_extension(lower_extension(path));
}

}  // namespace retrotex
