#include "batch/task_runner.hpp"

#include <algorithm>
#include <utility>
#include "batch/join.hpp"

#include "convert/decide.hpp"
#include "core/loops.hpp"
#include "inputs/companions.hpp"
#include "inputs/reading.hpp"
#include "inputs/roles.hpp"

namespace retrotex {
namespace {

void add_new_findings(Findings& findings, const Findings& more) {
  for (const Finding& finding : more) {
    const auto is_same = [&](const Finding& old) { return old.code == finding.code && old.message == finding.message; };
    if (std::none_of(findings.begin(), findings.end(), is_same)) findings.push_back(finding);
  }
}

/// Does some work on a file other than the input, and names that file if it fails.
template <class Work>
auto naming(const InputFile& file, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw failure_in(file.path, error.finding());
  }
}

std::optional<Material> material_of(const InputFile& file, ReadOptions options, std::uint64_t allowance_bytes) {
  std::optional<Bytes> bytes = read_file_within(file, options, allowance_bytes);
  return bytes ? std::optional(Material{std::move(*bytes), std::move(options)}) : std::nullopt;
}

// Of several outputs, one that was written counts most, and then one that was edited.
Outcome combined(Outcome first, Outcome second) {
  return first == Outcome::converted || second == Outcome::up_to_date ? first : second;
}

}  // namespace

ConvertContext TaskRunner::context_of(const Task& task) const {
  ConvertContext context = context_for(task, batch_);
  context.table = table_;
  return context;
}

std::optional<Materials> TaskRunner::read_materials(const Task& task, std::uint64_t allowance_bytes) const {
  if (options_.convert.resize.value_or(Size()).area() * sizeof(Rgba) > allowance_bytes) return {};
  std::optional<Material> input =
      material_of(task.input->file, read_options_of(*task.input, options_.repairs), allowance_bytes);
  if (!input) return {};
  Materials materials{std::move(*input)};
  if (const Input* original = task.original) {
    materials.original = naming(
        original->file, [&] { return material_of(original->file, read_options_of(*original), allowance_bytes); });
    if (!materials.original) return {};
  }
  if (const InputFile* layers = task.input->layers.get()) {
    materials.layers = naming(*layers, [&] { return material_of(*layers, {.name = layers->path}, allowance_bytes); });
    if (!materials.layers) return {};
  }
  return materials;
}

LoadedTask TaskRunner::load(const Task& task, const Materials& materials) const {
  LoadedTask loaded{with_mips(materials.input.read(), joined_mips_of(*task.input)), context_of(task)};
  loaded.context.role = RoleChoice{.role = task.role, .otherwise = task.role_otherwise}.confirmed(loaded.texture);
  if (materials.original) loaded.context.like = naming(task.original->file, [&] { return materials.original->read(); });
  if (materials.layers) loaded.context.layers = naming(*task.input->layers, [&] { return materials.layers->read(); });
  return loaded;
}

std::optional<LoadedTask> TaskRunner::load(const Task& task, std::uint64_t allowance_bytes) const {
  const std::optional<Materials> materials = read_materials(task, allowance_bytes);
  return materials ? std::optional(load(task, *materials)) : std::nullopt;
}

std::optional<TaskResult> TaskRunner::run(const Task& task, std::uint64_t allowance_bytes) const {
  TaskResult result{{.path = task.input->file.path, .findings = task.findings}};
  ConversionRecord& record = result.record;
  if (task.outcome) {
    record.outcome = *task.outcome;
    return result;
  }
  bool is_done = true;
  const std::optional<Finding> failure = failure_of([&] {
    is_done = try_run(task, allowance_bytes, result);
    if (is_done) batch_.writer.clear_the_way(task, record);
  });
  if (!is_done || (failure && record.outputs.empty() && was_crowded_out(*failure, allowance_bytes))) return {};
  if (failure) {
    record.outcome = Outcome::failed;
    record.findings.push_back(*failure);
    if (options_.dry_run) record.outputs.clear();
  }
  return result;
}

