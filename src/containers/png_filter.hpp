#pragma once

#include <cstdint>

#include "retrotex/image.hpp"

namespace retrotex {

/// The values are PNG's.
enum class PngFilter : std::uint8_t { none = 0, paeth = 4 };

/// The rows as PNG compresses them: each is the filter's number, then what its prediction leaves of each byte.
Bytes filter_png_rows(ByteSpan texels, Size size, PngFilter filter);

}  // namespace retrotex
