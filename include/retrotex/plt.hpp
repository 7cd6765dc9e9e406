#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "retrotex/format.hpp"
#include "retrotex/image.hpp"

// A PLT's Texture::surface() has two bytes for each texel, the shade and then the layer, and its bottom row first.

namespace retrotex {

/// One of the materials that a texel of a PLT can be made of.
struct PltLayer {
  std::string_view name;
  std::string_view palette;  ///< The game's picture whose rows are this layer's colours.
  bool has_hole;             ///< Whether that palette is clear at `plt_hole_shade`.
  /// Its colour in a layer picture. All are equally far from grey, so no blend of two comes near a third.
  Rgba mark;
  Rgba preview_tint;  ///< Made up, since the palettes are BioWare's art.
};

inline constexpr std::uint8_t plt_hole_shade = 255;

inline constexpr std::array<PltLayer, plt_layer_count> plt_layers{{
    {"skin", "pal_skin01", true, {255, 128, 0, 255}, {255, 200, 165, 255}},
    {"hair", "pal_hair01", false, {128, 0, 0, 255}, {255, 150, 70, 255}},
    {"metal1", "pal_armor01", true, {128, 255, 255, 255}, {230, 240, 255, 255}},
    {"metal2", "pal_armor02", false, {255, 255, 128, 255}, {255, 225, 100, 255}},
    {"cloth1", "pal_cloth01", true, {0, 128, 255, 255}, {110, 160, 255, 255}},
    {"cloth2", "pal_cloth01", true, {0, 0, 128, 255}, {255, 90, 90, 255}},
    {"leather1", "pal_leath01", true, {0, 128, 0, 255}, {255, 180, 115, 255}},
    {"leather2", "pal_leath01", true, {128, 255, 0, 255}, {185, 255, 140, 255}},
    {"tattoo1", "pal_tattoo01", true, {255, 0, 128, 255}, {100, 255, 235, 255}},
    {"tattoo2", "pal_tattoo01", true, {128, 0, 255, 255}, {210, 120, 255, 255}},
}};

/// A number past the last layer counts as the last, as it does in xoreos.
constexpr std::uint8_t plt_layer_of(std::uint8_t stored) {
  return std::min<std::uint8_t>(stored, plt_layer_count - 1);
}

}  // namespace retrotex
