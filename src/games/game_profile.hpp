#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "retrotex/convert.hpp"

namespace retrotex {

enum class Engine : std::uint8_t { odyssey, aurora, glide };

/// What a game accepts and prefers. docs/games.md gives the evidence.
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

  bool loads(Kind kind) const;
  bool takes(PixelFormat format) const;
  /// Where it looks for a file with this extension among the textures of one name in one place: 0 is first. Nothing if
  /// it loads no such texture.
  std::optional<std::size_t> load_rank(std::string_view file_name) const;
};

const GameProfile& profile_of(Game game);

}  // namespace retrotex
