#include "viewer/conversion.hpp"

#include <algorithm>
#include <set>

namespace retrotex::viewer {
namespace {

/// How a command line names a selection.
struct Operands {
  std::vector<std::string> paths;
  std::vector<std::string> matches;
};

// Naming each file is clearest, but it puts all outputs in one folder, and parts a texture from the rest of its
// install.
Operands operands_for(const Listing& listing, std::span<const std::uint64_t> ids) {
  if (ids.size() == listing.textures().size()) return {listing.source().roots};
  Operands by_path, by_match{listing.source().roots};
  std::set<std::string> names;
  bool needs_roots = false;
  for (const std::uint64_t id : ids) {
    const Input& input = listing.texture(id);
    by_path.paths.push_back(input.file.path);
    by_match.matches.push_back(input.relative_path);
    const bool is_namesake = !names.insert(input.name).second && input.place != listing.texture(ids[0]).place;
    needs_roots = needs_roots || input.install || is_namesake;
  }
  return needs_roots ? by_match : by_path;
}

}  // namespace

Command Conversion::command() const {
  const Operands operands = operands_for(*listing, ids);
  Command words = listing->command("convert", operands.paths);
  for (const std::string& match : operands.matches) words.push_back("--match=" + match);
  words.insert(words.end(), {"-o", as_operand(output)});
  for (const auto& [name, value] : options) {
    words.push_back("--" + name);
    if (!value.empty()) words.push_back(name == "like" ? as_operand(value) : value);
  }
  return words;
}

BatchOptions Conversion::batch_options() const {
  BatchOptions batch{.output = as_operand(output)};
  for (const auto& [name, value] : options) set_option(batch, name, value);
  validate(batch);
  return batch;
}

std::vector<Input> Conversion::inputs(const BatchOptions& batch) const {
  const Operands operands = operands_for(*listing, ids);
  std::vector<Input> listed = list_inputs(operands.paths, list_options_for(batch));
  if (operands.matches.empty()) return listed;
  // Trying each of thousands of patterns on each of thousands of names would be slow.
  std::set<std::string_view> chosen;
  for (const std::uint64_t id : ids) chosen.insert(listing->texture(id).file.path);
  std::erase_if(listed, [&](const Input& input) { return !chosen.contains(input.file.path); });
  return listed;
}

}  // namespace retrotex::viewer
