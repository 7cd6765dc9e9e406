#pragma once

#include "codecs/codec.hpp"

namespace retrotex {

/// False where 8 bits of everything are kept. Of the block formats only DXT3 is dithered, in its alpha: a block's own
/// endpoints already follow a smooth gradient, and a dither there adds noise without hiding anything.
bool dither_has_effect(const Encoding& encoding);

/// Encodes with options.dither, such that each neighbourhood keeps its mean as far as the format allows. A value that
/// the format holds exactly stays exact. Alpha of one bit is not dithered, since its outline would fray.
void encode_dithered(const Encoding& encoding, ImageView texels, const EncodeOptions& options, MutableByteSpan surface,
                     const Executor& executor);

}  // namespace retrotex
