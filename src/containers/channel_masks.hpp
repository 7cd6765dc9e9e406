#pragma once

#include <array>
#include <cstdint>

#include "core/pixel_format.hpp"

// How DDS and BMP say which bits of a texel belong to each channel.

namespace retrotex {

/// Red, green, blue, alpha.
using ChannelMasks = std::array<std::uint32_t, 4>;

/// `texel_bits` is 8, 16, 24 or 32. Throws Error if the masks, which the header holds at `offset`, make no sense.
Encoding masked_encoding(std::uint32_t texel_bits, const ChannelMasks& masks, std::uint64_t offset);

std::uint32_t mask_of(BitField field);

bool is_grey(const PackedLayout& layout);

}  // namespace retrotex
