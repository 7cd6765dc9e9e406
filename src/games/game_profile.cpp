#include "games/game_profile.hpp"

#include <algorithm>
#include <array>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace retrotex {
namespace {

constexpr std::array kotor_kinds{Kind::tpc, Kind::bioware_dds, Kind::tga};
constexpr std::array nwn_kinds{Kind::bioware_dds, Kind::plt, Kind::tga};
constexpr std::array nwnee_kinds{Kind::dds, Kind::bioware_dds, Kind::plt, Kind::tga};
constexpr std::array glide_kinds{Kind::three_df};

constexpr std::array not_in_nwnee{PixelFormat::dxt3, PixelFormat::masked};
constexpr std::array not_before_voodoo4{PixelFormat::argb8888};

constexpr auto top_first = RowOrder::top_first;

constexpr std::array<GameProfile, 6> profiles{{
    {Game::kotor, "KOTOR", Engine::odyssey, kotor_kinds, {}, largest_side_texels, top_first, false},
    {Game::kotor2, "KOTOR 2", Engine::odyssey, kotor_kinds, {}, largest_side_texels, top_first, false},
    {Game::nwn, "Neverwinter Nights", Engine::aurora, nwn_kinds, {}, largest_side_texels, top_first, false},
    {Game::nwnee, "NWN:EE", Engine::aurora, nwnee_kinds, not_in_nwnee, largest_side_texels, RowOrder::bottom_first,
     true},
    {Game::voodoo, "a Voodoo 1 to 3", Engine::glide, glide_kinds, not_before_voodoo4, 256, top_first, false},
    {Game::voodoo5, "a Voodoo 4 or 5", Engine::glide, glide_kinds, {}, 2048, top_first, false},
}};

}  // namespace

bool GameProfile::loads(Kind kind) const {
  return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

bool GameProfile::takes(PixelFormat format) const {
  return std::find(refused_formats.begin(), refused_formats.end(), format) == refused_formats.end();
}

std::optional<std::size_t> GameProfile::load_rank(std::string_view file_name) const {
  const auto found = std::ranges::find(kinds, lower_extension(file_name), extension_of);
  return found == kinds.end() ? std::nullopt : std::optional<std::size_t>(found - kinds.begin());
}

const GameProfile& profile_of(Game game) {
  return profiles.at(static_cast<std::size_t>(game));
}

}  // namespace retrotex
