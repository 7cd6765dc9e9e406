// How `--update` tells from the record alone that a task has nothing to do.

#include <algorithm>

#include "inputs/companions.hpp"
#include "outputs/writer.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

/// A file that an earlier run wrote, and that is still there.
struct Earlier {
  const RecordEntry& entry;
  const Recipe& recipe;
  std::string path;
  bool has_its_stamp;
  bool is_edited;
};

}  // namespace

std::optional<Outcome> Writer::skip(const Task& task, std::span<const Recipe> recipes, ConversionRecord& record) {
  const Record& log = provenance_.record();
  std::vector<Earlier> files;
  const auto add = [&](const std::string& name, const RecordEntry* entry, const Recipe& recipe) {
    std::optional<InputFile> file = entry != nullptr ? destination_.existing(name) : std::nullopt;
    if (!file) return false;
    const bool has_its_stamp = is_same(entry->facts.stamp, destination_.current_stamp(name));
    if (entry->facts.digest == unknown_digest || (has_its_stamp && entry->facts.is_forced)) return false;
    const bool is_edited = !has_its_stamp && provenance_.authorship_of(name, *file, Proof::bytes) == Authorship::edited;
    files.push_back({*entry, recipe, std::move(file->path), has_its_stamp, is_edited});
    return true;
  };
  const auto add_companion = [&](const std::string& name, const Recipe& recipe) {
    return add(name, log.find(name), recipe);
  };

  bool is_in_place = false;
  for (std::size_t index = 0; index < recipes.size(); ++index) {
    const std::string& name = task.outputs[index].name;
    const Recipe& recipe = recipes[index];
    const RecordEntry* entry = log.find(name);
    if (entry == nullptr) return {};
    const RecordEntry::Facts& facts = entry->facts;
    is_in_place = facts.is_in_place && destination_.is_at(name, task.input->file);
    const bool has_same_sources =
        is_same(facts.recipe.stamps, recipe.stamps) || is_same(facts.recipe.contents, recipe.contents);
    if (!(is_in_place ? is_same(facts.recipe.settings, recipe.settings) : has_same_sources) ||
        !add(name, entry, recipe))
      return {};
    // A file that was changed after it was converted in place is a new input.
    if (is_in_place && files.back().is_edited) return {};
    if (facts.has_txi_beside && !add_companion(sidecar_of(name), recipe)) return {};
    if (facts.has_layers_beside && !add_companion(layers_path_of(name), recipe)) return {};
  }

  for (Earlier& file : files) {
    record.outputs.push_back(std::move(file.path));
    const bool has_new_sources = file.entry.facts.recipe.stamps != file.recipe.stamps;
    // A member's stamp is its archive's, which this run may change.
    if (file.has_its_stamp && !has_new_sources && !is_moving() && !destination_.is_all_or_nothing()) continue;
    RecordEntry entry = file.entry;
    entry.facts.recipe.stamps = file.recipe.stamps;
    entry.facts.has_only_copy_of_txi |= is_moving() && !is_in_place;
    if (has_new_sources && !is_in_place) entry.input = recorded_path(task.input->file);
    file.is_edited ? provenance_.note_edited(file.entry.name, std::move(entry))
                   : provenance_.note(file.entry.name, std::move(entry));
  }
  return std::ranges::any_of(files, &Earlier::is_edited) ? Outcome::edited : Outcome::up_to_date;
}

}  // namespace retrotex
