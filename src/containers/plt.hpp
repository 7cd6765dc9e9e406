#pragma once

#include "containers/container.hpp"

namespace retrotex {

/// NWN's tintable texture: a shade and a layer for each texel, bottom row first, with no mips.
extern const Container plt_container;

}  // namespace retrotex
