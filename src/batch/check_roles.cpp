// What NWN asks of a texture because of what it is for.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "batch/check_run.hpp"
#include "core/findings/inspection.hpp"
#include "core/pixel_format.hpp"
#include "games/game_profile.hpp"
#include "games/portraits.hpp"
#include "inputs/roles.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

bool is_used_as(const CheckedFile& file, TextureUse use) {
  return std::ranges::count(mentions_of(file), use, &Mention::use) > 0;
}

void check_tga_exists(CheckedFile& file, const TextureSummary& texture, Game game, NameLookup& lookup) {
  if (texture.kind != Kind::dds && texture.kind != Kind::bioware_dds) return;
  const std::string_view what = what_needs_tga(*file.input, texture.role, game);
  if (what.empty() || lookup.supply_of(file.name).has_tga || lookup.supply_of(file.name).has_plt) return;
  file.add(inspection_finding("needs-tga", fmt::format("it is {}, which {} finds only if there is a TGA of its name",
                                                       what, profile_of(game).title)));
}

// A bump map that a TXI names belongs to the older water and shine effects, not to a material.
void check_map_format(CheckedFile& file, const TextureSummary& texture) {
  if (is_used_as(file, TextureUse::bump_map) || (file.txi && file.txi->is_on("isbumpmap"))) return;
  const PixelFormat format = texture.format;
  const auto unfit = [&](std::string_view use, std::string_view effect) {
    file.add(inspection_finding("unfit-map-format", fmt::format("it is {} in {}, {}", use, name_of(format), effect)));
  };
  if (texture.role == Role::scalar && texture.kind == Kind::tga && format == PixelFormat::grey) {
    file.add(inspection_finding("grey-tga-map", "it is a specular, roughness or height map saved as a grey TGA"));
  } else if (texture.role == Role::normal && (format == PixelFormat::bc4 || format == PixelFormat::grey)) {
    unfit("a normal map", "which has only one of the two channels that it needs");
  } else if (texture.role == Role::normal && (format == PixelFormat::dxt1 || format == PixelFormat::dxt5)) {
    unfit("a normal map", "which makes its lighting blocky where bc5 would not");
  } else if (texture.role == Role::surface && (format == PixelFormat::bc4 || format == PixelFormat::bc5) &&
             is_used_as(file, TextureUse::drawn)) {
    unfit("drawn as a colour map but stored", "which has no blue");
  }
}

void check_canvas(CheckedFile& file, Size size, std::size_t size_index, Game game) {
  const Size canvas = portrait_canvas(size_index);
  const bool may_be_larger = game == Game::nwnee;
  if (size == canvas || (may_be_larger && size.height == 2 * size.width && size.width > canvas.width)) return;
  file.add(inspection_finding("portrait-canvas",
                              fmt::format("it is {}, and a portrait whose name ends in {} needs a canvas of {}{}",
                                          size_text(size), portrait_letters[size_index], size_text(canvas),
                                          may_be_larger ? ", or a larger one of that shape" : "")));
}

void check_portrait_set(CheckedFile& file, const std::string& stem, NameLookup& lookup) {
  std::string letters;
  std::vector<std::string> names;
  for (const char letter : portrait_letters) {
    if (lookup.has_texture(stem + letter)) continue;
    letters += letter;
    names.push_back(stem + letter);
  }
  if (names.empty()) return;
  Finding finding =
      inspection_finding("portrait-incomplete", fmt::format("its set of portraits lacks {}", fmt::join(names, ", ")));
  // Placeables mostly go without the two largest, and those who pick from the portraits folder see them all.
  if (letters == "hl" && fold_case(last_part(file.input->place)) != "portraits") {
    finding.severity = Severity::note;
    finding.message += ", as a placeable's usually does";
  }
  file.add(std::move(finding));
}

}  // namespace

void check_roles(CheckRun& run) {
  std::set<std::string> portrait_stems;
  for (CheckedFile& file : run.files) {
    const std::optional<Game> game = run.game_of(*file.input);
    if (!game || profile_of(*game).engine != Engine::aurora) continue;
    if (!file.texture || file.is_screenshot || file.name.empty() || is_packed_in_install(*file.input)) continue;
    const TextureSummary& texture = *file.texture;
    check_tga_exists(file, texture, *game, run.lookup);
    if (profile_of(*game).has_material_maps) check_map_format(file, texture);

    const std::size_t size_index = portrait_letters.find(file.name.back());
    if (texture.role != Role::portrait || size_index == std::string_view::npos) continue;
    check_canvas(file, texture.size, size_index, *game);
    const auto [stem, is_new] = portrait_stems.insert(file.name.substr(0, file.name.size() - 1));
    if (is_new) check_portrait_set(file, *stem, run.lookup);
  }
}

}  // namespace retrotex
