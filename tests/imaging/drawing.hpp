#pragma once

#include <cstdint>
#include <initializer_list>

#include "retrotex/image.hpp"

namespace retrotex::testing {

/// `texel_at(x, y)` gives each texel.
template <class TexelAt>
Image drawn(Size size, const TexelAt& texel_at) {
  Image picture(size);
  const MutableImageView texels = picture.edit();
  for (std::uint32_t y = 0; y < size.height; ++y) {
    for (std::uint32_t x = 0; x < size.width; ++x) texels.row(y)[x] = texel_at(x, y);
  }
  return picture;
}

inline Rgba grey_texel(std::uint32_t value) {
  const auto byte = static_cast<std::uint8_t>(value);
  return {byte, byte, byte, 255};
}

inline Image greys(Size size, std::initializer_list<std::uint32_t> values) {
  return drawn(size, [&](std::uint32_t x, std::uint32_t y) { return grey_texel(values.begin()[y * size.width + x]); });
}

inline std::span<const Rgba> texels_of(const Image& picture) {
  return {picture.view().first_row, picture.size().area()};
}

}  // namespace retrotex::testing
