#pragma once

#include "imaging/plt_planes.hpp"
#include "retrotex/convert.hpp"

// A PLT to and from the pictures that a paint program can edit.

namespace retrotex {

/// A grey picture.
Texture shade_picture_of(const PltPlanes& planes, std::optional<Txi> txi);

/// An indexed picture with each layer in its mark.
TextureData layers_picture_of(const PltPlanes& planes);

/// Takes the layers from `context.layers`, or else from the PLT in `context.like`. What is clear in either picture
/// becomes a hole. Throws Error if a picture is not what it should be.
PltPlanes planes_from_pictures(const Texture& shade, const ConvertContext& context, Findings& findings,
                               const Executor& executor);

/// What the game draws with these colours. Throws Error if a layer in use lacks its palette or its colour.
Image tinted_picture_of(const PltPlanes& planes, const PltColours& colours, const ConvertContext& context);

}  // namespace retrotex
