// What a Writer settles before any file is written, and what it does after. delivery.cpp stores the files, and
// skipping.cpp finds those that need no storing.

#include "outputs/writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/findings/batch.hpp"
#include "core/text.hpp"
#include "inputs/companions.hpp"
#include "inputs/mod_data.hpp"
#include "inputs/namesakes.hpp"
#include "inputs/reading.hpp"
#include "platform/paths.hpp"

namespace retrotex {

Writer::Writer(const Target& target, const BatchOptions& options, Destination& destination)
    : target_(target),
      options_(options),
      destination_(destination),
      provenance_(target, options, destination),
      originals_(options.move_originals) {}

void Writer::prepare(std::span<Task> tasks) {
  tasks_ = tasks;
  for (Task& task : tasks) {
    if (task.input->txi && task.outcome != Outcome::passed_over && is_moving()) ++txi_users_[task.input->txi->path];
    task.plan([&] {
      // The folder must be seen as it was before anything is moved out of it.
      if (is_moving() && task.input->txi && is_on_disk(*task.input->txi)) folders_.at(folder_of(task.input->txi->path));
      for (const Output& output : task.outputs) {
        if (!options_.dry_run) destination_.tidy_beside(output.name);
        require_replaceable(task, output.name);
      }
      if (task.is_texture()) plan_shadowing_files(task);
    });
  }
  require_room();
  if (is_forcing()) record_targets();
}

bool Writer::takes_place_of_rival(const Task& task, const std::string& name) {
  return std::ranges::any_of(task.rivals, [&](const Input* rival) { return destination_.is_at(name, rival->file); });
}

bool Writer::is_input(const InputFile& file) {
  if (!is_on_disk(file)) return false;
  if (!input_identities_) {
    input_identities_.emplace();
    for (const Task& task : tasks_) {
      if (!is_on_disk(task.input->file) || task.outcome == Outcome::passed_over) continue;
      failure_of([&] { input_identities_->insert(folders_.identity_of(task.input->file.path)); });
    }
  }
  return input_identities_->contains(folders_.identity_of(file.path));
}

bool Writer::is_output(const std::string& name) {
  if (!output_names_) {
    output_names_.emplace();
    for (const Task& task : tasks_) {
      if (task.outcome == Outcome::passed_over) continue;
      for (const Output& output : task.outputs) output_names_->insert(fold_case(output.name));
    }
  }
  return output_names_->contains(fold_case(name));
}

void Writer::require_replaceable(const Task& task, const std::string& name) {
  const std::optional<InputFile> old = destination_.existing(name);
  // Only converting an input shows whether it would change.
  if (!old || destination_.is_at(name, task.input->file)) return;
  if (options_.overwrite == Overwrite::never && !(is_moving() && takes_place_of_rival(task, name)))
    throw exists_failure(old->path);
  if (is_input(*old))
    throw Error(batch_finding("output-is-input", fmt::format("its output {} is another input", old->path)));
}

void Writer::plan_shadowing_files(const Task& task) {
  const std::string& name = task.outputs.front().name;
  for (const std::string& other : destination_.namesakes_of(name)) {
    if (!shadows(other, name, options_.convert.game) || is_output(other)) continue;
    // The input itself goes with the other originals.
    if (is_moving() && destination_.is_at(other, task.input->file)) continue;
    const Fate fate = fate_of(other, task);
    shadowing_[&task].emplace_back(other, fate);
  }
}

Writer::Fate Writer::fate_of(const std::string& shadowing_name, const Task& task) {
  const InputFile file = *destination_.existing(shadowing_name);
  if (is_input(file)) return Fate::stays;
  if (is_moving()) return task.input->lies_in_linked_folder ? Fate::stays : Fate::discarded;
  // A change of role or options can change the kind of an input's output.
  if (options_.overwrite != Overwrite::never && (options_.convert.game || options_.prune) &&
      provenance_.was_made_from(shadowing_name, task.input->file) &&
      provenance_.authorship_of(shadowing_name, file, Proof::bytes) == Authorship::ours) {
    return Fate::discarded;
  }
  if (options_.prefer.empty()) return Fate::stays;
  if (is_forcing()) return Fate::set_aside;
  throw Error(batch_finding("winner-hidden", fmt::format("the game would load {} instead of the output", file.path)));
}

bool Writer::is_leaving(const Task& task, const std::string& name) const {
  const auto found = shadowing_.find(&task);
  return found != shadowing_.end() && std::ranges::any_of(found->second, [&](const auto& file) {
           return file.first == name && file.second != Fate::stays;
         });
}

void Writer::require_room() {
  if (target_.type != Target::Type::archive) return;
  std::uint64_t count = 0;
  std::uint64_t size_bytes = 0;
  std::vector<std::string> leaving;
  for (const Task& task : tasks_) {
    if (!task.is_open()) continue;
    for (const Output& output : task.outputs) {
      if (destination_.existing(output.name)) leaving.push_back(output.name);
    }
    count += task.outputs.size();
    size_bytes += task.least_bytes;
  }
  destination_.require_room(count, size_bytes, options_.prune ? destination_.member_names() : leaving);
}

void Writer::record_targets() {
  for (const Task& task : tasks_) {
    if (!task.is_open()) continue;
    failure_of([&] {
      for (const Output& output : task.outputs) {
        for (const std::string& name : {output.name, sidecar_of(output.name), layers_path_of(output.name)}) {
          if ((task.is_texture() || name == output.name) && destination_.existing(name)) provenance_.note_forced(name);
        }
      }
    });
  }
  provenance_.flush();
}

void Writer::clear_the_way(const Task& task, ConversionRecord& record) {
  const auto found = shadowing_.find(&task);
  if (found == shadowing_.end()) return;
  for (const auto& [name, fate] : found->second) {
    const std::string path = destination_.existing(name)->path;
    if (fate == Fate::stays && (options_.convert.game || target_.type == Target::Type::archive)) {
      record.findings.push_back(
          batch_finding("output-hidden", fmt::format("the game would load {} instead of the output", path)));
    }
    if (fate == Fate::discarded && !options_.dry_run) discard(name, record);
    if (fate != Fate::set_aside || options_.dry_run) continue;
    record.findings.push_back(batch_finding(
        "texture-set-aside", fmt::format("{} would hide the output, so it is now {}", path, set_aside(name))));
  }
}

std::string Writer::set_aside(const std::string& name) {
  const InputFile file = *destination_.existing(name);
  if (is_on_disk(file)) return move_aside(file.path, file.path + ".old");
  // No member can have such an extension, so the copy goes beside the archive.
  std::string copy = copy_aside(*file.open(), fmt::format("{}.{}.old", file.archive, name));
  destination_.remove(name);
  return copy;
}

void Writer::discard(const std::string& name, ConversionRecord& record) {
  const InputFile file = *destination_.existing(name);
  if (is_moving() && is_on_disk(file)) {
    originals_.move(file.path, name, record);
  } else {
    if (is_moving()) originals_.keep_copy(file, name, record);
    destination_.remove(name);
  }
  provenance_.note_removed(name);
}

bool Writer::finish() {
  const bool is_done = options_.dry_run || destination_.finish();
  if (is_done) provenance_.finish();
  return is_done;
}

bool Writer::keeps_own_txi(const Task& task, const std::string& name) {
  const Input& input = *task.input;
  if (!input.txi || destination_.existing(sidecar_of(name)))
    return input.txi && destination_.is_at(sidecar_of(name), *input.txi);
  // In a project that is converted in place, it lies in another folder.
  return is_on_disk(*input.txi) && folder_of(input.txi->path) != folder_of(input.file.path) &&
         fold_case(without_extension(name)) == fold_case(without_extension(input.relative_path)) &&
         destination_.is_at(input.relative_path, input.file);
}

bool Writer::is_txi_shared(const Input& input) {
  const auto beside = folders_.at(folder_of(input.txi->path)).with_stem(stem_of(input.txi->path));
  const auto is_other_texture = [&](const Folder::Entry& entry) {
    return kind_by_extension(entry.name) && join(folder_of(input.txi->path), entry.name) != input.file.path;
  };
  return txi_users_.at(input.txi->path) > 1 || std::ranges::any_of(beside, is_other_texture);
}

void Writer::move_originals(const Task& task, ConversionRecord& record) {
  const Input& input = *task.input;
  const std::string& name = task.outputs.front().name;
  const bool is_in_folder = target_.type == Target::Type::folder;
  const bool is_in_place = is_in_folder && destination_.is_at(name, input.file);
  const bool was_written = record.outcome == Outcome::converted || record.outcome == Outcome::copied;
  if (is_in_place && !was_written) return;
  if (input.lies_in_linked_folder && !is_in_place) {
    record.findings.push_back(batch_finding(
        "original-not-moved", "it lies in a linked folder, which other things may use, so it stays there"));
    return;
  }
  provenance_.flush();
  // An earlier run may have left the outputs in the system's cache.
  for (const std::string& output : record.outputs) {
    if (!was_written && is_in_folder) os::sync_file(output);
  }
  const bool txi_lies_by_output = is_in_folder && keeps_own_txi(task, name);
  if (!is_in_place) originals_.move(input.file.path, txi_lies_by_output ? name : input.relative_path, record);
  if (input.layers && is_on_disk(*input.layers) &&
      !(is_in_folder && destination_.is_at(layers_path_of(name), *input.layers) &&
        is_picture(kind_by_extension(name).value_or(Kind::png)))) {
    originals_.move(input.layers->path, input.relative_path, record);
  }
  // The TXI goes last, so that an interruption never leaves an input without it.
  const auto is_its_txi = [&](const Input& file) { return file.file.path == input.txi->path; };
  const Input* listed_txi =
      input.txi && input.mod ? input.mod->data().find_named(lookup_name(input), is_its_txi) : nullptr;
  const std::string& txi_place = listed_txi != nullptr ? listed_txi->relative_path : input.relative_path;
  if (txi_lies_by_output) {
    const bool is_embedded_now = record.info && record.info->embedded_txi && !record.info->loose_txi;
    if (is_embedded_now && txi_users_.at(input.txi->path) == 1) originals_.move(input.txi->path, txi_place, record);
  } else if (input.txi && is_on_disk(*input.txi) && !is_in_place) {
    is_txi_shared(input) ? originals_.keep_copy(*input.txi, txi_place, record)
                         : originals_.move(input.txi->path, txi_place, record);
  }
}

}  // namespace retrotex
