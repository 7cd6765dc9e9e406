#include "inputs/selection.hpp"

#include <algorithm>
#include <set>

#include "inputs/name_index.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

bool matches_path(std::string_view path, std::string_view typed) {
  std::string pattern(without_trailing_separators(typed));
  if (os::is_windows) std::replace(pattern.begin(), pattern.end(), '\\', '/');
  const std::string_view text = pattern.find('/') == std::string::npos ? last_part(path) : path;
  return matches_wildcard(pattern, text) || matches_wildcard(pattern, without_extension(text));
}

}  // namespace

bool matches(const Input& input, std::string_view pattern) {
  if (matches_path(input.relative_path, pattern)) return true;
  // Where --strip-suffix has changed the name, the one on disk counts too.
  const std::string_view on_disk = last_part(input.file.path);
  return on_disk != last_part(input.relative_path) &&
         matches_path(join(folder_of(input.relative_path), on_disk), pattern);
}

bool is_matched(const Input& input, const ListOptions& options) {
  return input.type == InputType::place || options.match.empty() ||
         std::ranges::any_of(options.match, [&](const std::string& pattern) { return matches(input, pattern); });
}

bool is_excluded(const Input& input, const ListOptions& options) {
  const std::string_view path = input.relative_path;
  return std::ranges::any_of(options.exclude, [&](const std::string& pattern) {
    for (std::size_t slash = path.find('/'); slash != path.npos; slash = path.find('/', slash + 1)) {
      if (matches_path(path.substr(0, slash), pattern)) return true;
    }
    return matches(input, pattern);
  });
}

void sort_out_screenshots(Inputs& files, const ListOptions& options,
                          const std::function<bool(const Input&)>& is_referred_to) {
  if (std::ranges::none_of(files, &Input::may_be_screenshot)) return;
  std::set<std::uint32_t> paths_with_textures;
  std::set<std::pair<std::uint32_t, std::string>> taken_names;
  for (const Input& file : files) {
    if (file.type != InputType::texture || file.may_be_screenshot) continue;
    paths_with_textures.insert(file.path_index);
    if (is_matched(file, options)) taken_names.emplace(file.scope, lookup_name(file));
  }
  for (Input& file : files) {
    if (!file.may_be_screenshot) continue;
    const bool loses = taken_names.contains({file.scope, lookup_name(file)});
    const bool is_texture =
        !loses && (!options.match.empty() || !paths_with_textures.contains(file.path_index) || is_referred_to(file));
    file.may_be_screenshot = !loses && !is_texture;
    if (!is_texture) file.type = type_apart_from_textures(file.relative_path);
  }
}

}  // namespace retrotex
