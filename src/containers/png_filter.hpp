#pragma once

#include <cstdint>
#include <functional>

#include "core/buffer.hpp"
#include "retrotex/image.hpp"

namespace retrotex {

/// The values are PNG's.
enum class PngFilter : std::uint8_t { none, left, above, average, paeth };

/// `filter` is none or paeth. Fills `filtered` with the rows as PNG compresses them: each is the filter's number, then
/// what its prediction leaves of each byte. `row_above` is empty at the top of a picture.
void filter_png_rows(ByteSpan texels, ByteSpan row_above, Size size, PngFilter filter, MutableByteSpan filtered);

/// Fills its span with the next filtered rows, or gives false.
using ReadPngRows = std::function<bool(MutableByteSpan)>;

/// The texels, of one to four bytes each. Empty if the rows run out or a filter is unknown.
Bytes unfilter_png_rows(Size size, std::size_t unit_bytes, const ReadPngRows& read);

}  // namespace retrotex
