#pragma once

#include "convert/draft.hpp"
#include "convert/sources.hpp"

namespace retrotex {

struct StoredTexture {
  TextureData texture;  ///< Without its TXI and header float.
  Method method = Method::encoded;
};

/// Stores each surface by the cheapest step that gives it: keep, flip, patch or encode. It uses the draft's pixels up.
StoredTexture store(const OutputSpec& spec, const Sources& sources, Draft& draft, const Encoding& encoding,
                    Findings& findings);

}  // namespace retrotex
