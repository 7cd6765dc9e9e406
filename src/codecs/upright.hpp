#pragma once

#include "codecs/codec.hpp"
#include "core/texture_data.hpp"

// Whole surfaces to and from upright images. A surface that is upright RGBA8 already is shared, not copied.

namespace retrotex {

inline bool is_upright_rgba(const Encoding& encoding, RowOrder order) {
  return order == RowOrder::top_first && encoding.decodes_like(Encoding::of(PixelFormat::rgba));
}

inline Image decode_upright(const Encoding& encoding, const Bytes& surface, Size size, RowOrder order,
                            const Executor& executor) {
  if (is_upright_rgba(encoding, order)) return {size, surface};
  Image image(size);
  decode_surface(encoding, surface.span(), in_row_order(image.edit(), order), executor);
  return image;
}

inline Bytes encode_upright(const Encoding& encoding, const Image& image, RowOrder order, const EncodeOptions& options,
                            const Executor& executor) {
  if (is_upright_rgba(encoding, order)) return image.bytes();
  Buffer surface(surface_bytes(encoding, image.size()));
  encode_surface(encoding, in_row_order(image.view(), order), options, surface.span(), executor);
  return std::move(surface).finish();
}

}  // namespace retrotex
