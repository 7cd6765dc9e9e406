#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "batch/planning.hpp"
#include "core/findings/batch.hpp"
#include "core/text.hpp"
#include "inputs/reading.hpp"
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
  return input.txi || kind_by_extension(input.file.path) == Kind::tpc;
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
  failure_of([&] { found = batch.destination.is_at(task.outputs.front().name, task.input->file); });
  return found;
}

// When a folder is converted in place, the outputs of an earlier run turn up among the inputs.
bool is_earlier_output(const Task& task, const Task& other, const Batch& batch) {
  const std::string& name = task.outputs.front().name;
  if (!is_own_output(task, batch) || fold_case(name) != fold_case(other.outputs.front().name)) return false;
  bool is_current = false;
  failure_of([&] { is_current = batch.destination.is_current(name, *other.input); });
  return is_current;
}

bool can_keep_extension(const Task& task, const Batch& batch) {
  return batch.target.type == Target::Type::folder && task.is_texture() &&
         is_picture(kind_by_extension(task.outputs.front().name).value_or(Kind::tpc)) && !is_own_output(task, batch);
}

void keep_extension(Task& task, const Clash& clash) {
  const std::string_view path = task.input->relative_path;
  for (Output& output : task.outputs) output.name.insert(task.stem_size, path.substr(without_extension(path).size()));
  task.findings.push_back(batch_finding(
      "extension-kept", fmt::format("{} has the same name, so this becomes {}", clash.other->input->file.path,
                                    last_part(task.outputs.front().name))));
}

}  // namespace

void resolve_clashes(std::span<Task> tasks, const Batch& batch) {
  Clashes clashes = find_clashes(tasks);
  if (!clashes.empty() && batch.options.overwrite == Overwrite::older) {
    for (const auto& [task, clash] : clashes) {
      if (is_earlier_output(*task, *clash.other, batch)) task->outcome = Outcome::passed_over;
    }
    clashes = find_clashes(tasks);
  }
  if (clashes.empty()) return;
  for (const auto& [task, clash] : clashes) {
    if (can_keep_extension(*task, batch)) keep_extension(*task, clash);
  }
  for (const auto& [task, clash] : find_clashes(tasks)) {
    const std::string message = fmt::format("it and {} would both write {}", clash.other->input->file.path,
                                            batch.destination.path_of(clash.name));
    task->outcome = Outcome::failed;
    task->findings = {batch_finding("output-clash", message)};
  }
}

}  // namespace retrotex
