#pragma once

#include "codecs/codec.hpp"
#include "core/texture_data.hpp"

namespace retrotex {

/// Decoded, this much of a picture stays in the processor's cache until it is used.
inline constexpr std::size_t cached_band_texels = 1 << 15;

/// A surface as the upright picture that it holds. Work that takes it a band at a time never has all its texels in
/// memory. A surface that is upright RGBA8 already is shared, not copied.
struct StoredPicture {
  Encoding encoding;
  Bytes surface;
  Size size;
  RowOrder row_order;

  static StoredPicture of(const Image& image);
  static StoredPicture of(const TextureData& texture, std::uint32_t layer, std::uint32_t level);

  Image decode(const Executor& executor) const;
  /// Some rows, upright. `first_row` counts from the end that `counted` puts first.
  Image decode_rows(std::uint32_t first_row, std::uint32_t rows, RowOrder counted = RowOrder::top_first) const;
  /// Its surface in some encoding and row order. One that is in that form already keeps its bytes.
  Bytes encode(const Encoding& target, RowOrder order, const EncodeOptions& options, const Executor& executor) const;
  void encode_into(MutableByteSpan encoded, const Encoding& target, RowOrder order, const EncodeOptions& options,
                   const Executor& executor) const;
  /// Some rows of what encode() would give without a dither. A surface that is in that form already is shared.
  Bytes encode_rows(const Encoding& target, RowOrder order, std::uint32_t first_row, std::uint32_t rows) const;

  bool has_form(const Encoding& other, RowOrder order) const {
    return order == row_order && encoding.decodes_like(other);
  }
};

}  // namespace retrotex
