#pragma once

#include <cstdint>

#include "retrotex/image.hpp"

// Generated pictures. The same arguments give the same texels on every machine.

namespace retrotex::testing {

inline constexpr Rgba red{255, 0, 0, 255};
inline constexpr Rgba blue{0, 0, 255, 255};

enum class Alpha : std::uint8_t { opaque, varied, holes };

/// Gradients, grain and hard edges at several scales, like a game texture.
Image natural_picture(Size size, std::uint32_t seed = 1, Alpha alpha = Alpha::opaque);

/// Every byte is random.
Image noise_picture(Size size, std::uint32_t seed = 1);

Bytes random_bytes(std::size_t size_bytes, std::uint32_t seed = 1);

/// Red in the top half and blue in the bottom half.
Image red_over_blue(Size size);

}  // namespace retrotex::testing
