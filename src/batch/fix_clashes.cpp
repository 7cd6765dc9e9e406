// Plans which textures of one name to move away, and what becomes of their TXIs.

#include <fmt/format.h>

#include <algorithm>

#include "batch/fix_plan.hpp"
#include "inputs/companions.hpp"
#include "inputs/namesakes.hpp"
#include "inputs/reading.hpp"
#include "inspect/set_rules.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

/// Each file that is to go, with the one that it lost to.
using Losers = std::map<const CheckedFile*, const CheckedFile*>;

// Null where the preferences leave a tie, or choose a file that could not stand for the others.
CheckedFile* preferred(Files& files, std::span<const Preference> prefer, std::optional<Game> game) {
  const auto choose = [&]() -> CheckedFile* {
    std::vector<const Input*> inputs;
    for (const CheckedFile* file : files) inputs.push_back(file->input);
    const auto found = std::ranges::find(files, preferred_among(inputs, prefer, game), &CheckedFile::input);
    return found == files.end() ? nullptr : *found;
  };
  const auto is_source = [&](const CheckedFile* file) { return !shared_load_rank(file->record.path, game); };
  CheckedFile* winner = choose();
  // Where the artist's own picture is the one preferred, it stays, and so must one file that the game loads.
  if (winner != nullptr && is_source(winner)) {
    std::erase_if(files, is_source);
    winner = choose();
  }
  return winner != nullptr && winner->texture ? winner : nullptr;
}

// Other things may use what lies in a linked folder.
bool may_lose(FixPlan& plan, const CheckedFile& file, const CheckedFile& winner) {
  return !is_needed_tga(file, winner, plan.run.game_of(*file.input)) && !file.input->lies_in_linked_folder &&
         plan.can_change(file.input->file);
}

void find_losers_across_inputs(FixPlan& plan, Files files, Losers& losers) {
  std::erase_if(files, [](const CheckedFile* file) { return !file->is_selected || file->input->install; });
  const CheckedFile* winner = preferred(files, plan.run.options.prefer, plan.run.options.game);
  if (winner == nullptr) return;
  for (const CheckedFile* file : files) {
    const bool is_rival =
        file->input->path_index != winner->input->path_index && file->input->scope != winner->input->scope;
    if (is_rival && may_lose(plan, *file, *winner)) losers[file] = winner;
  }
}

void find_losers_in_scope(FixPlan& plan, Files files, Losers& losers) {
  std::erase_if(files, [&](const CheckedFile* file) { return losers.contains(file); });
  if (files.size() < 2 || !std::ranges::all_of(files, &CheckedFile::is_selected)) return;
  const CheckedFile* winner = preferred(files, plan.run.options.prefer, plan.run.game_of(*files.front()->input));
  if (winner == nullptr) return;
  for (const CheckedFile* file : files) {
    if (file != winner && may_lose(plan, *file, *winner)) losers[file] = winner;
  }
}

// With no loose TXI, KOTOR has been giving the winner the settings inside the TPC beside it. False if they cannot be
// kept.
bool hand_down_txi(FixPlan& plan, const Input& loser, const Input& winner, Mending& mending) {
  if (loser.scope != winner.scope || !embeds_txi(loser.file) || winner.txi || embeds_txi(winner.file)) return true;
  std::optional<Txi> txi;
  if (failure_of([&] { txi = settings_in(loser.file); })) return false;
  if (!txi) return true;
  const InputFile home{sidecar_of(winner.file.path), winner.file.archive};
  if (!plan.can_change(winner.file) || !plan.claim(home)) return false;
  mending.changes.push_back(writing_txi(home, winner.relative_path, txi->for_game(), true));
  mending.text += fmt::format(", and keep its settings in {}", last_part(home.path));
  return true;
}

void plan_move(FixPlan& plan, CheckedFile& file, const CheckedFile& winner, const std::set<std::string>& txis_in_use) {
  const Input& input = *file.input;
  Mending mending{.stage = Stage::clash, .text = "move it away in favour of " + winner.record.path};
  if (!hand_down_txi(plan, input, *winner.input, mending)) return;
  mending.changes.push_back({input.file, input.relative_path});
  // Left behind, its TXI would apply to the texture that wins.
  if (input.txi && input.txi->archive == input.file.archive && !plan.is_removed(*input.txi) &&
      !txis_in_use.contains(real_path_of(*input.txi))) {
    mending.changes.push_back({*input.txi, relative_path_of(*input.txi, file)});
    mending.text += fmt::format(", and {} with it", last_part(input.txi->path));
  }
  for (Finding& finding : file.record.findings) finding.fixable = finding.severity != Severity::note;
  mark_fixable(file, Mend::move_losers);
  plan.add(file, std::move(mending));
}

}  // namespace

void plan_clashes(FixPlan& plan, const Files& namesakes) {
  const std::vector<Files> scopes = split_by_scope(namesakes);
  Losers losers;
  if (scopes.size() > 1) find_losers_across_inputs(plan, namesakes, losers);
  for (const Files& scope : scopes) find_losers_in_scope(plan, scope, losers);

  std::set<std::string> txis_in_use;
  for (const CheckedFile* file : namesakes) {
    if (!losers.contains(file) && file->input->txi) txis_in_use.insert(real_path_of(*file->input->txi));
  }
  for (CheckedFile* file : namesakes) {
    if (const auto lost = losers.find(file); lost != losers.end()) plan_move(plan, *file, *lost->second, txis_in_use);
  }
  // A file that had to stay still clashes with whichever took its rival's place.
  for (CheckedFile* file : namesakes) {
    const auto lost = losers.find(file->rival);
    if (lost != losers.end() && lost->second == file && plan.is_removed(file->rival->input->file)) {
      mark_fixable(*file, Mend::move_losers);
    }
  }
}

}  // namespace retrotex
