// The one table of a batch's options, from which the command line, the viewer and Python take their names and help.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "containers/container.hpp"
#include "core/text.hpp"
#include "retrotex/batch.hpp"
#include "retrotex/context.hpp"

namespace retrotex {
namespace {

using Value = std::string_view;

template <class Options>
struct OptionRow {
  OptionSpec spec;
  void (*set)(Options&, Value);
};

std::vector<std::string_view> role_names() {
  std::vector<std::string_view> names;
  for (int role = 0; role <= static_cast<int>(Role::palette); ++role) names.push_back(name_of(static_cast<Role>(role)));
  return names;
}

std::optional<Role> role_named(Value name) {
  const std::vector<std::string_view> names = role_names();
  const auto found = std::ranges::find(names, ascii_lower(trimmed(name)));
  return found == names.end() ? std::nullopt : std::optional(static_cast<Role>(found - names.begin()));
}

RoleRule parse_role_rule(Value rule) {
  const std::size_t sign = rule.rfind('=');
  const std::optional<Role> role = sign == Value::npos ? std::nullopt : role_named(rule.substr(sign + 1));
  if (!role || trimmed(rule.substr(0, sign)).empty()) {
    throw UsageError(
        fmt::format("--role takes a pattern and a role, as in \"ic_*=interface\", not \"{}\"; the roles are {}", rule,
                    fmt::join(role_names(), ", ")));
  }
  return {std::string(trimmed(rule.substr(0, sign))), *role};
}

RowOrder parse_first_row(Value which) {
  if (ascii_lower(which) == "top") return RowOrder::top_first;
  if (ascii_lower(which) == "bottom") return RowOrder::bottom_first;
  throw UsageError(fmt::format("--dds-rows takes top or bottom, not \"{}\"", which));
}

const std::vector<OptionRow<ListOptions>>& listing_rows() {
  static const std::vector<OptionRow<ListOptions>> rows{
      {{"match", "GLOB", "Take only the files whose names match, in any letter case. * and ? are wildcards", {}, true},
       [](ListOptions& options, Value pattern) { options.match.emplace_back(pattern); }},
      {{"exclude", "GLOB", "Leave out the files, folders and archives whose names match", {}, true},
       [](ListOptions& options, Value pattern) { options.exclude.emplace_back(pattern); }},
      {{"role", "GLOB=ROLE",
        "Say what the textures whose names match are for, where retrotex has it wrong. The roles are", role_names(),
        true},
       [](ListOptions& options, Value rule) { options.roles.push_back(parse_role_rule(rule)); }},
      {{"against",
        "PATH",
        "Also look in this game, folder or archive for TXIs, textures and the models that use them",
        {},
        true},
       [](ListOptions& options, Value path) { options.against.emplace_back(path); }},
      {{"dds-rows",
        "WHICH",
        "Say which row comes first in the inputs that are standard DDS, if they come out upside down",
        {"top", "bottom"}},
       [](ListOptions& options, Value which) { options.dds_rows = parse_first_row(which); }},
      {{"by-content", "", "Look inside every file to find textures, whatever its extension"},
       [](ListOptions& options, Value) { options.by_content = true; }},
      {{"strip-suffix",
        "TEXT",
        "Take this ending off the inputs' names, such as the _x4 that an upscaler adds",
        {},
        true},
       [](ListOptions& options, Value suffix) {
         if (suffix.empty()) throw UsageError("--strip-suffix takes the ending to remove, such as _x4");
         options.strip_suffixes.emplace_back(suffix);
       }},
  };
  return rows;
}

std::vector<std::string_view> preference_names() {
  std::vector<std::string_view> names{"largest", "first", "last"};
  for (const Container* container : all_containers()) names.push_back(container->name);
  return names;
}

Layout parse_joined_layout(Value what) {
  for (const Layout layout : {Layout::cube, Layout::flipbook}) {
    if (ascii_lower(trimmed(what)) == name_of(layout)) return layout;
  }
  throw UsageError(fmt::format("--join takes cube or flipbook, not \"{}\"", what));
}

void set_overwrite(BatchOptions& options, Overwrite overwrite) {
  if (options.overwrite != Overwrite::never && options.overwrite != overwrite) {
    throw UsageError("choose either --force or --update");
  }
  options.overwrite = overwrite;
}

const std::vector<OptionRow<BatchOptions>>& batch_rows() {
  using Options = BatchOptions;
  static const std::vector<OptionRow<Options>> rows{
      {{"like", "PATH",
        "Give each output the format, mips and TXI of its original, which is the texture of the same name in this "
        "file, folder, archive or game"},
       [](Options& options, Value path) { options.like = path; }},
      {{"split", "", "Export every face, frame and mip level as a picture of its own, NAME-LAYER-LEVEL.png"},
       [](Options& options, Value) { options.split = true; }},
      {{"join",
        "WHAT",
        "Make one cube or animation of the inputs: in the order given, or a folder's in natural order",
        {"cube", "flipbook"}},
       [](Options& options, Value what) { options.join = parse_joined_layout(what); }},
      {{"shared-palette", "", "Give all the 3DFs one palette, or one NCC table for the yiq formats"},
       [](Options& options, Value) { options.shared_palette = true; }},
      {{"palette", "FILE", "Use the palette or NCC table of this 3DF or indexed picture"},
       [](Options& options, Value path) { options.palette = path; }},
      {{"swap-aspect", "", "Read a 3DF whose aspect ratio was written backwards"},
       [](Options& options, Value) { options.repairs.swap_aspect = true; }},
      {{"salvage", "", "Read what a damaged file still holds, and say what is missing"},
       [](Options& options, Value) { options.repairs.salvage = true; }},
      {{"force", "", "Replace outputs that already exist"},
       [](Options& options, Value) { set_overwrite(options, Overwrite::always); }},
      {{"update", "", "Write only what is missing or out of date, and keep outputs that someone has edited"},
       [](Options& options, Value) { set_overwrite(options, Overwrite::older); }},
      {{"prune", "",
        "Also remove the outputs whose inputs have been deleted. This includes --update, unless you give --force"},
       [](Options& options, Value) { options.prune = true; }},
      {{"watch", "", "Keep running, and update the outputs whenever an input changes, until Ctrl-C"},
       [](Options& options, Value) { options.watch = true; }},
      {{"prefer", "WHICH",
        "Where several inputs share a name, say which to use. It can be the largest, the one from the first or last "
        "INPUT, or the one of a kind",
        preference_names(), true},
       [](Options& options, Value which) { options.prefer.push_back(parse_preference(which)); }},
      {{"lower-case", "", "Give the outputs names in lower case, as KOTOR needs on Linux"},
       [](Options& options, Value) { options.lower_case = true; }},
      {{"move-originals", "DIR",
        "Move each input to DIR once its output is safely written. Any file that the output replaces, or that the game "
        "would load instead, goes there too"},
       [](Options& options, Value path) { options.move_originals = path; }},
      {{"all", "", "Also copy the files that are not textures, such as models"},
       [](Options& options, Value) { options.all = true; }},
      {{"dry-run", "", "Show what would be done, and write nothing"},
       [](Options& options, Value) { options.dry_run = true; }},
  };
  return rows;
}

template <class Options>
std::vector<OptionSpec> specs_of(const std::vector<OptionRow<Options>>& rows) {
  std::vector<OptionSpec> specs;
  specs.reserve(rows.size());
  for (const OptionRow<Options>& row : rows) specs.push_back(row.spec);
  return specs;
}

template <class Options>
bool try_set(const std::vector<OptionRow<Options>>& rows, Options& options, std::string_view name, Value value) {
  const auto found = std::find_if(rows.begin(), rows.end(), [&](const auto& row) { return row.spec.name == name; });
  if (found != rows.end()) found->set(options, value);
  return found != rows.end();
}

}  // namespace

Role parse_role(std::string_view name) {
  if (const std::optional<Role> role = role_named(name)) return *role;
  throw UsageError(fmt::format("there is no role \"{}\"; the roles are {}", name, fmt::join(role_names(), ", ")));
}

std::span<const OptionSpec> list_option_specs() {
  static const std::vector<OptionSpec> specs = specs_of(listing_rows());
  return specs;
}

void set_option(ListOptions& options, std::string_view name, std::string_view value) {
  if (!try_set(listing_rows(), options, name, value)) throw UsageError(fmt::format("there is no option --{}", name));
}

std::span<const OptionSpec> batch_option_specs() {
  static const std::vector<OptionSpec> specs = [] {
    std::vector<OptionSpec> all = specs_of(listing_rows());
    all.insert(all.end(), convert_option_specs().begin(), convert_option_specs().end());
    for (const auto& row : batch_rows()) all.push_back(row.spec);
    return all;
  }();
  return specs;
}

void set_option(BatchOptions& options, std::string_view name, std::string_view value) {
  if (try_set(batch_rows(), options, name, value) || try_set(listing_rows(), options.listing, name, value)) return;
  set_option(options.convert, name, value);
}

}  // namespace retrotex
