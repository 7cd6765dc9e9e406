// Names that models, materials, tables and TXIs use, and that nothing supplies.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "batch/check_run.hpp"
#include "core/findings/inspection.hpp"
#include "inspect/set_rules.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

constexpr std::size_t most_names_in_count = 5;

bool is_supplied(const Reference& reference, const CheckedFile& by, NameLookup& lookup) {
  const std::string name = fold_case(reference.name);
  const Supply& supply = lookup.supply_of(name);
  if (reference.use == TextureUse::material) return supply.has_material;
  // A mesh reaches an MTR by the name of its texture.
  const bool leads_to_material =
      supply.has_material && reference.use == TextureUse::drawn && !fold_case(by.record.path).ends_with(".mtr");
  return supply.has_texture || leads_to_material ||
         (reference.use == TextureUse::environment_map && lookup.has_texture(name + '0'));
}

// Whatever its mesh says, NWN dresses a body part such as pfe2_chest001 in the PLT of its own name, or else in a
// human's.
bool is_dressed_in_plt(const CheckedFile& file, NameLookup& lookup) {
  if (!fold_case(file.record.path).ends_with(".mdl")) return false;
  const auto has_plt = [&](const std::string& name) { return lookup.supply_of(name).has_plt; };
  const std::size_t separator = file.name.find('_');
  const bool is_of_race =
      separator != std::string::npos && (file.name.starts_with("pm") || file.name.starts_with("pf"));
  if (has_plt(file.name) || !is_of_race) return has_plt(file.name);
  const std::string part = file.name.substr(separator);
  return has_plt(file.name.substr(0, 2) + "h0" + part) || has_plt("pmh0" + part);
}

std::vector<const Reference*> missing_names(const CheckedFile& file, const References& references, NameLookup& lookup) {
  std::vector<const Reference*> missing;
  std::set<std::string_view> seen;
  for (const Reference& reference : references.names) {
    if (!reference.required || is_supplied(reference, file, lookup)) continue;
    if (reference.use == TextureUse::drawn && is_dressed_in_plt(file, lookup)) continue;
    if (seen.insert(reference.name).second) missing.push_back(&reference);
  }
  return missing;
}

Finding missing_in_game(const CheckedFile& file, const Reference& reference) {
  Finding finding =
      inspection_finding("missing-texture", fmt::format("{} names `{}`, and no {} here or in the game has that name",
                                                        last_part(file.record.path), reference.name,
                                                        reference.use == TextureUse::material ? "MTR" : "texture"));
  confirm_missing(finding);
  return finding;
}

// Most of these are the game's own, so a line for each would bury the real faults.
void add_count(CheckRun& run, const std::set<std::string_view>& names, const Input& first_user) {
  std::vector<std::string_view> shown(names.begin(), names.end());
  shown.resize(std::min(shown.size(), most_names_in_count));
  const bool is_one = names.size() == 1;
  Finding finding = inspection_finding(
      "missing-texture",
      fmt::format("{} {} that models, materials or tables name {} not here, and may be the game's own: {}{}",
                  names.size(), is_one ? "texture" : "textures", is_one ? "is" : "are", fmt::join(shown, ", "),
                  shown.size() < names.size() ? " and others" : ""));
  const std::string path(without_trailing_separators(first_user.mod->data().paths()[first_user.path_index]));
  const auto own = std::ranges::find_if(run.files, [&](const CheckedFile& file) { return file.record.path == path; });
  if (own != run.files.end()) return own->add(std::move(finding));
  run.files.push_back({.input = &run.unlisted.emplace_back(place_input(path, {})),
                       .record = {path, InputType::place, {}, {std::move(finding)}}});
}

}  // namespace

void check_references(CheckRun& run) {
  std::unordered_map<std::string_view, const References*> by_path;
  for (const ModData* mod : run.lookup.mods()) {
    for (const Referrer& referrer : mod->usage().referrers()) by_path.emplace(referrer.path, &referrer.references);
  }
  const bool is_complete = run.lookup.has_whole_install();
  const HasTexture has_texture = [&](const std::string& name) { return run.lookup.has_texture(name); };
  std::set<std::string_view> counted;
  const Input* first_user = nullptr;
  for (CheckedFile& file : run.files) {
    if (file.txi) {
      std::ranges::move(txi_name_findings(file.name, file.txi, has_texture, is_complete),
                        std::back_inserter(file.record.findings));
    }
    const auto found = by_path.find(file.record.path);
    if (found == by_path.end() || file.record.type == InputType::texture || file.record.type == InputType::txi ||
        is_packed_in_install(*file.input) || !file.input->mod || first_error(file.record.findings) != nullptr) {
      continue;
    }
    std::ranges::copy(found->second->findings, std::back_inserter(file.record.findings));
    for (const Reference* reference : missing_names(file, *found->second, run.lookup)) {
      if (is_complete) {
        file.add(missing_in_game(file, *reference));
      } else if (counted.insert(reference->name).second && first_user == nullptr) {
        first_user = file.input;
      }
    }
  }
  if (first_user != nullptr) add_count(run, counted, *first_user);
}

}  // namespace retrotex
