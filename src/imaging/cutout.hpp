#pragma once

#include "retrotex/executor.hpp"
#include "retrotex/image.hpp"

// The steps that turn a plainly filtered picture into a filtered cutout.

namespace retrotex {

/// The share of texels that are not holes, from 0 to 1.
double solid_share(ImageView texels);

/// Stretches alpha so that about `share` of the texels are not holes. Alpha 0 stays a hole.
void restore_solid_share(MutableImageView texels, double share);

/// `solid` was filtered without the holes, and has alpha 0 where only holes lie under a texel. `texels` takes its
/// colours, and holes that touch them take their mean, since a card blends those into the edge.
void take_solid_colours(ImageView solid, MutableImageView texels, const Executor& executor);

}  // namespace retrotex
