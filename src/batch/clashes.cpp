#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "batch/planning.hpp"
#include "core/findings/batch.hpp"
#include "core/text.hpp"
#include "inputs/namesakes.hpp"
#include "inputs/places.hpp"
#include "inputs/reading.hpp"
#include "platform/file_source.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

struct Clash {
  Task* other;
  std::string name;
};

// By position, so that what is reported does not depend on a hash.
using Clashes = std::map<Task*, Clash>;

struct Claim {
  Task* task;
  // Claims on one name agree if they have the same source, as two textures that share a TXI do.
  std::string source;
};

// Namesakes are exported with a TXI each. Going back to their originals, they share one again if those still agree.
std::string txi_source(const Task& task) {
  const std::optional<InputFile>& txi = task.input->txi;
  if (!txi || task.original == nullptr) return txi ? txi->path : "";
  if (!task.original->txi && kind_by_extension(task.outputs.front().name) == Kind::tpc) return "";  // It is embedded.
  std::string source = txi->path;
  failure_of([&] {
    Txi settings = read_txi_file(*txi);
    settings.unset("alphamean");
    source = trimmed(settings.for_game().text());
  });
  return source;
}

bool brings_txi(const Input& input) {
  return input.txi || input.inherited_txi || kind_by_extension(input.file.path) == Kind::tpc;
}

void note_clashes(const std::string& name, const std::vector<Claim>& claims, Clashes& clashes) {
  const Claim& first = claims.front();
  const auto differing =
      std::find_if(claims.begin(), claims.end(), [&](const Claim& claim) { return claim.source != first.source; });
  if (differing == claims.end()) return;
  for (const Claim& claim : claims) {
    clashes.try_emplace(claim.task, Clash{claim.source == first.source ? differing->task : first.task, name});
  }
}

template <class Visit>
void for_each_claim(std::span<Task> tasks, const Visit& visit) {
  for (Task& task : tasks) {
    if (!task.is_open()) continue;
    for (const Output& output : task.outputs) {
      visit(task, fold_case(output.name), false);
      if (task.is_texture()) visit(task, fold_case(sidecar_of(output.name)), true);
    }
  }
}

Clashes find_clashes(std::span<Task> tasks) {
  const auto hash_of = [](const std::string& name) {
    return static_cast<std::uint32_t>(std::hash<std::string>()(name));
  };
  std::vector<std::uint32_t> hashes;
  hashes.reserve(2 * tasks.size());
  for_each_claim(tasks, [&](Task&, const std::string& name, bool) { hashes.push_back(hash_of(name)); });
  std::ranges::sort(hashes);
  // Nearly every name is claimed once, and a large batch cannot afford to keep those.
  std::map<std::string, std::vector<Claim>> files;
  std::map<std::string, std::vector<Claim>> sidecars;
  for_each_claim(tasks, [&](Task& task, const std::string& name, bool is_sidecar) {
    const auto [first, last] = std::equal_range(hashes.begin(), hashes.end(), hash_of(name));
    if (last - first == 1) return;
    is_sidecar ? sidecars[name].push_back({&task}) : files[name].push_back({&task, task.input->file.path});
  });
  Clashes clashes;
  for (const auto& [name, claims] : files) note_clashes(name, claims, clashes);
  for (auto& [name, claims] : sidecars) {
    if (claims.size() > 1) {
      for (Claim& claim : claims) claim.source = txi_source(*claim.task);
    }
    note_clashes(name, claims, clashes);
    // A TXI that is copied by itself gives way to a texture's own.
    const auto copied = files.find(name);
    if (copied == files.end() || !brings_txi(*claims.front().task->input)) continue;
    clashes.try_emplace(copied->second.front().task, Clash{claims.front().task, name});
  }
  return clashes;
}

bool is_own_output(const Task& task, const Batch& batch) {
  bool found = false;
  failure_of([&] { found = batch.destination().is_at(task.outputs.front().name, task.input->file); });
  return found;
}

bool is_same_input(const Input& first, const Input& second) {
  bool is_same_input = false;
  failure_of([&] {
    is_same_input = first.type == second.type && first.dds_row_order == second.dds_row_order && !first.layers &&
                    !second.layers && same_bytes(*open_input(first), *open_input(second)) &&
                    read_options_of(first).loose_txi == read_options_of(second).loose_txi;
  });
  return is_same_input;
}

Finding clash_finding(const Task& task, const Clash& clash, const std::string& remedy, const Batch& batch) {
  Finding finding = batch_finding(
      "output-clash", fmt::format("{} and {} would both write {}", path_with_size(*task.input),
                                  path_with_size(*clash.other->input), batch.destination().path_of(clash.name)));
  finding.remedy = remedy;
  return finding;
}

