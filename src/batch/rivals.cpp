// Inputs that share a name: which of them is used, and which may lie side by side.

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "batch/planning.hpp"
#include "core/findings/batch.hpp"
#include "core/text.hpp"
#include "games/game_profile.hpp"
#include "inputs/mod_data.hpp"
#include "inputs/namesakes.hpp"
#include "inputs/roles.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

using Group = std::vector<Task*>;

bool has_extension(const Input& input, std::string_view extension) {
  return lower_extension(input.relative_path) == extension;
}

/// The name under which a texture or a TXI meets its namesakes in the destination.
std::string meeting_name(const Input& input, const Target& target) {
  const std::string_view path = target.type == Target::Type::folder && !target.takes_one_texture()
                                    ? input.relative_path
                                    : last_part(input.relative_path);
  return fold_case(input.type == InputType::texture || input.type == InputType::txi ? without_extension(path) : path);
}

/// The game merges the subfolders of a nasher project, and those of KOTOR 2's Override.
std::string name_in_game(const Input& input) {
  return fmt::format("{}/{}", input.scope, meeting_name(input, {Target::Type::archive}));
}

template <class Key>
std::unordered_map<std::string, Group> group_by(std::span<Task> tasks, const Key& key_of) {
  std::unordered_map<std::string, Group> groups;
  for (Task& task : tasks) {
    if (task.input->type != InputType::place && task.outcome != Outcome::passed_over)
      groups[key_of(*task.input)].push_back(&task);
  }
  std::erase_if(groups, [](const auto& group) { return group.second.size() == 1; });
  return groups;
}

bool is_needed_tga(const Input& loser, const Input& winner, const BatchOptions& options) {
  const std::optional<Game> game = options.convert.game;
  if (!game || profile_of(*game).engine != Engine::aurora || loser.path_index != winner.path_index) return false;
  bool is_needed = false;
  failure_of([&] {
    is_needed = has_extension(loser, "tga") && has_extension(winner, "dds") &&
                needs_tga(choose_role(loser, describe_input(loser)).role);
  });
  return is_needed;
}

void choose_among(const Group& group, const BatchOptions& options) {
  // A TXI without a texture has no say against one.
  const bool has_texture = std::ranges::any_of(group, &Task::is_texture);
  std::vector<const Input*> candidates;
  for (const Task* task : group) {
    if (task->is_texture() == has_texture) candidates.push_back(task->input);
  }
  const Input* chosen = preferred_among(candidates, options.prefer, options.convert.game);
  if (chosen == nullptr) return;
  Task& winner = **std::ranges::find(group, chosen, &Task::input);
  for (Task* loser : group) {
    if (loser == &winner) continue;
    if (winner.keeps_kind ? loser->keeps_kind : is_needed_tga(*loser->input, *chosen, options)) {
      winner.keeps_kind = loser->keeps_kind = true;
      continue;
    }
    winner.rivals.push_back(loser->input);
    loser->outcome = Outcome::passed_over;
    loser->findings = {batch_finding("not-preferred", fmt::format("{} is used instead", chosen->file.path))};
  }
}

void keep_pair(const Group& group, const Batch& batch) {
  Task* dds = nullptr;
  Task* tga = nullptr;
  for (Task* task : group) {
    Task*& slot = has_extension(*task->input, "dds") ? dds : tga;
    if (!has_extension(*task->input, "dds") && !has_extension(*task->input, "tga")) continue;
    if (slot != nullptr) return;
    slot = task;
  }
  if (dds == nullptr || tga == nullptr) return;
  // In a folder that is converted in place, the DDS may be the TGA's own output.
  const std::string& name = dds->input->relative_path;
  bool is_earlier_output = false;
  failure_of([&] {
    is_earlier_output = batch.destination().is_at(name, dds->input->file) &&
                        batch.writer.provenance().was_made_from(name, tga->input->file);
  });
  if (!is_earlier_output) dds->keeps_kind = tga->keeps_kind = true;
}

enum class Installs : std::uint8_t { count, do_not_count };

