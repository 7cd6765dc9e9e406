#include "batch/planning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "containers/container.hpp"
#include "core/findings/batch.hpp"
#include "core/text.hpp"
#include "games/game_profile.hpp"
#include "games/game_rules.hpp"
#include "inputs/places.hpp"
#include "inputs/reading.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

bool is_copied(const Input& input, const BatchOptions& options, const Target& target) {
  if (target.takes_one_texture()) return false;
  return options.all || (target.type == Target::Type::archive && input.type != InputType::other);
}

bool has_kind(const Input& input, Kind kind) {
  bool found = false;
  failure_of([&] { found = kind_of(input) == kind; });
  return found;
}

void apply_preference(std::vector<Task>& tasks, Kind kind, const Target& target) {
  std::unordered_map<std::string, std::vector<Task*>> by_name;
  for (Task& task : tasks) {
    const std::string& path = task.input->relative_path;
    const std::string_view name = target.type == Target::Type::folder ? without_extension(path) : stem_of(path);
    if (task.is_texture()) by_name[fold_case(name)].push_back(&task);
  }
  for (auto& [name, group] : by_name) {
    if (group.size() == 1) continue;
    const auto losers = std::stable_partition(group.begin(), group.end(),
                                              [&](const Task* task) { return has_kind(*task->input, kind); });
    if (losers == group.begin()) continue;
    Task& winner = *group.front();
    for (Task* loser : std::span(losers, group.end())) {
      winner.rivals.push_back(loser->input);
      loser->outcome = Outcome::passed_over;
      loser->findings = {batch_finding("not-preferred", fmt::format("{} is used instead", winner.input->file.path))};
    }
  }
}

void require_options_apply(std::span<const Task> tasks, const BatchOptions& options, const Target& target) {
  const auto count_if = [&](const auto& test) {
    return std::count_if(tasks.begin(), tasks.end(), [&](const Task& task) {
      return task.is_texture() && task.outcome != Outcome::passed_over && test(*task.input);
    });
  };
  const auto textures = count_if([](const Input&) { return true; });
  if (target.takes_one_texture() && textures > 1) {
    throw UsageError(fmt::format("{} textures cannot become the one output {}; name a folder, or pick one with --match",
                                 textures, options.output));
  }
  if (textures == 0) {
    if (!target.takes_one_texture() || std::ranges::any_of(tasks, [](const Task& task) { return !task.is_open(); }))
      return;
    throw Error(batch_finding("not-one-texture", "there is no texture among the inputs"));
  }
  const auto may_be_3df = [](const Input& input) {
    return kind_by_extension(input.file.path).value_or(Kind::three_df) == Kind::three_df ||
           has_kind(input, Kind::three_df);
  };
  if (options.repairs.swap_aspect && count_if(may_be_3df) == 0) throw UsageError("--swap-aspect needs a 3DF as input");
  if (!options.move_originals.empty() && count_if([](const Input& input) { return is_on_disk(input.file); }) == 0) {
    throw UsageError("--move-originals moves files, not archive members or standard input");
  }
}

// Gives the output's path without its extension.
std::string find_original(Task& task, const Batch& batch, bool is_only_texture) {
  const std::string& path = task.input->relative_path;
  std::optional<OriginalIndex::Match> match = batch.like->find(path);
  if (!match && !batch.target.file_name.empty()) match = batch.like->find(batch.target.file_name);
  if (!match && is_only_texture && batch.like->named_original() != nullptr) match = {{batch.like->named_original()}};
  if (!match) {
    throw Error(
        batch_finding("no-original", fmt::format("{} has no original named {}", batch.options.like, stem_of(path))));
  }
  task.original = match->original;
  if (match->runner_up != nullptr) {
    task.findings.push_back(batch_finding(
        "several-originals",
        fmt::format("its original is {}, but might be {}", task.original->file.path, match->runner_up->file.path)));
  }
  return std::string(without_extension(match->by_file_name ? without_extension(path) : path));
}

// The input is opened only where its kind or its TXI makes a difference, which for most batches is never.
std::string output_extension(const Task& task, const Batch& batch) {
  if (!batch.target.file_name.empty()) return lower_extension(batch.target.file_name);
  const ConvertOptions options = options_for({}, batch);
  if (options.kind) return std::string(extension_of(*options.kind));
  std::optional<Kind> like;
  if (task.original != nullptr) {
    if (const auto failure = failure_of([&] { like = kind_of(*task.original); })) {
      throw failure_in(task.original->file.path, *failure);
    }
  }
  if (options.game && profile_of(*options.game).engine == Engine::aurora) {
    const TextureInfo info = describe_input(*task.input, batch.options.repairs);
    return std::string(extension_of(target_kind(info.kind, options, like, {}, info.txi())));
  }
  const std::string_view usual = extension_of(target_kind(Kind::png, options, like));
  for (const Container* container : all_containers()) {
    if (extension_of(target_kind(container->kind, options, like)) == usual) continue;
    return std::string(extension_of(target_kind(kind_of(*task.input), options, like)));
  }
  return std::string(usual);
}

