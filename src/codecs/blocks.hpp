#pragma once

#include "codecs/codec.hpp"

// DXT1, DXT3, DXT5, BC4 and BC5 at any size, on the calling thread, under the contract of codec.hpp.

namespace retrotex {

/// How a block's bytes hold its texels. Every kernel switches over this, so a new one cannot pass for an old one.
enum class BlockCoding : std::uint8_t { dxt1, dxt3, dxt5, bc4, bc5 };

/// Throws std::invalid_argument for a format that has none.
BlockCoding block_coding_of(PixelFormat format);

void decode_blocks(const Encoding& encoding, ByteSpan blocks, MutableImageView texels);

/// A block's bytes depend on its own texels alone.
void encode_blocks(const Encoding& encoding, ImageView texels, const EncodeOptions& options, MutableByteSpan blocks);

/// Blocks turn upside down exactly only when no block row would have to be split.
constexpr bool can_flip_blocks(Size size) {
  return size.height % 4 == 0 || size.height < 4;
}

/// Writes `blocks` upside down, losing nothing. Flipping twice gives the same bytes again. Needs can_flip_blocks().
void flip_blocks(PixelFormat format, Size size, ByteSpan blocks, MutableByteSpan flipped);

}  // namespace retrotex
