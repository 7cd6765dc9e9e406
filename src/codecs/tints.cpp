#include "codecs/tints.hpp"

namespace retrotex {
namespace {

// A tint's strongest channel is 255, and so shows the shade itself. The others start a little above black, by an amount
// that tells the layers apart where they are dark.
constexpr Tints make_preview_tints() {
  constexpr unsigned floor_per_tint = 7;
  Tints tints{};
  for (std::size_t layer = 0; layer < plt_layer_count; ++layer) {
    const PltLayer& facts = plt_layers[layer];
    for (unsigned shade = 0; shade < 256; ++shade) {
      const auto shaded = [&](unsigned tint) {
        const unsigned floor = tint == 255 ? 0 : tint / floor_per_tint;
        return static_cast<std::uint8_t>(floor + (tint - floor) * shade / 255);
      };
      const bool is_hole = facts.has_hole && shade == plt_hole_shade;
      tints[layer][shade] = {shaded(facts.preview_tint.red), shaded(facts.preview_tint.green),
                             shaded(facts.preview_tint.blue), static_cast<std::uint8_t>(is_hole ? 0 : 255)};
    }
  }
  return tints;
}

}  // namespace

const Tints& preview_tints() {
  static const Tints tints = make_preview_tints();
  return tints;
}

void decode_tinted(const Tints& tints, ByteSpan surface, MutableImageView texels) {
  const std::uint8_t* stored = surface.data();
  for (std::uint32_t y = 0; y < texels.size.height; ++y) {
    Rgba* const row = texels.row(y);
    for (std::uint32_t x = 0; x < texels.size.width; ++x, stored += 2)
      row[x] = tints[plt_layer_of(stored[1])][stored[0]];
  }
}

}  // namespace retrotex
