#include "viewer/conversion.hpp"

#include <algorithm>
#include <set>

#include "retrotex/text.hpp"

namespace retrotex::viewer {

// Naming each file is clearest, but it puts all outputs in one folder, and parts a texture from the rest of its
// install.
Conversion::Operands Conversion::operands() const {
  const std::vector<std::string>& roots = listing->source().roots;
  if (ids.size() == listing->textures().size()) return {roots};
  Operands by_path, by_match{roots};
  std::set<std::string> names;
  const bool is_in_place = roots.size() == 1 && os::absolute_path(roots.front()) == output;
  bool needs_roots = is_in_place;
  for (const std::uint64_t id : ids) {
    const Input& input = listing->texture(id);
    by_path.paths.push_back(input.file.path);
    by_match.matches.push_back(input.relative_path);
    const bool is_namesake = !names.insert(input.name).second && input.place != listing->texture(ids[0]).place;
    needs_roots = needs_roots || input.install || is_namesake;
  }
  return needs_roots ? by_match : by_path;
}

void Conversion::redirect(std::string path) {
  static const std::set<std::string_view> at_destination{"force", "update", "prune", "watch", "move-originals"};
  std::erase_if(options, [](const auto& option) { return at_destination.contains(option.first); });
  output = std::move(path);
}

std::vector<std::string> Conversion::left_out() const {
  const auto holds_output = [&](const std::string& path) {
    const std::string folder = os::absolute_path(path);
    return folder != output && lies_within(output, folder);
  };
  std::vector<std::string> skipped;
  if (std::ranges::none_of(operands().paths, holds_output)) return skipped;
  for (const std::uint64_t id : ids) {
    const Input& input = listing->texture(id);
    if (!input.install && lies_within(os::absolute_path(input.file.path), output)) skipped.push_back(input.file.path);
  }
  return skipped;
}

Command Conversion::command() const {
  const Operands named = operands();
  Command words = listing->source().command("convert", named.paths);
  for (const std::string& match : named.matches) words.push_back("--match=" + match);
  append(words, {"-o", as_operand(output)});
  append(words, listing->source().game_option());
  for (const auto& [name, value] : options) {
    words.push_back("--" + name);
    if (!value.empty()) words.push_back(value);
  }
  return words;
}

BatchOptions Conversion::batch_options() const {
  BatchOptions batch{.output = as_operand(output), .convert = {.game = listing->source().game}};
  for (const auto& [name, value] : options) set_option(batch, name, value);
  validate(batch);
  return batch;
}

std::vector<Input> Conversion::inputs(const BatchOptions& batch, const std::atomic<bool>* cancel) const {
  const Operands named = operands();
  ListOptions list_options = list_options_for(batch);
  list_options.cancel = cancel;
  std::vector<Input> listed = list_inputs(named.paths, list_options);
  if (named.matches.empty()) return listed;
  // Trying each of thousands of patterns on each of thousands of names would be slow.
  std::set<std::string_view> chosen;
  for (const std::uint64_t id : ids) chosen.insert(listing->texture(id).file.path);
  std::erase_if(listed, [&](const Input& input) { return !chosen.contains(input.file.path); });
  return listed;
}

}  // namespace retrotex::viewer