// When a folder is converted in place, the outputs of an earlier run turn up among the inputs.
void pass_over_earlier_output(Task& task, const Clash& clash, const Batch& batch) {
  const std::string& name = task.outputs.front().name;
  Task& maker = *clash.other;
  if (!maker.is_open() || !is_own_output(task, batch) || fold_case(name) != fold_case(maker.outputs.front().name))
    return;
  if (!batch.writer.provenance().was_made_from(name, maker.input->file)) {
    if (batch.options.overwrite != Overwrite::older) return;
    const std::array both{maker.input, task.input};
    maker.clash_unless_same = std::make_unique<Finding>(
        clash_finding(maker, {&task, clash.name}, remedy_for_clash(both, batch.options.convert.game), batch));
  }
  task.outcome = Outcome::passed_over;
}

void pass_over_repeat(Task& task, const Clash& clash, const Batch& batch) {
  const Task& first = *clash.other;
  if (&first > &task || !first.is_open() || is_own_output(task, batch) ||
      fold_case(task.outputs.front().name) != fold_case(first.outputs.front().name) ||
      !is_same_input(*first.input, *task.input))
    return;
  task.settle(Outcome::passed_over,
              batch_finding("repeated-input", fmt::format("it is the same as {}", first.input->file.path)));
}

// Where the game merges subfolders, its order of kinds chose between these inputs. It cannot choose between outputs of
// one kind.
Clashes find_new_ties(std::span<Task> tasks, Game game) {
  Clashes clashes;
  std::unordered_map<std::string, Task*> by_name;
  for (Task& task : tasks) {
    if (!task.is_open() || !task.is_texture() || !load_rank(task.outputs.front().name, game)) continue;
    const std::string& name = task.outputs.front().name;
    Task* const first =
        by_name.try_emplace(fmt::format("{}/{}", task.input->scope, fold_case(last_part(name))), &task).first->second;
    if (lower_extension(first->input->relative_path) == lower_extension(task.input->relative_path)) continue;
    clashes.try_emplace(&task, Clash{first, first->outputs.front().name});
    clashes.try_emplace(first, Clash{&task, first->outputs.front().name});
  }
  return clashes;
}

void fail(const Clashes& clashes, const Batch& batch) {
  std::map<std::string_view, std::vector<const Input*>> claimants;
  for (const auto& [task, clash] : clashes) claimants[clash.name].push_back(task->input);
  std::map<std::string_view, std::string> remedies;
  for (const auto& [name, inputs] : claimants) remedies[name] = remedy_for_clash(inputs, batch.options.convert.game);
  for (const auto& [task, clash] : clashes) {
    task->outcome = Outcome::failed;
    task->findings = {clash_finding(*task, clash, remedies[clash.name], batch)};
  }
}

// A game would never find a picture under such a name.
bool can_keep_extension(const Task& task, const Task& other, const Batch& batch) {
  const std::optional<Game> game = batch.options.convert.game;
  if (game && load_rank(task.outputs.front().name, *game) && lower_extension(task.outputs.front().name) != "png")
    return false;
  return batch.target.type == Target::Type::folder && task.is_texture() &&
         lower_extension(task.input->relative_path) != lower_extension(other.input->relative_path) &&
         is_picture(kind_by_extension(task.outputs.front().name).value_or(Kind::tpc)) && !is_own_output(task, batch);
}

void keep_extension(Task& task, const Clash& clash) {
  const std::string_view path = task.input->relative_path;
  for (Output& output : task.outputs) output.name.insert(task.stem_size, path.substr(without_extension(path).size()));
  task.findings.push_back(batch_finding(
      "extension-kept", fmt::format("{} has the same name, so this becomes {}", clash.other->input->file.path,
                                    last_part(task.outputs.front().name))));
}

void resolve_shared_paths(std::span<Task> tasks, const Batch& batch) {
  Clashes clashes = find_clashes(tasks);
  if (clashes.empty()) return;
  for (const auto& [task, clash] : clashes) {
    if (batch.options.overwrite != Overwrite::never) pass_over_earlier_output(*task, clash, batch);
    if (task->is_open()) pass_over_repeat(*task, clash, batch);
  }
  for (const auto& [task, clash] : find_clashes(tasks)) {
    if (can_keep_extension(*task, *clash.other, batch)) keep_extension(*task, clash);
  }
  fail(find_clashes(tasks), batch);
}

}  // namespace

void resolve_clashes(std::span<Task> tasks, const Batch& batch) {
  resolve_shared_paths(tasks, batch);
  const std::optional<Game> game = batch.options.convert.game;
  if (game && batch.target.type == Target::Type::folder) fail(find_new_ties(tasks, *game), batch);
}

}  // namespace retrotex
