#pragma once

#include "core/buffer.hpp"
#include "core/pixel_format.hpp"

// Texels of one to four bytes with any bit fields, on the calling thread, under the contract of codec.hpp.

namespace retrotex {

/// Red, green and blue in hundredths, as 3dfx's own converter weighs them.
inline constexpr std::array<std::uint16_t, 3> brightness_percent{30, 59, 11};

constexpr std::uint8_t brightness(Rgba texel) {
  const auto [red, green, blue] = brightness_percent;
  return static_cast<std::uint8_t>((red * texel.red + green * texel.green + blue * texel.blue + 50) / 100);
}

/// Whether one field holds the brightness for all three colours. In `a8` that field holds the alpha instead.
constexpr bool stores_brightness(const PackedLayout& layout) {
  return layout.red == layout.green && layout.red == layout.blue && layout.red != layout.alpha && layout.red.bits > 0;
}

/// A field narrower than 8 bits repeats its bits from the top; a wider one gives its top 8.
void decode_packed(const PackedLayout& layout, ByteSpan packed, MutableImageView texels);

/// Each field takes the code that decodes nearest to its channel. Bits outside every field are 0.
void encode_packed(const PackedLayout& layout, ImageView texels, MutableByteSpan packed);

}  // namespace retrotex
