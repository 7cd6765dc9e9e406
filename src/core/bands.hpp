#pragma once

#include <algorithm>
#include <cstdint>

#include "retrotex/executor.hpp"
#include "retrotex/image.hpp"

namespace retrotex {

/// Calls `body(first_row, row_count)` in parallel for bands that cover a picture. A band holds about `band_texels`,
/// and starts on a multiple of four rows so that it splits no block. The bands do not depend on the thread count.
template <class Body>
void for_each_band(const Executor& executor, Size size, std::size_t band_texels, const Body& body) {
  const auto band_rows = static_cast<std::uint32_t>(std::max<std::size_t>(1, band_texels / 4 / size.width) * 4);
  executor.for_each((size.height + band_rows - 1) / band_rows, [&](std::size_t band) {
    const auto first_row = static_cast<std::uint32_t>(band * band_rows);
    body(first_row, std::min(band_rows, size.height - first_row));
  });
}

}  // namespace retrotex
