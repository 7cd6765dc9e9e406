#pragma once

#include <cstdint>

#include "retrotex/executor.hpp"
#include "retrotex/image.hpp"

namespace retrotex {

enum class Resemblance : std::uint8_t { unclear, upright, turned_over };

/// Which way up a picture clearly shows the same thing as `original`. It may have been scaled, tinted or partly
/// repainted, and may have lost its alpha.
Resemblance resemblance_of(ImageView picture, ImageView original, const Executor& executor);

}  // namespace retrotex
