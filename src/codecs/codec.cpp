#include "codecs/codec.hpp"

#include <algorithm>
#include <stdexcept>

#include "codecs/bc7.hpp"
#include "codecs/blocks.hpp"
#include "codecs/dither.hpp"
#include "codecs/indexed.hpp"
#include "codecs/packed.hpp"
#include "codecs/tints.hpp"
#include "core/bands.hpp"
#include "core/surface_layout.hpp"

namespace retrotex {
namespace {

// A band must take longer than waking a thread does, so work that only moves bits gets larger bands than a search.
constexpr std::size_t moving_band_texels = 1 << 18;
constexpr std::size_t searching_band_texels = 1 << 16;

void require_match(const Encoding& encoding, std::size_t size_bytes, Size size) {
  if (size_bytes != surface_bytes(encoding, size))
    throw std::invalid_argument("a surface's length must match its size");
  if (needs_table(encoding.format) && !encoding.table) throw std::invalid_argument("this format needs a colour table");
}

void decode_premultiplied(PixelFormat format, ByteSpan blocks, MutableImageView texels) {
  decode_blocks(Encoding::of(format == PixelFormat::dxt2 ? PixelFormat::dxt3 : PixelFormat::dxt5), blocks, texels);
  for (std::uint32_t y = 0; y < texels.size.height; ++y) {
    for (Rgba& texel : std::span(texels.row(y), texels.size.width)) {
      if (texel.alpha == 0 || texel.alpha == 255) continue;
      for (std::uint8_t* channel : {&texel.red, &texel.green, &texel.blue}) {
        *channel = static_cast<std::uint8_t>(std::min(255, (*channel * 255 + texel.alpha / 2) / texel.alpha));
      }
    }
  }
}

}  // namespace

void decode_surface(const Encoding& encoding, ByteSpan surface, MutableImageView texels, const Executor& executor) {
  require_match(encoding, surface.size(), texels.size);
  for_each_band(executor, texels.size, moving_band_texels, [&](std::uint32_t first_row, std::uint32_t rows) {
    const ByteSpan bytes = surface_rows(encoding, surface, texels.size.width, first_row, rows);
    const MutableImageView band = texels.rows(first_row, rows);
    if (encoding.format == PixelFormat::bc7) {
      decode_bc7(bytes, band);
    } else if (encoding.format == PixelFormat::dxt2 || encoding.format == PixelFormat::dxt4) {
      decode_premultiplied(encoding.format, bytes, band);
    } else if (is_block_format(encoding.format)) {
      decode_blocks(encoding, bytes, band);
    } else if (needs_table(encoding.format)) {
      decode_indexed(encoding, bytes, band);
    } else if (encoding.format == PixelFormat::shade_layer) {
      decode_tinted(preview_tints(), bytes, band);
    } else {
      decode_packed(encoding.packed, bytes, band);
    }
  });
}

void encode_surface(const Encoding& encoding, ImageView texels, const EncodeOptions& options, MutableByteSpan surface,
                    const Executor& executor) {
  require_match(encoding, surface.size(), texels.size);
  if (options.dither != Dither::none && dither_has_effect(encoding)) {
    encode_dithered(encoding, texels, options, surface, executor);
    return;
  }
  const bool searches = format_info(encoding.format).storage != Storage::packed;
  const std::size_t band_texels = searches ? searching_band_texels : moving_band_texels;
  for_each_band(executor, texels.size, band_texels, [&](std::uint32_t first_row, std::uint32_t rows) {
    const ImageView band = texels.rows(first_row, rows);
    const MutableByteSpan bytes = surface_rows(encoding, surface, texels.size.width, first_row, rows);
    if (is_block_format(encoding.format)) {
      encode_blocks(encoding, band, options, bytes);
    } else if (needs_table(encoding.format)) {
      encode_indexed(encoding, band, bytes);
    } else {
      encode_packed(encoding.packed, band, bytes);
    }
  });
}

}  // namespace retrotex
