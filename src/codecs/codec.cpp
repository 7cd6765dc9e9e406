#include "codecs/codec.hpp"

#include <stdexcept>

#include "codecs/blocks.hpp"
#include "codecs/indexed.hpp"
#include "codecs/packed.hpp"
#include "core/bands.hpp"
#include "core/surface_layout.hpp"

namespace retrotex {
namespace {

// A band must take longer than waking a thread does, so work that only moves bits gets larger bands than a search.
constexpr std::size_t moving_band_texels = 1 << 18;
constexpr std::size_t searching_band_texels = 1 << 14;

/// Calls `body(band_bytes, band_texels)` in parallel for bands that cover a surface.
template <class Span, class View, class Body>
void for_each_surface_band(const Encoding& encoding, Span surface, View texels, std::size_t band_texels,
                           const Executor& executor, const Body& body) {
  if (surface.size() != surface_bytes(encoding, texels.size)) {
    throw std::invalid_argument("a surface's length does not match its size");
  }
  if (needs_table(encoding.format) && !encoding.table) throw std::invalid_argument("this format needs a colour table");
  const auto bytes_in = [&](std::uint32_t rows) { return surface_bytes(encoding, {texels.size.width, rows}); };
  for_each_band(executor, texels.size, band_texels, [&](std::uint32_t first_row, std::uint32_t rows) {
    body(surface.subspan(bytes_in(first_row), bytes_in(rows)), texels.rows(first_row, rows));
  });
}

}  // namespace

void decode_surface(const Encoding& encoding, ByteSpan surface, MutableImageView texels, const Executor& executor) {
  const auto decode_band = [&](ByteSpan bytes, MutableImageView band) {
    if (is_block_format(encoding.format)) {
      decode_blocks(encoding, bytes, band);
    } else if (needs_table(encoding.format)) {
      decode_indexed(encoding, bytes, band);
    } else {
      decode_packed(encoding.packed, bytes, band);
    }
  };
  for_each_surface_band(encoding, surface, texels, moving_band_texels, executor, decode_band);
}

void encode_surface(const Encoding& encoding, ImageView texels, const EncodeOptions& options, MutableByteSpan surface,
                    const Executor& executor) {
  const auto encode_band = [&](MutableByteSpan bytes, ImageView band) {
    if (is_block_format(encoding.format)) {
      encode_blocks(encoding, band, options, bytes);
    } else if (needs_table(encoding.format)) {
      encode_indexed(encoding, band, bytes);
    } else {
      encode_packed(encoding.packed, band, bytes);
    }
  };
  const bool searches = format_info(encoding.format).storage != Storage::packed;
  for_each_surface_band(encoding, surface, texels, searches ? searching_band_texels : moving_band_texels, executor,
                        encode_band);
}

}  // namespace retrotex
