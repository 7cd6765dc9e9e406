// The settings that the game would have used for an input must apply to its output. The listing knows those that lie
// near the input; only the batch knows the original, the destination, and what else is being written.

#include <algorithm>
#include <unordered_set>

#include "batch/planning.hpp"
#include "inputs/companions.hpp"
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

// An earlier output only repeats what this input, or a rival of it, had then.
bool only_repeats_an_input(const std::string& name, const Task& task, const Batch& batch) {
  const Provenance& provenance = batch.writer.provenance();
  const auto made_it = [&](const Input* input) {
    return provenance.was_made_from(name, input->file) && !batch.destination().is_at(name, input->file);
  };
  return (made_it(task.input) && !provenance.record().find(name)->facts.inherits_txi) ||
         std::ranges::any_of(task.rivals, made_it);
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

// A loose TXI beside that TPC beats its own.
std::optional<InputFile> settings_of_replaced_tpc(const Task& task, const Batch& batch) {
  const std::string name = destination_name(task, ".tpc", batch);
  const std::optional<InputFile> tpc = displaces_tpc(batch) ? batch.destination().existing(name) : std::nullopt;
  if (!tpc) return {};
  std::optional<InputFile> loose = batch.destination().existing(sidecar_of(name));
  if (loose && !only_repeats_an_input(sidecar_of(name), task, batch) &&
      !batch.writer.provenance().record().find(sidecar_of(name)))
    return loose;
  return only_repeats_an_input(name, task, batch) ? std::nullopt : tpc;
}

void settle(Task& task, const Batch& batch, const std::unordered_set<std::string_view>& tpcs_in_use) {
  const Input& input = *task.input;
  if (!task.is_texture() || input.txi || embeds_txi(input.file)) return;
  std::shared_ptr<const InputFile> source = input.inherited_txi;
  // A TPC that has an output of its own takes its settings there.
  if (source && (tpcs_in_use.contains(source->path) || is_earlier_output(*source, task, batch))) source = nullptr;
  if (!source) {
    if (std::optional<InputFile> replaced = settings_of_replaced_tpc(task, batch))
      source = std::make_shared<const InputFile>(std::move(*replaced));
  }
  if (source && task.original != nullptr && !describe_original(task)->txi().value_or(Txi()).blank()) source = nullptr;
  if (source != input.inherited_txi) task.revise_input().inherited_txi = std::move(source);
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
