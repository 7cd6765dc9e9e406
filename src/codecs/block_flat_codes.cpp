#include "codecs/block_flat_codes.hpp"

#include <algorithm>

namespace retrotex {
namespace {

constexpr int widen(int code, int bits) {
  return code << (8 - bits) | code >> (2 * bits - 8);
}

constexpr FlatCodes make_flat_codes(int bits, int steps) {
  constexpr std::int16_t unreached = -1;
  FlatCodes exact{};
  exact.fill(unreached);
  // The closest codes are written last and so win: graphics cards mix distant ones less alike.
  const int codes = 1 << bits;
  for (int gap = codes - 1; gap >= 0; --gap) {
    for (int low = 0, high = gap; high < codes; ++low, ++high) {
      exact[(widen(low, bits) * (steps - 1) + widen(high, bits)) / steps] = static_cast<std::int16_t>(low | high << 8);
      exact[(widen(high, bits) * (steps - 1) + widen(low, bits)) / steps] = static_cast<std::int16_t>(high | low << 8);
    }
  }
  FlatCodes nearest = exact;
  for (int value = 0; value < 256; ++value) {
    for (int miss = 1; nearest[value] == unreached; ++miss) {
      const std::int16_t above = exact[std::min(value + miss, 255)];
      nearest[value] = above != unreached ? above : exact[std::max(value - miss, 0)];
    }
  }
  return nearest;
}

constexpr FlatCodes five_bit_halves = make_flat_codes(5, 2);
constexpr FlatCodes five_bit_thirds = make_flat_codes(5, 3);
constexpr FlatCodes six_bit_halves = make_flat_codes(6, 2);
constexpr FlatCodes six_bit_thirds = make_flat_codes(6, 3);

}  // namespace

const FlatCodes& flat_codes(int bits, int steps) {
  if (bits == 5) return steps == 2 ? five_bit_halves : five_bit_thirds;
  return steps == 2 ? six_bit_halves : six_bit_thirds;
}

}  // namespace retrotex
