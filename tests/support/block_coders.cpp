#include "support/block_coders.hpp"

#include <squish.h>

#include <algorithm>
#include <cstring>

#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>

#include "codecs/blocks.hpp"
#include "core/surface_layout.hpp"

namespace retrotex::testing {
namespace {

int squish_flags(PixelFormat format) {
  switch (format) {
    case PixelFormat::dxt1:
      return squish::kDxt1;
    case PixelFormat::dxt3:
      return squish::kDxt3;
    case PixelFormat::dxt5:
      return squish::kDxt5;
    case PixelFormat::bc4:
      return squish::kBc4;
    default:
      return squish::kBc5;
  }
}

}  // namespace

Encoding dxt1_with_holes() {
  return {.format = PixelFormat::dxt1, .selector3 = Dxt1Selector3::transparent};
}

Bytes our_blocks(const Encoding& encoding, ImageView picture, const EncodeOptions& options) {
  Buffer blocks(surface_bytes(encoding, picture.size));
  encode_blocks(encoding, picture, options, blocks.span());
  return std::move(blocks).finish();
}

Image our_texels(const Encoding& encoding, ByteSpan blocks, Size size) {
  Image picture(size);
  decode_blocks(encoding, blocks, picture.edit());
  return picture;
}

Bytes squish_blocks(PixelFormat format, const Image& picture) {
  const Size size = picture.size();
  Buffer blocks(surface_bytes(Encoding::of(format), size));
  squish::CompressImage(picture.bytes().data(), static_cast<int>(size.width), static_cast<int>(size.height),
                        blocks.data(), squish_flags(format) | squish::kColourClusterFit);
  return std::move(blocks).finish();
}

void squish_decode(PixelFormat format, ByteSpan blocks, MutableImageView texels) {
  squish::DecompressImage(&texels.first_row->red, static_cast<int>(texels.size.width),
                          static_cast<int>(texels.size.height), static_cast<int>(texels.stride_texels * sizeof(Rgba)),
                          blocks.data(), squish_flags(format));
}

Bytes stb_blocks(PixelFormat format, const Image& picture) {
  const ImageView texels = picture.view();
  const std::size_t block_bytes = format_info(format).unit_bytes;
  Buffer blocks(surface_bytes(Encoding::of(format), texels.size));
  std::uint8_t* next = blocks.data();
  for (std::uint32_t top = 0; top < texels.size.height; top += 4) {
    for (std::uint32_t left = 0; left < texels.size.width; left += 4, next += block_bytes) {
      alignas(16) std::array<std::uint8_t, 64> block;
      for (std::uint32_t y = 0; y < 4; ++y) std::memcpy(&block[16 * y], texels.row(top + y) + left, 16);
      stb_compress_dxt_block(next, block.data(), format == PixelFormat::dxt5, STB_DXT_HIGHQUAL);
    }
  }
  return std::move(blocks).finish();
}

Image made_opaque(Image picture) {
  for (Rgba& texel : std::span(picture.edit().first_row, picture.size().area())) texel.alpha = 255;
  return picture;
}

std::size_t differing_blocks(ImageView first, ImageView second) {
  std::size_t count = 0;
  for (std::uint32_t top = 0; top < first.size.height; top += 4) {
    for (std::uint32_t left = 0; left < first.size.width; left += 4) {
      const std::uint32_t width = std::min(4U, first.size.width - left);
      bool same = true;
      for (std::uint32_t y = top; y < std::min(top + 4, first.size.height); ++y) {
        same = same && std::equal(first.row(y) + left, first.row(y) + left + width, second.row(y) + left);
      }
      count += same ? 0 : 1;
    }
  }
  return count;
}

}  // namespace retrotex::testing
