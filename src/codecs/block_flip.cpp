#include <algorithm>
#include <bit>
#include <cstring>

#include "codecs/blocks.hpp"
#include "core/surface_layout.hpp"

namespace retrotex {
namespace {

static_assert(std::endian::native == std::endian::little);

// Eight bytes of a block end with four rows of selectors, each of this many bits.
constexpr int colour_row_bits = 8;
constexpr int ramp_row_bits = 12;
constexpr int nibble_row_bits = 16;

template <int row_bits>
constexpr std::uint64_t swap_rows(std::uint64_t half, int upper, int lower) {
  const int upper_shift = 64 - (4 - upper) * row_bits;
  const int lower_shift = 64 - (4 - lower) * row_bits;
  const std::uint64_t difference = (half >> upper_shift ^ half >> lower_shift) & ((1U << row_bits) - 1);
  return half ^ difference << upper_shift ^ difference << lower_shift;
}

// Flips the next eight bytes and moves on.
template <int row_bits>
void flip_half(const std::uint8_t*& from, std::uint8_t*& to, int used_rows) {
  std::uint64_t half = 0;
  std::memcpy(&half, from, sizeof half);
  half = used_rows == 4 ? swap_rows<row_bits>(swap_rows<row_bits>(half, 0, 3), 1, 2)
                        : swap_rows<row_bits>(half, 0, used_rows - 1);
  std::memcpy(to, &half, sizeof half);
  from += sizeof half;
  to += sizeof half;
}

// A block has one half for each of `row_bits`.
template <int... row_bits>
void flip_halves(Size size, ByteSpan blocks, MutableByteSpan flipped) {
  const Size size_blocks = size_in_blocks(size);
  const std::size_t row_bytes = size_blocks.width * sizeof...(row_bits) * 8;
  const auto used_rows = static_cast<int>(std::min(size.height, 4U));
  std::uint8_t* to = flipped.data();
  for (std::uint32_t row = size_blocks.height; row-- > 0;) {
    const std::uint8_t* from = blocks.data() + row * row_bytes;
    for (std::uint32_t column = 0; column < size_blocks.width; ++column)
      (flip_half<row_bits>(from, to, used_rows), ...);
  }
}

}  // namespace

void flip_blocks(PixelFormat format, Size size, ByteSpan blocks, MutableByteSpan flipped) {
  switch (block_coding_of(format)) {
    case BlockCoding::dxt1:
      return flip_halves<colour_row_bits>(size, blocks, flipped);
    case BlockCoding::dxt3:
      return flip_halves<nibble_row_bits, colour_row_bits>(size, blocks, flipped);
    case BlockCoding::dxt5:
      return flip_halves<ramp_row_bits, colour_row_bits>(size, blocks, flipped);
    case BlockCoding::bc4:
      return flip_halves<ramp_row_bits>(size, blocks, flipped);
    case BlockCoding::bc5:
      return flip_halves<ramp_row_bits, ramp_row_bits>(size, blocks, flipped);
  }
}

}  // namespace retrotex
