#pragma once

#include <cstdint>

#include "retrotex/executor.hpp"
#include "retrotex/image.hpp"

namespace retrotex {

struct StoredPicture;

/// What one pass over the texels tells. The default describes no texels, so that traits can be summed.
struct PixelTraits {
  std::uint64_t texels = 0;
  std::uint64_t alpha_sum = 0;
  bool grey = true;          ///< Red, green and blue are equal in every texel.
  bool binary_alpha = true;  ///< Alpha is only ever 0 or 255.

  bool opaque() const { return alpha_sum == texels * 255; }
  bool invisible() const { return alpha_sum == 0; }
  /// From 0 to 1, as in BioWare's headers.
  float alpha_mean() const { return static_cast<float>(static_cast<double>(alpha_sum) / (255.0 * texels)); }
  PixelTraits& operator+=(const PixelTraits& other);
};

PixelTraits analyse(ImageView texels, const Executor& executor);
PixelTraits analyse(const StoredPicture& picture, const Executor& executor);

void make_opaque(MutableImageView texels);

/// Both have one size.
void copy_alpha(ImageView from, MutableImageView to);

/// Puts each texel's brightness (0.30 R + 0.59 G + 0.11 B, rounded) in its alpha.
void brightness_to_alpha(MutableImageView texels);

/// Fills blue with the Z that makes red and green a unit normal, as a shader does for BC5.
void derive_normal_z(MutableImageView texels);

/// Gives the vector in red, green and blue unit length. One too short to have a direction becomes +Z.
void normalise(MutableImageView texels, const Executor& executor);

}  // namespace retrotex
