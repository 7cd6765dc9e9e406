#pragma once

#include "codecs/codec.hpp"

// Palette and NCC texels, on the calling thread, under the contract of codec.hpp. A texel is an index into
// encoding.table, after a byte of alpha if the format has any.

namespace retrotex {

void decode_indexed(const Encoding& encoding, ByteSpan indexed, MutableImageView texels);

/// Each texel takes the first of the entries that are nearest to it.
void encode_indexed(const Encoding& encoding, ImageView texels, MutableByteSpan indexed);

}  // namespace retrotex
