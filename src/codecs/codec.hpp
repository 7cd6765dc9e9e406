#pragma once

#include "core/buffer.hpp"
#include "core/pixel_format.hpp"
#include "core/surface_layout.hpp"
#include "retrotex/executor.hpp"
#include "retrotex/image.hpp"

// Surfaces to and from RGBA8, for every pixel format. Row 0 of a view is the surface's first stored row, so a
// bottom-first surface takes a flipped view. The bytes are always exactly surface_bytes(encoding, view.size) long.

namespace retrotex {

/// Whether a DXT1 encoder makes holes of texels with alpha below 128. That needs Dxt1Selector3::transparent.
enum class Dxt1Alpha : std::uint8_t { ignored, holes };

struct EncodeOptions {
  Quality quality = Quality::normal;
  Dither dither = Dither::none;
  Dxt1Alpha dxt1_alpha = Dxt1Alpha::ignored;
};

/// The bytes of some rows of a surface. The first row is a multiple of four.
template <class Span>
Span surface_rows(const Encoding& encoding, Span surface, std::uint32_t width, std::uint32_t first_row,
                  std::uint32_t rows) {
  return surface.subspan(surface_bytes(encoding, {width, first_row}), surface_bytes(encoding, {width, rows}));
}

void decode_surface(const Encoding& encoding, ByteSpan surface, MutableImageView texels, const Executor& executor);

/// Channels that the format lacks are dropped; a grey format takes the brightness, and `a8` the alpha. A palette or NCC
/// format uses encoding.table.
void encode_surface(const Encoding& encoding, ImageView texels, const EncodeOptions& options, MutableByteSpan surface,
                    const Executor& executor);

}  // namespace retrotex
