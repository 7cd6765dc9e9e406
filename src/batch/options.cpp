// The one table of a batch's options, from which the command line, the viewer and Python take their names and help.

#include <fmt/format.h>

#include <algorithm>

#include "containers/container.hpp"
#include "core/text.hpp"
#include "retrotex/batch.hpp"

namespace retrotex {
namespace {

using Value = std::string_view;

template <class Options>
struct OptionRow {
  OptionSpec spec;
  void (*set)(Options&, Value);
};

const std::vector<OptionRow<ListOptions>>& listing_rows() {
  static const std::vector<OptionRow<ListOptions>> rows{
      {{"match", "GLOB", "Take only the files whose names match, in any letter case. * and ? are wildcards", {}, true},
       [](ListOptions& options, Value pattern) { options.match.emplace_back(pattern); }},
  };
  return rows;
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
      {{"like", "PATH", "Make each output like the original of the same name in this file, folder, archive or install"},
       [](Options& options, Value path) { options.like = path; }},
      {{"split", "", "Export every face, frame and mip level as a picture of its own, NAME-LAYER-LEVEL.png"},
       [](Options& options, Value) { options.split = true; }},
      {{"shared-palette", "", "Fit one palette or NCC table to all the inputs"},
       [](Options& options, Value) { options.shared_palette = true; }},
      {{"swap-aspect", "", "Read a 3DF whose aspect ratio was written backwards"},
       [](Options& options, Value) { options.repairs.swap_aspect = true; }},
      {{"salvage", "", "Read what a damaged file still holds, and say what is missing"},
       [](Options& options, Value) { options.repairs.salvage = true; }},
      {{"force", "", "Replace outputs that already exist"},
       [](Options& options, Value) { set_overwrite(options, Overwrite::always); }},
      {{"update", "", "Replace only the outputs that are out of date"},
       [](Options& options, Value) { set_overwrite(options, Overwrite::older); }},
      {{"prefer", "KIND", "Where several inputs share a name, use the one of this kind",
        convert_option_specs().front().choices},
       [](Options& options, Value kind) {
         const std::span containers = all_containers();
         const auto found = std::ranges::find(containers, ascii_lower(kind), &Container::name);
         if (found == containers.end()) throw UsageError(fmt::format("--prefer takes a kind, not \"{}\"", kind));
         options.prefer = (*found)->kind;
       }},
      {{"move-originals", "DIR",
        "Move each input to DIR once its output is safe, with every file that is replaced or would hide it"},
       [](Options& options, Value path) { options.move_originals = path; }},
      {{"all", "", "Also copy the files that are not textures"}, [](Options& options, Value) { options.all = true; }},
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
