#pragma once

#include <vector>

#include "codecs/codec.hpp"
#include "codecs/colour_table.hpp"
#include "core/surface_layout.hpp"
#include "imaging/drawing.hpp"

// Whole surfaces in buffers of exactly their size, so that a sanitiser sees any stray access.

namespace retrotex::testing {

using Surface = std::vector<std::uint8_t>;

inline Image decode(const Encoding& encoding, ByteSpan surface, Size size,
                    const Executor& executor = Executor::serial()) {
  Image picture(size);
  decode_surface(encoding, surface, picture.edit(), executor);
  return picture;
}

inline Surface encode(const Encoding& encoding, ImageView texels, const EncodeOptions& options = {},
                      const Executor& executor = Executor::serial()) {
  Surface surface(surface_bytes(encoding, texels.size));
  encode_surface(encoding, texels, options, surface, executor);
  return surface;
}

inline Image round_trip(const Encoding& encoding, const Image& picture, const EncodeOptions& options = {}) {
  return decode(encoding, encode(encoding, picture.view(), options), picture.size());
}

/// The format's usual encoding, with a table fitted to `picture` if it needs one.
inline Encoding encoding_for(PixelFormat format, const Image& picture, Quality quality = Quality::normal) {
  Encoding encoding = Encoding::of(format);
  if (needs_table(format)) {
    ColourSample sample;
    sample.add(picture.view(), ColourSample::Source::top_level);
    encoding.table = sample.fit(format_info(format).storage, quality);
  }
  return encoding;
}

constexpr Rgba rgba_of(unsigned red, unsigned green, unsigned blue, unsigned alpha = 255) {
  return {static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(green), static_cast<std::uint8_t>(blue),
          static_cast<std::uint8_t>(alpha)};
}

/// Every value of a texel of one or two bytes, big-endian and in rising order.
inline Surface every_value(const Encoding& encoding) {
  Surface surface;
  for (unsigned value = 0; value < 1U << 8 * encoding.unit_bytes(); ++value) {
    if (encoding.unit_bytes() == 2) surface.push_back(static_cast<std::uint8_t>(value >> 8));
    surface.push_back(static_cast<std::uint8_t>(value));
  }
  return surface;
}

}  // namespace retrotex::testing
