#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "retrotex/convert.hpp"

namespace retrotex {

enum class Engine : std::uint8_t { odyssey, aurora, glide };

/// What a game gets for a texture of one role. The default is a surface: compressed, with mips.
struct RolePolicy {
  /// An uncompressed TGA at its own size, unless the game loads the input right as it is.
  bool is_plain_tga = false;
  /// Each texel is data, so no option or original may resize or compress it.
  bool is_exact = false;
  bool pads_to_canvas = false;  ///< A picture of 16:25 is padded below to 1:2.
  bool clamps_edges = false;
  bool holds_normals = false;
  std::optional<PixelFormat> map_format;  ///< In place of DXT, where it can hold the texels.
  std::string_view uncompressed_because;  ///< Empty for a role that is compressed.
};

/// In the order of Role.
using RolePolicies = std::array<RolePolicy, 7>;

/// What a game accepts and prefers. docs/findings.md and docs/roles.md give the evidence.
struct GameProfile {
  Game game;
  std::string_view title;
  Engine engine;
  /// The kinds that it loads. Where one folder holds a name in several, the earlier wins. The first is what we write.
  std::span<const Kind> kinds;
  std::span<const PixelFormat> refused_formats;  ///< Of those that its kinds can hold.
  std::uint32_t max_side;
  RowOrder dds_row_order;  ///< How it takes a standard DDS.
  bool has_material_maps;  ///< Whether `_n`, `_s`, `_r` and `_h` name the maps of a material.
  const RolePolicies* roles;

  const RolePolicy& policy_for(Role role) const { return roles->at(static_cast<std::size_t>(role)); }
  bool loads(Kind kind) const;
  bool takes(Kind kind, PixelFormat format) const;
  /// Where it looks for a file with this extension among the textures of one name in one place: 0 is first. Nothing if
  /// it loads no such texture.
  std::optional<std::size_t> load_rank(std::string_view file_name) const;
};

const GameProfile& profile_of(Game game);

}  // namespace retrotex