/// The path of a file of the task's name and this extension that the game would meet with the output, or nothing.
std::optional<std::string> namesake_of(const Task& task, std::string_view extension, Installs installs,
                                       const Batch& batch) {
  const Input& input = *task.input;
  const auto is_own = [&](const std::string& path) {
    return path == input.file.path || (task.original != nullptr && path == task.original->file.path) ||
           std::ranges::any_of(task.rivals, [&](const Input* rival) { return rival->file.path == path; });
  };
  const std::string name = fmt::format(
      "{}.{}", without_extension(batch.target.file_name.empty() ? input.relative_path : batch.target.file_name),
      extension);
  const std::string output = batch.target.type == Target::Type::archive ? std::string(last_part(name)) : name;
  if (const std::optional<InputFile> file = batch.destination().existing(output); file && !is_own(file->path))
    return file->path;
  if (!input.mod) return {};
  const ModData& mod = input.mod->data();
  const auto is_met = [&](const Input& file) {
    return (file.scope == input.scope || batch.target.type == Target::Type::archive) &&
           has_extension(file, extension) && !is_own(file.file.path);
  };
  const std::string stem = fold_case(stem_of(name));
  if (const Input* file = extension == "plt" ? mod.find_plt_named(stem, is_met) : mod.find_named(stem, is_met))
    return file->file.path;
  for (const Input* file : mod.files_around_named(stem)) {
    if ((!file->install || installs == Installs::count) && has_extension(*file, extension) && !is_own(file->file.path))
      return file->file.path;
  }
  return {};
}

}  // namespace

void apply_preferences(std::span<Task> tasks, const BatchOptions& options, const Target& target) {
  for (const auto& [name, group] : group_by(tasks, [&](const Input& input) { return meeting_name(input, target); }))
    choose_among(group, options);
  if (!options.convert.game) return;
  for (const auto& [name, group] : group_by(tasks, name_in_game)) choose_among(group, options);
}

void keep_twins(std::span<Task> tasks, const Batch& batch) {
  if (!batch.is_for_nwn()) return;
  if (batch.options.prefer.empty()) {
    for (const auto& [name, group] :
         group_by(tasks, [&](const Input& input) { return meeting_name(input, batch.target); }))
      keep_pair(group, batch);
    for (const auto& [name, group] : group_by(tasks, name_in_game)) keep_pair(group, batch);
  }
  batch.executor.for_each(tasks.size(), [&](std::size_t index) {
    Task& task = tasks[index];
    task.plan([&] {
      if (task.is_texture() && has_extension(*task.input, "tga") && !task.input->layers &&
          namesake_of(task, "plt", Installs::do_not_count, batch))
        task.keeps_kind = true;
    });
  });
}

void require_hides_nothing(const Task& task, const Batch& batch) {
  const Input& input = *task.input;
  const std::string extension = lower_extension(task.outputs.front().name);
  if (!batch.is_for_nwn() || has_extension(input, extension)) return;
  if (extension == "plt") {
    const bool was_hidden = task.original != nullptr || namesake_of(task, "plt", Installs::do_not_count, batch);
    const std::optional<std::string> tga =
        was_hidden ? std::nullopt : namesake_of(task, "tga", Installs::do_not_count, batch);
    if (tga) throw Error(batch_finding("would-hide", fmt::format("as a PLT it would hide {}", *tga)));
    return;
  }
  const bool may_be_shade = task.original == nullptr && !batch.options.convert.kind && batch.target.file_name.empty() &&
                            !has_extension(input, "dds");
  if (extension != "dds" && !(may_be_shade && extension == "tga")) return;
  const std::optional<std::string> plt =
      namesake_of(task, "plt", may_be_shade ? Installs::count : Installs::do_not_count, batch);
  if (!plt || (!may_be_shade && batch.destination().existing(task.outputs.front().name))) return;
  Finding finding = batch_finding(
      "would-hide", may_be_shade ? fmt::format("it has the name of the PLT {}, but no layer picture", *plt)
                                 : fmt::format("as a DDS it would hide {}", *plt));
  if (may_be_shade) finding.remedy = "take that PLT's layers with --like, or choose another kind with --to";
  throw Error(std::move(finding));
}

}  // namespace retrotex
