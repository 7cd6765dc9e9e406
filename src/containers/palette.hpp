#pragma once

#include <span>

#include "core/pixel_format.hpp"

// What the containers with a palette of their own share.

namespace retrotex {

/// `p8` with these colours in this order. Alpha is left out, and entries past the last are black.
Encoding palette_encoding(std::span<const Rgba> colours);

/// A palette whose alpha is 0 throughout only has a spare byte in each entry.
bool palette_has_alpha(std::span<const Rgba> colours);

}  // namespace retrotex
