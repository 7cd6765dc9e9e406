#pragma once

#include <cstdint>
#include <optional>

#include "retrotex/executor.hpp"
#include "retrotex/image.hpp"

namespace retrotex {

struct StoredPicture;

/// How far two pictures are apart. Sums pool several pairs.
struct PixelError {
  std::uint64_t texels = 0;
  std::uint64_t squared_rgb = 0;
  std::uint64_t squared_alpha = 0;
  std::uint8_t largest = 0;  ///< In any channel.

  /// In dB, with uniform weights; empty where those channels are equal.
  std::optional<double> psnr_rgb() const;
  std::optional<double> psnr_alpha() const;
  PixelError& operator+=(const PixelError& other);
};

/// Both have one size.
PixelError measure_error(ImageView first, ImageView second, const Executor& executor = Executor::serial());
PixelError measure_error(const StoredPicture& first, const StoredPicture& second, const Executor& executor);

/// An opaque picture that is black where the two agree, and brighter the more they differ in colour or alpha.
Image error_picture(ImageView first, ImageView second);

}  // namespace retrotex
