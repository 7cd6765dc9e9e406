#pragma once

#include <memory>

#include "core/pixel_format.hpp"
#include "retrotex/executor.hpp"

namespace retrotex {

/// Moves texels to values that an encoding holds, such that each neighbourhood keeps its mean. A value that the
/// encoding holds already is left alone. So is alpha of one bit, whose outline would fray.
class Ditherer {
 public:
  virtual ~Ditherer() = default;

  /// Null if there is nothing to dither.
  static std::unique_ptr<Ditherer> create(const Encoding& encoding, Dither dither);

  /// Dithers the rows of one picture, which start at `first_row`. Call it for each strip in turn, from the top.
  virtual void apply(ImageView strip, std::uint32_t first_row, MutableImageView dithered, const Executor& executor) = 0;
};

}  // namespace retrotex
