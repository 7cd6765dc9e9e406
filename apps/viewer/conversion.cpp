#include "viewer/conversion.hpp"

#include <algorithm>
#include <set>

namespace retrotex::viewer {
namespace {

struct BatchOption {
  OptionSpec spec;
  void (*set)(BatchOptions&, const std::string& value);
  bool on_form = true;
};

std::optional<Kind> parse_kind(const std::string& name) {
  ConvertOptions options;
  set_option(options, "to", name);
  return options.kind;
}

const std::vector<BatchOption>& batch_option_table() {
  using Value = const std::string&;
  static const std::vector<BatchOption> table{
      {{"like", "PATH", "Model each output on the original of the same name in this file, folder, archive or install"},
       [](BatchOptions& options, Value path) { options.like = path; }},
      {{"prefer", "KIND", "Where several inputs share a name, use the one of this kind",
        convert_option_specs().front().choices},
       [](BatchOptions& options, Value kind) { options.prefer = parse_kind(kind); }},
      {{"split", "", "Export every face, frame and level as a picture of its own"},
       [](BatchOptions& options, Value) { options.split = true; }},
      {{"shared-palette", "", "Fit one palette or NCC table to the whole selection"},
       [](BatchOptions& options, Value) { options.shared_palette = true; }},
      {{"salvage", "", "Read what a damaged file still holds"},
       [](BatchOptions& options, Value) { options.repairs.salvage = true; }},
      {{"swap-aspect", "", "Read a 3DF whose aspect ratio was written backwards"},
       [](BatchOptions& options, Value) { options.repairs.swap_aspect = true; }},
      {{"force"}, [](BatchOptions& options, Value) { options.overwrite = Overwrite::always; }, false},
      {{"update"}, [](BatchOptions& options, Value) { options.overwrite = Overwrite::older; }, false},
  };
  return table;
}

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

std::vector<OptionSpec> form_option_specs() {
  std::vector<OptionSpec> specs(convert_option_specs().begin(), convert_option_specs().end());
  for (const BatchOption& option : batch_option_table()) {
    if (option.on_form) specs.push_back(option.spec);
  }
  return specs;
}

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
  const std::vector<BatchOption>& table = batch_option_table();
  for (const auto& option : options) {
    const auto found =
        std::find_if(table.begin(), table.end(), [&](const BatchOption& row) { return row.spec.name == option.first; });
    found != table.end() ? found->set(batch, option.second) : set_option(batch.convert, option.first, option.second);
  }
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
