// The settings that the game would have used for an input must apply to its output. The listing knows those that lie
// near the input; only the batch knows the original, the destination, and what else is being written.

#include <algorithm>
#include <unordered_set>

#include "batch/planning.hpp"
#include "inputs/companions.hpp"
#include "inputs/mod_data.hpp"
#include "inputs/reading.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

std::string destination_name(const Task& task, std::string_view extension, const Batch& batch) {
  const std::string& path = task.input->relative_path;
  const std::string name =
      std::string(without_extension(batch.target.file_name.empty() ? path : batch.target.file_name)).append(extension);
  return batch.target.type == Target::Type::archive ? std::string(last_part(name)) : name;
}

// An earlier output from these same INPUTs only repeats what they said then, unless it has the one copy of its
// settings.
bool only_repeats_an_input(const std::string& name, const Task& task, const Batch& batch) {
  Provenance& provenance = batch.writer.provenance();
  const RecordEntry* entry = provenance.record().find(name);
  const InputFile file = *batch.destination().existing(name);
  if (entry == nullptr || entry->facts.has_only_copy_of_txi || entry->input.empty() ||
      provenance.was_made_from(name, file))
    return false;
  const auto holds_its_input = [&](const std::string& path) {
    return lies_within(entry->input, os::absolute_path(path));
  };
  const Input& input = *task.input;
  if (!provenance.was_made_from(name, input.file) &&
      !(input.mod && std::ranges::any_of(input.mod->data().paths(), holds_its_input)))
    return false;
  // `--update` has its own rule for an output that was edited.
  return batch.options.overwrite != Overwrite::always ||
         provenance.authorship_of(name, file, Proof::bytes) != Authorship::edited;
}

bool is_earlier_output(const InputFile& file, const Task& task, const Batch& batch) {
  const std::string name = destination_name(task, embeds_txi(file) ? ".tpc" : ".txi", batch);
  return batch.destination().is_at(name, file) && only_repeats_an_input(name, task, batch);
}

bool displaces_tpc(const Batch& batch) {
  const BatchOptions& options = batch.options;
  if (options.overwrite == Overwrite::never && options.move_originals.empty()) return false;
  const std::optional<Kind> kind =
      options.convert.kind ? options.convert.kind : kind_by_extension(batch.target.file_name);
  return kind != Kind::png && (kind.value_or(Kind::tpc) == Kind::tpc || !options.move_originals.empty() ||
                               (!options.prefer.empty() && options.overwrite == Overwrite::always));
}

std::optional<InputFile> settings_in_destination(const Task& task, const Batch& batch) {
  const std::string name = destination_name(task, ".tpc", batch);
  const std::optional<InputFile> tpc = displaces_tpc(batch) ? batch.destination().existing(name) : std::nullopt;
  // A loose TXI beside the TPC beats its own.
  if (std::optional<InputFile> loose = batch.destination().existing(sidecar_of(name))) {
    const RecordEntry* entry = batch.writer.provenance().record().find(sidecar_of(name));
    const bool is_inputs_own = entry != nullptr && entry->facts.has_only_copy_of_txi &&
                               batch.writer.provenance().was_made_from(sidecar_of(name), task.input->file);
    if (is_inputs_own || (tpc && entry == nullptr)) return loose;
  }
  return tpc && !only_repeats_an_input(name, task, batch) ? tpc : std::nullopt;
}

// A member holds its archive open, and Windows may not replace that while it is.
std::shared_ptr<const InputFile> lasting_copy_of(const InputFile& source, bool lies_in_destination) {
  if (!lies_in_destination || is_on_disk(source)) return std::make_shared<const InputFile>(source);
  const std::optional<Txi> txi = settings_in(source);
  if (!txi) return nullptr;
  return std::make_shared<const InputFile>(
      InputFile{sidecar_of(source.path), source.archive, std::make_shared<MemorySource>(Bytes::copy_of(txi->text()))});
}

void settle(Task& task, const Batch& batch, const std::unordered_set<std::string_view>& tpcs_in_use) {
  const Input& input = *task.input;
  if (!task.is_texture() || input.txi || embeds_txi(input.file)) return;
  const InputFile* source = input.inherited_txi.get();
  if (source != nullptr && is_earlier_output(*source, task, batch)) {
    const auto is_other = [&](const InputFile& file) {
      return file.path != input.file.path && !is_earlier_output(file, task, batch);
    };
    source = settings_among(input.mod->data().files_around_named(lookup_name(input)), is_other);
  }
  // A TPC that has an output of its own takes its settings there.
  if (source != nullptr && tpcs_in_use.contains(source->path)) source = nullptr;
  const std::optional<InputFile> in_destination = settings_in_destination(task, batch);
  if (source == nullptr && in_destination) source = &*in_destination;
  if (source != nullptr && task.original != nullptr && !describe_original(task)->txi().value_or(Txi()).blank())
    source = nullptr;
  task.takes_over_txi =
      source != nullptr && in_destination &&
      (source == &*in_destination ||
       batch.destination().is_at(destination_name(task, embeds_txi(*source) ? ".tpc" : ".txi", batch), *source));
  if (source != input.inherited_txi.get())
    task.revise_input().inherited_txi = source != nullptr ? lasting_copy_of(*source, task.takes_over_txi) : nullptr;
}

}  // namespace

void settle_inherited_txis(std::span<Task> tasks, const Batch& batch) {
  std::unordered_set<std::string_view> tpcs_in_use;
  const bool is_in_folder = batch.target.type == Target::Type::folder;
  if (std::ranges::any_of(tasks, [](const Task& task) { return task.input->inherited_txi != nullptr; })) {
    for (Task& task : tasks) {
      // One that lies in the output's folder may yet turn out to be an earlier output.
      task.plan([&] {
        const Input& input = *task.input;
        const bool may_be_output = is_in_folder && batch.options.overwrite != Overwrite::never &&
                                   batch.options.convert.game &&
                                   batch.destination().is_at(input.relative_path, input.file);
        if (embeds_txi(input.file) && !may_be_output) tpcs_in_use.insert(input.file.path);
      });
    }
  }
  batch.executor.for_each(
      tasks.size(), [&](std::size_t index) { tasks[index].plan([&] { settle(tasks[index], batch, tpcs_in_use); }); });
}

}  // namespace retrotex