void check_name(Task& task, const std::string& name, const Batch& batch) {
  const std::optional<Game> game = batch.options.convert.game;
  if (!game || batch.target.type == Target::Type::stream || !load_rank(name, *game)) return;
  const std::optional<Resource> member = batch.target.type == Target::Type::archive ? resource_of(name) : std::nullopt;
  const Findings findings = name_findings(member ? member->name : stem_of(name), *game);
  if (const Finding* error = first_error(findings)) throw Error(*error);
  task.findings.insert(task.findings.end(), findings.begin(), findings.end());
}

// `--layer` and `--level` narrow the split. One that the texture lacks is kept, for the conversion to refuse.
std::vector<Output> split_outputs(const Task& task, const Batch& batch, const std::string& stem,
                                  const std::string& extension) {
  const TextureInfo info = describe_input(*task.input, batch.options.repairs);
  const ConvertOptions& options = batch.options.convert;
  std::vector<Output> outputs;
  for (std::uint32_t layer_step = 0; layer_step < (options.layer ? 1 : info.layers); ++layer_step) {
    for (std::uint32_t level_step = 0; level_step < (options.level ? 1 : info.levels); ++level_step) {
      const std::uint32_t layer = options.layer.value_or(layer_step);
      const std::uint32_t level = options.level.value_or(level_step);
      outputs.push_back({fmt::format("{}-{}-{}.{}", stem, layer, level, extension), layer, level});
    }
  }
  return outputs;
}

void name_outputs(Task& task, const Batch& batch, bool is_only_texture) {
  const std::string& path = task.input->relative_path;
  const std::string& given_name = batch.target.file_name;
  if (!batch.options.move_originals.empty() && !is_on_disk(task.input->file)) {
    throw Error(batch_finding("cannot-move", "it is not a file, so it cannot be moved"));
  }
  if (!task.is_texture()) {
    task.outputs = {{batch.destination.name_for(path)}};
    return;
  }
  std::string stem(batch.like != nullptr ? find_original(task, batch, is_only_texture) : without_extension(path));
  if (!given_name.empty()) stem = without_extension(given_name);
  task.stem_size = stem.size();
  const std::string extension = output_extension(task, batch);
  if (batch.options.split) {
    task.outputs = split_outputs(task, batch, stem, extension);
  } else {
    const std::string name = stem + "." + extension;
    task.outputs = {{!given_name.empty() ? given_name : ascii_lower(name) == ascii_lower(path) ? path : name}};
  }
  for (Output& output : task.outputs) {
    output.name = batch.destination.name_for(output.name);
    check_name(task, output.name, batch);
  }
}

void skip_current(std::span<Task> tasks, const Batch& batch) {
  batch.executor.for_each(tasks.size(), [&](std::size_t index) {
    Task& task = tasks[index];
    task.plan([&] {
      const auto is_current = [&](const Output& out) { return batch.destination.is_current(out.name, *task.input); };
      if (std::all_of(task.outputs.begin(), task.outputs.end(), is_current)) task.outcome = Outcome::up_to_date;
    });
  });
  // One changed input changes a shared table, and with it every output.
  const auto is_due = [](const Task& task) { return task.is_open() && task.is_texture(); };
  if (!batch.options.shared_palette || std::none_of(tasks.begin(), tasks.end(), is_due)) return;
  for (Task& task : tasks) {
    if (task.is_texture() && task.outcome == Outcome::up_to_date) task.outcome.reset();
  }
}

}  // namespace

std::vector<Task> select_tasks(std::span<const Input> inputs, const BatchOptions& options, const Target& target) {
  std::vector<Task> tasks;
  tasks.reserve(inputs.size());
  for (const Input& input : inputs) {
    const bool is_place = input.type == InputType::place;
    if (input.type != InputType::texture && !is_place && !is_copied(input, options, target)) continue;
    Task& task = tasks.emplace_back(Task{.input = &input, .findings = input.findings});
    if (is_place) task.outcome = Outcome::passed_over;
    if (first_error(input.findings) != nullptr) task.outcome = Outcome::failed;
  }
  if (options.prefer) apply_preference(tasks, *options.prefer, target);
  require_options_apply(tasks, options, target);
  return tasks;
}

ConvertOptions options_for(const Output& output, const Batch& batch) {
  ConvertOptions options = batch.options.convert;
  if (!batch.options.split) return options;
  options.kind = options.kind.value_or(kind_by_extension(batch.target.file_name).value_or(Kind::png));
  options.layer = output.layer;
  options.level = output.level;
  return options;
}

void plan_tasks(std::span<Task> tasks, const Batch& batch) {
  const auto textures =
      std::count_if(tasks.begin(), tasks.end(), [](const Task& task) { return task.is_open() && task.is_texture(); });
  batch.executor.for_each(tasks.size(), [&](std::size_t index) {
    tasks[index].plan([&] { name_outputs(tasks[index], batch, textures == 1); });
  });
  resolve_clashes(tasks, batch);
  if (batch.options.overwrite == Overwrite::older) skip_current(tasks, batch);
  batch.destination.prepare(tasks);
}

}  // namespace retrotex
