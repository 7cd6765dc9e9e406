#pragma once

#include <cstdint>
#include <optional>

#include "retrotex/texture.hpp"

// Pictures of a texture for people to look at.

namespace retrotex {

/// A picture with no side above `side_texels`, made from the smallest mip that is large enough. It shows a cube as its
/// net and an animation as its first frame. Alpha that does not mean transparency is made opaque: a reflection mask, or
/// alpha that is 0 everywhere.
RETROTEX_API Image thumbnail(const Texture& texture, std::uint32_t side_texels,
                             const Executor& executor = Executor::serial());

/// The six faces of a cube as a cross, four faces wide and three high, seen from inside with the sky at the top. The
/// corners are transparent. Throws Error if there is no such level, or the texture is not a cube.
RETROTEX_API Image cube_net(const Texture& cube, std::uint32_t level = 0);

/// The frames that a game would cut from a plain texture whose TXI has `proceduretype cycle`, as a flipbook of one
/// level. Nothing if the texture is not such a sheet.
RETROTEX_API std::optional<Texture> frames_of_sheet(const Texture& sheet,
                                                    const Executor& executor = Executor::serial());

}  // namespace retrotex
