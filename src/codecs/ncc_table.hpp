#pragma once

#include <array>

#include "retrotex/image.hpp"

namespace retrotex {

/// 3dfx's narrow-channel compression. An index picks one Y, one I and one Q, and its colour is their clamped sum.
template <class Value>
struct BasicNccTable {
  using Offsets = std::array<std::array<Value, 3>, 4>;

  std::array<Value, 16> y{};  ///< From 0 to 255.
  Offsets i{}, q{};           ///< Red, green and blue, from -256 to 255.

  Value sum(int index, int channel) const { return y[index >> 4] + i[index >> 2 & 3][channel] + q[index & 3][channel]; }
};

using NccTable = BasicNccTable<int>;

/// Reads the 80 bytes of a 3DF as a Voodoo does: 8 bits of each Y, and 9 of each I and Q.
NccTable read_ncc_table(ByteSpan stored);

/// I and Q are sign-extended, on which all readers agree.
Bytes write_ncc_table(const NccTable& table);

std::array<Rgba, 256> colours_of(const NccTable& table);

}  // namespace retrotex
