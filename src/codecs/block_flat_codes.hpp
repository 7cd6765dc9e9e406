#pragma once

#include <array>
#include <cstdint>

namespace retrotex {

/// For each value of a channel, the codes whose first mixed colour comes closest: the start, plus 256 times the end.
using FlatCodes = std::array<std::int16_t, 256>;

/// Codes have 5 or 6 bits, and a palette 2 or 3 steps.
const FlatCodes& flat_codes(int bits, int steps);

}  // namespace retrotex
