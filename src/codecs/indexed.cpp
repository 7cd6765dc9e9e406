#include "codecs/indexed.hpp"

#include <vector>

#include "codecs/nearest_colour.hpp"

namespace retrotex {

void decode_indexed(const Encoding& encoding, ByteSpan indexed, MutableImageView texels) {
  const auto& colours = encoding.table->colours;
  const bool has_alpha = encoding.has_alpha();
  const std::uint8_t* next = indexed.data();
  for (std::uint32_t y = 0; y < texels.size.height; ++y) {
    for (Rgba& texel : std::span(texels.row(y), texels.size.width)) {
      const std::uint8_t alpha = has_alpha ? *next++ : 255;
      texel = colours[*next++];
      texel.alpha = alpha;
    }
  }
}

void encode_indexed(const Encoding& encoding, ImageView texels, MutableByteSpan indexed) {
  const NearestColour nearest(encoding.table->colours);
  const bool has_alpha = encoding.has_alpha();
  std::vector<std::uint8_t> indices(texels.size.width);
  std::uint8_t* next = indexed.data();
  for (std::uint32_t y = 0; y < texels.size.height; ++y) {
    const std::span row(texels.row(y), texels.size.width);
    nearest.find(row, indices.data());
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (has_alpha) *next++ = row[x].alpha;
      *next++ = indices[x];
    }
  }
}

}  // namespace retrotex
