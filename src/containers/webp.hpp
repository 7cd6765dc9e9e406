#pragma once

#include "containers/container.hpp"

namespace retrotex {

/// WebP, which is only read: lossy or lossless, with or without alpha.
extern const Container webp_container;

}  // namespace retrotex
