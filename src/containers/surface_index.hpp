#pragma once

#include <cstdint>

#include "retrotex/texture.hpp"

namespace retrotex {

/// Throws Error if the texture has no such surface.
void require_surface(const TextureInfo& info, std::uint32_t layer, std::uint32_t level);

}  // namespace retrotex
