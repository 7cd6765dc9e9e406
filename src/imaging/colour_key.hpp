#pragma once

#include "retrotex/executor.hpp"
#include "retrotex/image.hpp"

// A colour key is one colour that stands for a hole. It is filtered as holes are, so that it tints nothing.

namespace retrotex {

constexpr bool is_key(Rgba texel, Rgba key) {
  return texel.red == key.red && texel.green == key.green && texel.blue == key.blue;
}

/// Keyed texels get alpha 0, and the colour of their neighbours or else the picture's mean.
void key_to_holes(MutableImageView texels, Rgba key, const Executor& executor);

/// Leaves alpha 0 in holes, and 255 elsewhere.
void harden_holes(MutableImageView texels);

/// Leaves an opaque picture in which the holes, and only those, have the key's colour.
void holes_to_key(MutableImageView texels, Rgba key);

}  // namespace retrotex