bool TaskRunner::try_run(const Task& task, std::uint64_t allowance_bytes, TaskResult& result) const {
  ConversionRecord& record = result.record;
  std::vector<Recipe> recipes = recipes_of(task, context_of(task), batch_);
  if (skip(task, recipes, record)) return true;
  if (options_.dry_run && (!task.is_texture() || options_.overwrite != Overwrite::older)) {
    rehearse(task, record);
    return true;
  }
  if (!task.is_texture()) {
    const Outcome outcome = batch_.writer.copy(task, recipes.front(), record, result.input_bytes);
    result.output_bytes = result.input_bytes;
    record.outcome = outcome == Outcome::converted ? Outcome::copied : outcome;
    return true;
  }
  const std::optional<Materials> materials = read_materials(task, allowance_bytes);
  if (!materials) return false;
  add_contents(recipes, *materials);
  if (skip(task, recipes, record)) return true;
  options_.dry_run ? rehearse(task, record) : convert_outputs(task, load(task, *materials), recipes, result);
  return true;
}

bool TaskRunner::skip(const Task& task, std::span<const Recipe> recipes, ConversionRecord& record) const {
  if (options_.overwrite != Overwrite::older) return false;
  const std::optional<Outcome> outcome = batch_.writer.skip(task, recipes, record);
  if (outcome) record.outcome = *outcome;
  return outcome.has_value();
}

void TaskRunner::rehearse(const Task& task, ConversionRecord& record) const {
  record.outcome = Outcome::planned;
  if (!task.is_texture()) return batch_.writer.rehearse(task, task.outputs.front().name, {}, record);
  const TextureInfo info = describe_input(*task.input, options_.repairs);
  const std::optional<TextureInfo> original = describe_original(task);
  add_new_findings(record.findings, info.findings);
  for (const Output& output : task.outputs) {
    const OutputSpec spec =
        decide_from_headers(info, original ? &*original : nullptr, options_for(output, batch_), context_of(task));
    if (spec.kind != info.kind || spec.size != info.size) batch_.writer.require_may_change_input(task, output.name);
    batch_.writer.rehearse(task, output.name, {.embedded_txi = spec.embedded_txi, .loose_txi = spec.loose_txi}, record);
    if (gives_layers_picture(info.kind, task.input->layers != nullptr, spec.kind, options_.convert) &&
        batch_.target.type != Target::Type::stream)
      record.outputs.push_back(batch_.destination().path_of(layers_path_of(output.name)));
  }
}

void TaskRunner::convert_outputs(const Task& task, const LoadedTask& loaded, std::span<const Recipe> recipes,
                                 TaskResult& result) const {
  ConversionRecord& record = result.record;
  const TextureInfo& input = loaded.texture.info();
  add_new_findings(record.findings, input.findings);
  result.input_bytes = input.file_bytes;
  Outcome outcome = Outcome::up_to_date;
  for (std::size_t index = 0; index < task.outputs.size(); ++index) {
    const Output& output = task.outputs[index];
    Converted converted = convert(loaded.texture, options_for(output, batch_), loaded.context, batch_.executor);
    add_new_findings(record.findings, std::exchange(converted.info.findings, {}));
    outcome = combined(outcome, batch_.writer.store(task, output.name, converted, recipes[index], record));
    result.output_bytes += converted.file.size() + converted.layers_picture.size();
    if (record.info) continue;
    record.info = std::move(converted.info);
    record.info->header = std::vector<HeaderField>();  // An archive's records all wait for it to be written.
    record.method = converted.method;
    result.uncompressed_because = converted.uncompressed_because;
  }
  const bool is_as_it_came =
      record.method == Method::copied && record.info->kind == input.kind && record.info->file_bytes == input.file_bytes;
  record.outcome = outcome == Outcome::converted && is_as_it_came ? Outcome::copied : outcome;
}

}  // namespace retrotex
