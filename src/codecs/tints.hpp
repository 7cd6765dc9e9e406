#pragma once

#include <array>

#include "retrotex/bytes.hpp"
#include "retrotex/plt.hpp"

// The colours of a PLT, whose texels are a shade and then a layer.

namespace retrotex {

/// The colour of each shade of each layer.
using Tints = std::array<std::array<Rgba, 256>, plt_layer_count>;

/// Stands in for the game's palettes. No two entries are equal, so PLTs that differ also look different to `compare`.
const Tints& preview_tints();

/// On the calling thread, under the contract of codec.hpp.
void decode_tinted(const Tints& tints, ByteSpan surface, MutableImageView texels);

}  // namespace retrotex
