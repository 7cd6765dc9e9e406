#pragma once

#include <cstdint>

#include "core/buffer.hpp"
#include "retrotex/image.hpp"

namespace retrotex {

/// The values are PNG's.
enum class PngFilter : std::uint8_t { none, left, above, average, paeth };

/// `filter` is none or paeth. Fills `filtered` with the rows as PNG compresses them: each is the filter's number, then
/// what its prediction leaves of each byte. `row_above` is empty at the top of a picture.
void filter_png_rows(ByteSpan texels, ByteSpan row_above, Size size, PngFilter filter, MutableByteSpan filtered);

/// Turns whole rows with one to four bytes a texel into their texels, which then start the same span. Gives false,
/// and changes nothing, if a filter is unknown. Three bytes past the last row are read.
bool unfilter_png_rows(MutableByteSpan rows, Size size);

}  // namespace retrotex
