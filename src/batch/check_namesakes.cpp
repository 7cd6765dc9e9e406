// Textures of one name, of which a game loads one.

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

#include "batch/check_run.hpp"
#include "core/text.hpp"
#include "games/game_profile.hpp"
#include "games/txi_rules.hpp"
#include "inputs/namesakes.hpp"
#include "inputs/roles.hpp"
#include "inspect/set_rules.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

// A file that was named by itself, or by --match, can still lose to one beside it.
void add_unselected(CheckRun& run, Files& group) {
  const CheckedFile& first = *group.front();
  if (!first.input->mod) return;
  std::set<std::string_view> paths;
  for (const CheckedFile* file : group) paths.insert(file->record.path);
  for (const Input* other : first.input->mod->data().files_named(first.name)) {
    if (other->type != InputType::texture || paths.contains(other->file.path)) continue;
    if (!shared_load_rank(other->file.path, run.game_of(*other))) continue;
    group.push_back(&run.files.emplace_back(CheckedFile{other, first.name, {other->file.path}, false}));
  }
}

Rival rival_of(const CheckedFile& file, const CheckedFile& other) {
  const std::string_view path = file.record.path;
  Rival rival{folder_of(path) == folder_of(other.record.path) ? last_part(path) : path};
  if (file.texture) rival.size = file.texture->size;
  if (!file.is_selected) failure_of([&] { rival.size = describe_input(*file.input).size; });
  return rival;
}

/// Names a value of `--prefer` that settles the clash among these, if --fix could.
std::string remedy_among(const Files& files, std::optional<Game> game) {
  std::vector<const Input*> inputs;
  for (const CheckedFile* file : files) {
    if (shared_load_rank(file->record.path, game)) inputs.push_back(file->input);
  }
  if (inputs.empty() || !std::ranges::all_of(files, &CheckedFile::is_selected)) return {};
  return fmt::format("keep one of them, as `--fix --prefer {}` does", preference_that_settles(inputs, game));
}

void report(CheckedFile& file, const CheckedFile& rival, Finding finding, const std::string& remedy,
            std::optional<Game> game) {
  if (is_needed_tga(file, rival, game) || is_needed_tga(rival, file, game)) {
    finding.remedy = "keep both, since this sort of art needs its TGA";
  } else if (finding.severity == Severity::note) {
    const std::string kind = lower_extension(rival.record.path);
    finding.remedy = shared_load_rank(rival.record.path, game)
                         ? fmt::format("that is usual, but `--fix --prefer {}` keeps only one", kind)
                         : "";
  } else if (!remedy.empty()) {
    finding.remedy = remedy;
  }
  file.rival = &rival;
  file.add(std::move(finding));
}

// Gives the one that the game loads.
CheckedFile* check_scope(const Files& files, std::optional<Game> game) {
  CheckedFile* const winner = *std::ranges::min_element(files, {}, [&](const CheckedFile* file) {
    return shared_load_rank(file->record.path, game).value_or(std::numeric_limits<std::size_t>::max());
  });
  std::string remedy;
  bool has_remedy = false;
  for (CheckedFile* file : files) {
    if (file == winner || !file->is_selected) continue;
    Finding finding = clash_finding(rival_of(*file, *winner), rival_of(*winner, *file), game);
    if (finding.severity != Severity::note && !std::exchange(has_remedy, true)) remedy = remedy_among(files, game);
    report(*file, *winner, std::move(finding), remedy, game);
  }
  return winner;
}

// Replacing an install's textures is what a mod is for.
void check_across_inputs(Files winners, std::optional<Game> game) {
  std::erase_if(winners, [](const CheckedFile* file) { return file->input->install || !file->is_selected; });
  std::ranges::stable_sort(winners, {}, [](const CheckedFile* file) { return file->input->path_index; });
  if (winners.empty() || winners.front()->input->path_index == winners.back()->input->path_index) return;
  const CheckedFile& first = *winners.front();
  const std::string remedy = remedy_among(winners, game);
  for (CheckedFile* file : winners) {
    if (file->input->path_index == first.input->path_index) continue;
    report(*file, first, rival_mods_finding(rival_of(*file, first), rival_of(first, *file), game), remedy, game);
  }
}

}  // namespace

std::vector<Files> split_by_scope(const Files& files) {
  std::vector<Files> scopes;
  std::map<std::tuple<const Mod*, std::uint32_t, std::string_view>, std::size_t> positions;
  for (CheckedFile* file : files) {
    const Input& input = *file->input;
    const std::string_view place = input.mod ? std::string_view() : input.place;
    const auto [position, is_new] = positions.try_emplace({input.mod.get(), input.scope, place}, scopes.size());
    if (is_new) scopes.emplace_back();
    scopes[position->second].push_back(file);
  }
  return scopes;
}

bool is_needed_tga(const CheckedFile& file, const CheckedFile& winner, std::optional<Game> game) {
  const std::string other = lower_extension(winner.record.path);
  if (!file.texture || lower_extension(file.record.path) != "tga" || (other != "dds" && other != "plt")) return false;
  if (other == "dds" && file.txi && !what_rules_out_dds(*file.txi).empty()) return true;
  // Its size alone can make a TGA pass for an icon, but not when it is a small copy of a surface.
  const bool is_small_copy =
      winner.texture && !needs_tga(winner.texture->role) && winner.texture->size.area() > file.texture->size.area();
  return needs_tga(file.texture->role) && !is_small_copy && (!game || profile_of(*game).engine == Engine::aurora);
}

void check_namesakes(CheckRun& run) {
  for (CheckedFile& file : run.files) {
    if (file.record.type == InputType::texture && !file.is_screenshot) run.namesakes[file.name].push_back(&file);
  }
  for (auto& [name, group] : run.namesakes) {
    add_unselected(run, group);
    if (group.size() < 2) continue;
    // Overlapping inputs and links lead to one file twice, and it must not lose to itself.
    std::set<std::string> seen;
    std::erase_if(group, [&](const CheckedFile* file) { return !seen.insert(real_path_of(file->input->file)).second; });
  }
  std::erase_if(run.namesakes, [](const auto& entry) { return entry.second.size() < 2; });
  for (const auto& [name, group] : run.namesakes) {
    Files winners;
    for (const Files& scope : split_by_scope(group)) {
      winners.push_back(check_scope(scope, run.game_of(*scope.front()->input)));
    }
    check_across_inputs(std::move(winners), run.options.game);
  }
}

}  // namespace retrotex
