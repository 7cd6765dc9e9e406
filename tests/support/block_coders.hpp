#pragma once

#include "codecs/codec.hpp"

// Whole pictures through our block codecs and through their peers. What calls libsquish must link it.

namespace retrotex::testing {

inline constexpr std::array block_formats{PixelFormat::dxt1, PixelFormat::dxt3, PixelFormat::dxt5, PixelFormat::bc4,
                                          PixelFormat::bc5};
inline constexpr std::array qualities{Quality::fast, Quality::normal, Quality::best};

/// DXT1 as standard DDS and libsquish read it.
Encoding dxt1_with_holes();

Bytes our_blocks(const Encoding& encoding, ImageView picture, const EncodeOptions& options = {});
Image our_texels(const Encoding& encoding, ByteSpan blocks, Size size);

/// Cluster fit with uniform weights. In DXT1, alpha below 128 makes a hole; BC4 takes red.
Bytes squish_blocks(PixelFormat format, const Image& picture);
/// DXT1, DXT3 or DXT5.
void squish_decode(PixelFormat format, ByteSpan blocks, MutableImageView texels);

/// At its highest quality. DXT1 or DXT5, with sides that are multiples of four.
Bytes stb_blocks(PixelFormat format, const Image& picture);

Image made_opaque(Image picture);

/// How many 4x4 blocks of two pictures of one size are not the same.
std::size_t differing_blocks(ImageView first, ImageView second);

}  // namespace retrotex::testing
