#pragma once

#include "core/simd_level.hpp"

namespace retrotex::testing {

/// Runs `body` once under each instruction set that this processor has, the baseline first.
template <class Body>
void for_each_instruction_set(const Body& body) {
  const SimdLevel before = simd_level();
  for (int level = 0; level <= static_cast<int>(supported_simd_level()); ++level) {
    cap_simd_level(static_cast<SimdLevel>(level));
    body();
  }
  cap_simd_level(before);
}

}  // namespace retrotex::testing
