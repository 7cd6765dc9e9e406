#pragma once

#include <bit>
#include <optional>

#include "codecs/stored_picture.hpp"

// Ways to change a surface that keep every stored byte which can stay.

namespace retrotex {

/// Of a texel that is taken as one number.
inline constexpr auto alpha_bits = std::bit_cast<std::uint32_t>(Rgba{0, 0, 0, 255});

struct Patched {
  Bytes surface;
  std::size_t encoded_units = 0;  ///< Blocks or texels that were encoded, in whole or in part.
};

/// Keeps each block or texel of `donor` that decodes to what `wanted` holds, and encodes the others. The colour and the
/// alpha of a DXT3 or DXT5 block count separately.
Patched patch_surface(const Encoding& encoding, const Bytes& donor, RowOrder order, const StoredPicture& wanted,
                      const EncodeOptions& options, const Executor& executor);

/// The same rows in the other order, or nothing where that would split blocks.
std::optional<Bytes> flip_surface(const Encoding& encoding, Size size, const Bytes& surface);

/// DXT1, DXT3 and DXT5 share their colour block.
constexpr bool is_dxt(PixelFormat format) {
  return format == PixelFormat::dxt1 || format == PixelFormat::dxt3 || format == PixelFormat::dxt5;
}

/// The colour blocks of one DXT format in another, under opaque alpha: a donor for patch_surface().
Bytes recast_colour_blocks(PixelFormat from, PixelFormat to, const Bytes& blocks);

/// Whether any DXT1 block uses the selector that is a hole in some containers and black in others.
bool uses_selector3(ByteSpan dxt1_blocks);

/// Gives each hole the colour of a visible texel in its block. A DXT1 hole has no colour of its own, and its black
/// would pull the block's endpoints away from the texels that are seen.
void colour_holes(MutableImageView texels);

}  // namespace retrotex
