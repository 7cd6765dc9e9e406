#pragma once

#include <cstdint>

#include "core/buffer.hpp"
#include "retrotex/image.hpp"

namespace retrotex {

/// The values are PNG's.
enum class PngFilter : std::uint8_t { none, left, above, average, paeth };

/// `filter` is none or paeth. Gives the rows as PNG compresses them: each is the filter's number, then what
/// its prediction leaves of each byte.
Bytes filter_png_rows(ByteSpan texels, Size size, PngFilter filter);

/// Undoes the filters of whole rows with three or four bytes a texel, in place, and marks each row as unfiltered. It
/// stops at a filter that it does not know. One byte past the last row is read.
void unfilter_png_rows(MutableByteSpan rows, Size size);

}  // namespace retrotex
