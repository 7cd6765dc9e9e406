// Which inputs a batch has anything to do with.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "batch/planning.hpp"
#include "core/findings/batch.hpp"
#include "core/text.hpp"
#include "inputs/places.hpp"
#include "inputs/reading.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

constexpr std::size_t most_extensions_named = 8;

bool is_copied(const Input& input, const BatchOptions& options, const Target& target) {
  if (target.takes_one_texture()) return false;
  return options.all || (target.type == Target::Type::archive && input.type != InputType::other);
}

bool may_be_3df(const Input& input) {
  bool found = kind_by_extension(input.file.path).value_or(Kind::three_df) == Kind::three_df;
  if (!found) failure_of([&] { found = kind_of(input) == Kind::three_df; });
  return found;
}

Task no_textures_warning(std::span<const Input> inputs) {
  std::set<std::string> extensions;
  for (const Input& input : inputs) {
    const std::string extension = lower_extension(input.file.path);
    if (input.type != InputType::place && !extension.empty()) extensions.insert("." + extension);
  }
  std::vector<std::string> named(extensions.begin(), extensions.end());
  if (named.size() > most_extensions_named) {
    named.resize(most_extensions_named + 1);
    named.back() = fmt::format("and {} more", extensions.size() - most_extensions_named);
  }
  const std::string message = named.empty() ? "there is no texture here"
                                            : fmt::format("there is no texture here, only {}", fmt::join(named, ", "));
  const std::string path = inputs.empty() ? "" : inputs.front().place;
  Task task{.revised_input = std::make_unique<Input>(place_input(path, {})),
            .outcome = Outcome::passed_over,
            .findings = {batch_finding("no-textures", message)}};
  task.input = task.revised_input.get();
  return task;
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
  if (options.repairs.swap_aspect && count_if(may_be_3df) == 0) throw UsageError("--swap-aspect needs a 3DF as input");
  if (!options.move_originals.empty() && count_if([](const Input& input) { return is_on_disk(input.file); }) == 0) {
    throw UsageError("--move-originals moves files, not archive members or standard input");
  }
}

}  // namespace

std::vector<Task> select_tasks(std::span<const Input> inputs, const BatchOptions& options, const Target& target,
                               const OriginalIndex* originals) {
  std::vector<Task> tasks;
  tasks.reserve(inputs.size() + 1);
  for (const Input& input : inputs) {
    const bool is_place = input.type == InputType::place;
    const bool has_original = input.may_be_screenshot && originals != nullptr && originals->find(input.relative_path);
    if (input.type != InputType::texture && !is_place && !has_original && !is_copied(input, options, target)) continue;
    Task& task = tasks.emplace_back(Task{.input = &input, .findings = input.findings});
    if (has_original) task.revise_input().type = InputType::texture;
    if (is_place) task.outcome = Outcome::passed_over;
    if (first_error(input.findings) != nullptr) task.outcome = Outcome::failed;
  }
  if (!options.prefer.empty()) apply_preferences(tasks, options, target);
  require_options_apply(tasks, options, target);
  // Whoever packs a single file knows that it is no texture.
  const auto needs_no_warning = [&](const Task& task) { return task.is_texture() || !task.is_open(); };
  if (std::ranges::none_of(tasks, needs_no_warning) && (inputs.size() != 1 || tasks.size() != 1))
    tasks.push_back(no_textures_warning(inputs));
  return tasks;
}

}  // namespace retrotex
