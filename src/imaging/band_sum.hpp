#pragma once

#include <mutex>

#include "codecs/stored_picture.hpp"
#include "core/bands.hpp"

namespace retrotex {

/// Adds up `measure(first_row, row_count)` over the bands of a picture, in no fixed order.
template <class Total, class Measure>
Total sum_over_bands(const Executor& executor, Size size, const Measure& measure) {
  Total total;
  std::mutex mutex;
  for_each_band(executor, size, cached_band_texels, [&](std::uint32_t first_row, std::uint32_t rows) {
    const Total part = measure(first_row, rows);
    const std::lock_guard lock(mutex);
    total += part;
  });
  return total;
}

}  // namespace retrotex
