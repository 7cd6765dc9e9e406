#pragma once

#include "retrotex/bytes.hpp"
#include "retrotex/image.hpp"

namespace retrotex {

/// On the calling thread, under the contract of codec.hpp. A block of the reserved mode is clear black.
void decode_bc7(ByteSpan blocks, MutableImageView texels);

}  // namespace retrotex
