// A picture that the game does not load is a fault only where it was meant to be a texture.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "batch/check_run.hpp"
#include "core/findings/game.hpp"
#include "core/surface_layout.hpp"
#include "games/game_profile.hpp"
#include "inputs/reading.hpp"
#include "inputs/roles.hpp"
#include "inspect/set_rules.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

bool is_source_picture(Kind kind) {
  return !shared_load_rank(fmt::format(".{}", extension_of(kind)), std::nullopt) && is_picture(kind);
}

/// Where the textures lie that a game could load.
struct GamePlaces {
  std::set<std::string_view> folders;
  std::set<std::uint32_t> path_indices;

  void add(std::span<const Input> files) {
    for (const Input& file : files) {
      if (!shared_load_rank(file.file.path, std::nullopt)) continue;
      folders.insert(file.place);
      path_indices.insert(file.path_index);
    }
  }
};

// The size alone makes a TGA interface art, and that is how a screenshot looks too.
bool has_known_use(const CheckedFile& file, const TextureSummary& texture) {
  return !mentions_of(file).empty() || file.txi || (texture.role != Role::surface && texture.kind != Kind::tga);
}

bool is_screenshot(const CheckedFile& file, const TextureSummary& texture, const GamePlaces& places) {
  const Input& input = *file.input;
  if (!is_picture(texture.kind) || has_known_use(file, texture) || !is_on_disk(input.file) || !input.mod) return false;
  const bool was_named = input.mod->data().paths()[input.path_index] == input.file.path;
  if (was_named || is_override_name(fold_case(last_part(input.place)))) return false;
  if (fold_case(input.relative_path).find("screenshot") != std::string::npos) return true;
  const bool lies_apart = places.path_indices.contains(input.path_index) && !places.folders.contains(input.place);
  return is_source_picture(texture.kind) && (lies_apart || !sides_are_powers_of_two(texture.size));
}

// Scripts name these pictures, so nothing that we read shows their use.
bool may_be_nui_picture(const CheckedFile& file, const TextureSummary& texture) {
  if ((texture.kind != Kind::png && texture.kind != Kind::jpeg) || !mentions_of(file).empty()) return false;
  if (texture.role == Role::interface_art) return !is_item_icon_name(file.name);
  return !has_known_use(file, texture) && (!is_on_disk(file.input->file) || !sides_are_powers_of_two(texture.size));
}

void excuse_screenshot(CheckedFile& file, std::string_view game_title) {
  Findings& findings = file.record.findings;
  const std::size_t excused = std::erase_if(findings, [](const Finding& finding) {
    return std::ranges::count(game_finding_types, finding.code, &FindingType::code) > 0;
  });
  if (excused == 0) return;
  Finding note =
      game_finding("ignored-kind", fmt::format("it is taken for a screenshot, which {} will not use", game_title));
  note.severity = Severity::note;
  note.remedy = "if it is a texture, " + note.remedy;
  file.add(std::move(note));
}

}  // namespace

void check_pictures(CheckRun& run) {
  GamePlaces places;
  for (const ModData* mod : run.lookup.mods()) {
    places.add(mod->inputs());
    places.add(mod->unselected());
  }
  const std::optional<Game> game = run.options.game;
  if (game && profile_of(*game).engine == Engine::glide) return;
  for (CheckedFile& file : run.files) {
    // What a file of the wrong kind is called shows what it was meant for.
    if (!file.texture || kind_by_extension(file.record.path) != file.texture->kind) continue;
    file.is_screenshot = is_screenshot(file, *file.texture, places);
    if (file.is_screenshot && game) {
      excuse_screenshot(file, profile_of(*game).title);
    } else if (game == Game::nwnee && may_be_nui_picture(file, *file.texture)) {
      std::erase(file.record.findings, game_finding.code("ignored-kind"));
    }
  }
}

}  // namespace retrotex
