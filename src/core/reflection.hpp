#pragma once

#include <string_view>

#include "retrotex/txi.hpp"

namespace retrotex {

/// The word by which a TXI makes alpha a reflection mask rather than transparency. Empty if there is none.
inline std::string_view reflection_word_of(const Txi& txi) {
  for (const std::string_view word : {"envmaptexture", "bumpyshinytexture"}) {
    if (txi.value(word)) return word;
  }
  return {};
}

}  // namespace retrotex
