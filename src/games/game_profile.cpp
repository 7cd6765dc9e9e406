#include "games/game_profile.hpp"

#include <algorithm>
#include <array>

#include "core/limits.hpp"
#include "core/pixel_format.hpp"
#include "core/text.hpp"

namespace retrotex {
namespace {

constexpr std::array kotor_kinds{Kind::tpc, Kind::bioware_dds, Kind::tga};
constexpr std::array nwn_kinds{Kind::bioware_dds, Kind::plt, Kind::tga};
constexpr std::array nwnee_kinds{Kind::dds, Kind::bioware_dds, Kind::plt, Kind::tga};
constexpr std::array glide_kinds{Kind::three_df};

constexpr std::array not_in_nwnee{PixelFormat::dxt3, PixelFormat::masked, PixelFormat::p8,
                                  PixelFormat::dxt2, PixelFormat::dxt4,   PixelFormat::bc7};
constexpr std::array not_before_voodoo4{PixelFormat::argb8888};

constexpr auto top_first = RowOrder::top_first;

constexpr RolePolicy surface;
constexpr RolePolicy lightmap{.clamps_edges = true};
constexpr RolePolicy interface_art{.is_plain_tga = true, .clamps_edges = true, .uncompressed_because = "interface art"};
constexpr RolePolicy palette{.is_plain_tga = true, .is_exact = true, .uncompressed_because = "palette"};

constexpr RolePolicy kotor_normals{
    .holds_normals = true, .map_format = PixelFormat::rgba, .uncompressed_because = "normal map"};
constexpr RolePolicy nwn_normals{.holds_normals = true};
constexpr RolePolicy nwnee_normals{.holds_normals = true, .map_format = PixelFormat::bc5};
constexpr RolePolicy nwnee_scalar{.map_format = PixelFormat::bc4};

constexpr RolePolicy kotor_portrait{.is_plain_tga = true, .clamps_edges = true, .uncompressed_because = "portrait"};
constexpr RolePolicy nwn_portrait{
    .is_plain_tga = true, .pads_to_canvas = true, .clamps_edges = true, .uncompressed_because = "portrait"};

constexpr RolePolicies kotor_roles{surface, kotor_normals, surface, lightmap, interface_art, kotor_portrait, palette};
constexpr RolePolicies nwn_roles{surface, nwn_normals, surface, lightmap, interface_art, nwn_portrait, palette};
constexpr RolePolicies nwnee_roles{surface,       nwnee_normals, nwnee_scalar, lightmap,
                                   interface_art, nwn_portrait,  palette};
constexpr RolePolicies glide_roles{};

constexpr std::array<GameProfile, 6> profiles{{
    {Game::kotor, "KOTOR", Engine::odyssey, kotor_kinds, {}, largest_side_texels, top_first, false, &kotor_roles},
    {Game::kotor2, "KOTOR 2", Engine::odyssey, kotor_kinds, {}, largest_side_texels, top_first, false, &kotor_roles},
    {Game::nwn, "Neverwinter Nights", Engine::aurora, nwn_kinds, {}, largest_side_texels, top_first, false, &nwn_roles},
    {Game::nwnee, "NWN:EE", Engine::aurora, nwnee_kinds, not_in_nwnee, largest_side_texels, RowOrder::bottom_first,
     true, &nwnee_roles},
    {Game::voodoo, "a Voodoo 1 to 3", Engine::glide, glide_kinds, not_before_voodoo4, 256, top_first, false,
     &glide_roles},
    {Game::voodoo5, "a Voodoo 4 or 5", Engine::glide, glide_kinds, {}, 2048, top_first, false, &glide_roles},
}};

}  // namespace

bool GameProfile::loads(Kind kind) const {
  return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

bool GameProfile::takes(Kind kind, PixelFormat format) const {
  // NWN:EE is only known to take compressed DDS files, and no game is known to apply a TGA's palette.
  if (kind == Kind::dds && !is_block_format(format)) return false;
  if (kind == Kind::tga && format == PixelFormat::p8) return false;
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
