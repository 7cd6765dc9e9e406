#pragma once

#include "retrotex/texture.hpp"

// Whether a texture's texels bear out a suffix such as `_n`, which real colour skins have too.
namespace retrotex {

bool looks_like_normals(const Texture& texture);

/// Allows for the tint that DXT gives to grey.
bool looks_grey(const Texture& texture);

}  // namespace retrotex
