#pragma once

#include "support/properties.hpp"
#include "support/textures.hpp"

// Generators for use inside expect_property().

namespace retrotex::testing {

inline std::uint32_t any_number(std::uint32_t lowest, std::uint32_t highest) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(lowest, highest + 1));
}

/// Any game texture: every kind, format and layout, at odd sizes too, with any number of levels.
inline TextureSpec any_spec() {
  using namespace std::string_literals;
  TextureSpec spec{.kind = *rc::gen::element(Kind::three_df, Kind::dds, Kind::bioware_dds, Kind::tpc)};
  const std::span<const PixelFormat> formats = container_of(spec.kind).formats;
  spec.format = formats[any_number(0, formats.size() - 1)];
  spec.size = {any_number(1, 24), any_number(1, 24)};
  if (spec.kind == Kind::three_df) {
    const std::uint32_t scale = any_number(0, 2);
    spec.size = {1U << (scale + any_number(0, 3)), 1U << (scale + any_number(0, 3))};
  }
  const bool tpc = spec.kind == Kind::tpc;
  if (tpc || spec.kind == Kind::dds)
    spec.layout = static_cast<Layout>(any_number(0, tpc && is_block_format(spec.format) ? 2 : 1));
  if (spec.layout == Layout::cube) spec.size.height = spec.size.width;
  spec.grid = {any_number(1, 3), any_number(1, 6)};
  spec.levels = any_number(1, full_chain_levels(spec.size));
  spec.txi = *rc::gen::element(""s, "decal 1"s, "# note\nenvmaptexture CM_Baremetal\n\0"s);
  spec.alpha_mean = static_cast<float>(any_number(0, 255)) / 255;
  spec.seed = any_number(1, 1000);
  // These have the bytes and the header of a cube.
  RC_PRE(!tpc || spec.layout != Layout::plain || is_block_format(spec.format) ||
         spec.size.height != 6 * spec.size.width);
  return spec;
}

}  // namespace retrotex::testing
