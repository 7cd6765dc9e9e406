#include "outputs/pruning.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "inputs/companions.hpp"
#include "inputs/mod_data.hpp"
#include "inputs/reading.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

bool lies_in_any(const std::string& path, const std::vector<std::string>& places) {
  return std::ranges::any_of(places, [&](const std::string& place) { return lies_within(path, place); });
}

class Pruner {
 public:
  Pruner(std::span<const Input> inputs, std::span<const Task> tasks, Writer& writer)
      : mod_(inputs.front().mod->data()), writer_(writer), destination_(writer.destination()) {
    for (const std::string& path : mod_.paths()) roots_.push_back(os::absolute_path(path));
    for (const std::span<const Input> files : {mod_.inputs(), mod_.unselected(), mod_.excluded()}) {
      for (const Input& file : files) note_listed(file);
    }
    for (const Task& task : tasks) note_task(task);
    std::unordered_set<std::string_view> taken;
    for (const Input& input : inputs) {
      taken.insert(input.file.path);
      if (input.txi) taken.insert(input.txi->path);
      if (input.layers) taken.insert(input.layers->path);
    }
    for (const std::span<const Input> files : {mod_.inputs(), mod_.unselected(), mod_.excluded()}) {
      for (const Input& file : files) {
        if (!taken.contains(file.file.path)) idle_stems_.insert(fold_case(stem_of(file.relative_path)));
      }
    }
  }

  std::vector<Leftover> find(bool takes_unrecorded_members) {
    std::vector<Leftover> leftovers;
    const Record& record = writer_.provenance().record();
    if (takes_unrecorded_members && unlisted_places_.empty()) {
      for (std::string& name : destination_.member_names()) {
        const RecordEntry* entry = record.find(name);
        if (is_given(name, true) || idle_stems_.contains(fold_case(stem_of(name)))) continue;
        if (entry == nullptr || !moved_.was_moved_since(entry->input, entry->facts.time_ns))
          leftovers.push_back({std::move(name)});
      }
    } else {
      for (const auto& named : record.entries()) {
        failure_of([&] {
          if (is_left_over(named.second)) leftovers.push_back({named.second.name, named.second.input});
        });
      }
      spare_companions(leftovers);
    }
    std::ranges::sort(leftovers, {}, &Leftover::name);
    return leftovers;
  }

 private:
  void note_listed(const Input& file) {
    if (file.type == InputType::place) {
      if (first_error(file.findings) != nullptr) unlisted_places_.push_back(recorded_path(file.file));
      return;
    }
    listed_.insert(recorded_path(file.file));
    for (const InputFile& hidden : file.hidden) listed_.insert(recorded_path(hidden));
  }

  void note_task(const Task& task) {
    const Input& input = *task.input;
    if (task.outcome == Outcome::failed) idle_stems_.insert(fold_case(stem_of(input.relative_path)));
    if (task.outcome == Outcome::passed_over || task.outputs.empty()) return;
    const bool brings_txi = input.txi || input.inherited_txi || embeds_txi(input.file) || task.original != nullptr;
    for (const Output& output : task.outputs) {
      outputs_.insert(fold_case(output.name));
      if (!task.is_texture()) continue;
      companions_[fold_case(sidecar_of(output.name))] |= brings_txi;
      companions_[fold_case(layers_path_of(output.name))] = true;
    }
  }

  // A texture that stays, because it was edited, keeps its TXI and its layer picture.
  void spare_companions(std::vector<Leftover>& leftovers) {
    std::unordered_set<std::string> leaving;
    for (const Leftover& leftover : leftovers) leaving.insert(fold_case(leftover.name));
    std::erase_if(leftovers, [&](const Leftover& leftover) {
      const std::string_view stem = without_extension(leftover.name);
      const bool is_layer_picture = stem.ends_with(layers_ending);
      if (!is_layer_picture && lower_extension(leftover.name) != "txi") return false;
      const auto stays = [&](const std::string& name) { return !leaving.contains(fold_case(name)); };
      return std::ranges::any_of(destination_.namesakes_of(sidecar_of(is_layer_picture ? stem : leftover.name)), stays);
    });
  }

  // The writer sees to the companions of an output.
  bool is_given(const std::string& name, bool needs_source) const {
    const auto companion = companions_.find(fold_case(name));
    return outputs_.contains(fold_case(name)) ||
           (companion != companions_.end() && (companion->second || !needs_source));
  }

  bool has_lost_its_input(const RecordEntry& entry) {
    return lies_in_any(entry.input, roots_) && !listed_.contains(entry.input) &&
           !lies_in_any(entry.input, unlisted_places_) && os::status_of(entry.input).type == os::FileType::missing &&
           !moved_.was_moved_since(entry.input, entry.facts.time_ns);
  }

  bool is_left_over(const RecordEntry& entry) {
    const std::string& name = entry.name;
    if (entry.input.empty() || is_given(name, false)) return false;
    const std::optional<InputFile> file = destination_.existing(name);
    // What lies among the inputs is a source now, whoever made it.
    if (!file || listed_.contains(recorded_path(*file))) return false;
    return has_lost_its_input(entry) &&
           writer_.provenance().authorship_of(name, *file, Proof::bytes) == Authorship::ours;
  }

  const ModData& mod_;
  Writer& writer_;
  Destination& destination_;
  MovedFiles moved_;
  std::vector<std::string> roots_;
  std::vector<std::string> unlisted_places_;
  std::unordered_set<std::string> listed_;
  std::unordered_set<std::string> outputs_;
  std::unordered_map<std::string, bool> companions_;  // Whether an input has such a file to give.
  std::unordered_set<std::string> idle_stems_;        // Of the inputs that failed or were filtered out.
};

}  // namespace

std::vector<Leftover> find_leftovers(std::span<const Input> inputs, std::span<const Task> tasks,
                                     const BatchOptions& options, Writer& writer) {
  const bool has_input =
      std::ranges::any_of(tasks, [](const Task& task) { return task.input->type != InputType::place; });
  if (!has_input || !inputs.front().mod) return {};
  return Pruner(inputs, tasks, writer)
      .find(options.overwrite == Overwrite::always && writer.destination().is_all_or_nothing());
}

}  // namespace retrotex
