#pragma once

#include <array>

#include "retrotex/image.hpp"

namespace retrotex {

/// 3dfx's narrow-channel compression. An index picks one Y, one I and one Q, and its colour is their clamped sum.
/// Values are whole numbers, except while a table is being fitted.
struct NccTable {
  using Offsets = std::array<std::array<double, 3>, 4>;

  std::array<double, 16> y{};  ///< From 0 to 255.
  Offsets i{}, q{};            ///< Red, green and blue, from -256 to 255.

  static constexpr int y_of(int index) { return index >> 4; }
  static constexpr int i_of(int index) { return index >> 2 & 3; }
  static constexpr int q_of(int index) { return index & 3; }

  double offset(int index, int channel) const { return i[i_of(index)][channel] + q[q_of(index)][channel]; }
  double sum(int index, int channel) const { return y[y_of(index)] + offset(index, channel); }
};

/// Reads the 80 bytes of a 3DF as a Voodoo does: 8 bits of each Y, and 9 of each I and Q.
NccTable read_ncc_table(ByteSpan stored);

/// I and Q are sign-extended, on which all readers agree.
Bytes write_ncc_table(const NccTable& table);

std::array<Rgba, 256> colours_of(const NccTable& table);

}  // namespace retrotex
