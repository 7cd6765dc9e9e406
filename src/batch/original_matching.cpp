// Which original under `--like` each texture has, and what becomes of one that has none.

#include <fmt/format.h>

#include <algorithm>

#include "batch/planning.hpp"
#include "core/findings/batch.hpp"
#include "inputs/mod_data.hpp"
#include "inputs/roles.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

void match_original(Task& task, const Batch& batch, bool is_only_texture) {
  const OriginalIndex& originals = *batch.originals;
  std::optional<OriginalIndex::Match> match = originals.find(task.input->relative_path);
  if (!match && !batch.target.file_name.empty()) match = originals.find(batch.target.file_name);
  if (!match && is_only_texture && originals.named_original() != nullptr) match = {{originals.named_original()}};
  if (!match) return;
  task.original = match->original;
  task.is_named_after_file = match->by_file_name;
  if (match->runner_up == nullptr) return;
  task.findings.push_back(batch_finding(
      "several-originals",
      fmt::format("its original is {}, but might be {}", task.original->file.path, match->runner_up->file.path)));
}

// A new "wall_n" beside "wall" is a map of it, not a renamed copy.
bool is_map_of_an_input(const Input& input) {
  const auto is_input = [&](const std::string& name) {
    return input.mod->data().find_named(name, [](const Input&) { return true; }) != nullptr;
  };
  return input.mod && std::ranges::any_of(base_names_of(lookup_name(input)), is_input);
}

/// The shortest ending, such as an upscaler adds, without which the input would have an original. It may be empty.
std::string ending_to_remove(const Input& input, const OriginalIndex& originals) {
  const std::string_view stem = stem_of(input.relative_path);
  for (std::size_t cut = stem.size(); cut-- > 1;) {
    if (std::string_view("_-. ").find(stem[cut]) == std::string_view::npos) continue;
    if (originals.find(fmt::format("{}.png", stem.substr(0, cut)))) return std::string(stem.substr(cut));
  }
  return {};
}

void deal_with_new_texture(Task& task, const Batch& batch, bool some_have_originals) {
  const std::string message =
      fmt::format("{} has no original named {}", batch.options.like, stem_of(task.input->relative_path));
  const std::string ending = is_map_of_an_input(*task.input) ? "" : ending_to_remove(*task.input, *batch.originals);
  if (ending.empty() && some_have_originals && batch.options.convert.game) {
    task.findings.push_back(batch_finding("new-texture", message + ", so it gets the game's defaults"));
    return;
  }
  Finding finding = batch_finding("no-original", message);
  const bool needs_quotes = ending.find_first_of(" ()&") != std::string::npos;
  if (!ending.empty())
    finding.remedy = fmt::format("it has one without the ending, which --strip-suffix{0}{1}{2}{1} removes",
                                 ending.front() == '-' ? '=' : ' ', needs_quotes ? "\"" : "", ending);
  task.settle(Outcome::failed, std::move(finding));
}

}  // namespace

void match_originals(std::span<Task> tasks, const Batch& batch) {
  const auto needs_original = [](const Task& task) {
    return task.is_open() && task.is_texture() && task.original == nullptr;
  };
  const auto textures = std::ranges::count_if(tasks, needs_original);
  for (Task& task : tasks) {
    if (needs_original(task)) match_original(task, batch, textures == 1);
  }
  const bool some_have_originals = std::ranges::count_if(tasks, needs_original) < textures;
  for (Task& task : tasks) {
    if (needs_original(task)) deal_with_new_texture(task, batch, some_have_originals);
  }
}

std::optional<TextureInfo> describe_original(const Task& task) {
  std::optional<TextureInfo> info;
  if (task.original == nullptr) return info;
  if (const auto failure = failure_of([&] { info = describe_input(*task.original); }))
    throw failure_in(task.original->file.path, *failure);
  return info;
}

}  // namespace retrotex
