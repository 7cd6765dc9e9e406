#pragma once

#include <algorithm>
#include <cstdint>

#include "retrotex/executor.hpp"
#include "retrotex/image.hpp"

namespace retrotex {

/// The height of every band but the last.
inline std::uint32_t band_rows(Size size, std::size_t band_texels) {
  return static_cast<std::uint32_t>(std::max<std::size_t>(1, band_texels / 4 / size.width) * 4);
}

/// Calls `body(first_row, row_count)` in parallel for bands that cover a picture. A band holds about `band_texels`,
/// and starts on a multiple of four rows so that it splits no block. The bands do not depend on the thread count.
template <class Body>
void for_each_band(const Executor& executor, Size size, std::size_t band_texels, const Body& body) {
  const std::uint32_t rows = band_rows(size, band_texels);
  executor.for_each((size.height + rows - 1) / rows, [&](std::size_t band) {
    const auto first_row = static_cast<std::uint32_t>(band * rows);
    body(first_row, std::min(rows, size.height - first_row));
  });
}

}  // namespace retrotex
