#pragma once

#include <array>

#include "codecs/nearest_colour.hpp"
#include "codecs/packed.hpp"

// The two sets of values that a dither can aim at. They offer the same operations to the loops in dither.cpp.

namespace retrotex {

/// Red, green, blue and alpha.
using Channels = std::array<int, 4>;

/// Diffused errors are counted in these parts of a value.
inline constexpr int error_parts = 256;

/// An ordered dither compares with thresholds from 0 to one less than this.
inline constexpr int threshold_count = 64;

/// The levels of a packed format, which each channel takes on its own.
class ChannelLevels {
 public:
  /// Each channel has 1 to 8 bits.
  ChannelLevels(const Channels& bits, bool grey);

  /// What an error is measured from: the texel itself, or for a grey format its brightness.
  Channels ideal(Rgba texel) const {
    if (grey_) return {brightness(texel), brightness(texel), brightness(texel), texel.alpha};
    return {texel.red, texel.green, texel.blue, texel.alpha};
  }

  /// The choice for this threshold. Over all thresholds, the choices average to `ideal`.
  Channels mix(const Channels& ideal, int threshold) const {
    return pick(ideal, [&](int /*channel*/, Neighbours around) { return threshold < around.share_above; });
  }

  /// The choice that makes up best for `error`, which then becomes the error that is left.
  Channels settle(const Channels& ideal, Channels& error) const {
    return pick(ideal, [&](int channel, Neighbours around) {
      const int excess = error[channel] + (ideal[channel] - around.below) * error_parts;
      const int step = (around.above - around.below) * error_parts;
      const int goes_above = 2 * excess > step ? 1 : 0;
      error[channel] = excess - (step & -goes_above);
      return goes_above;
    });
  }

 private:
  /// The levels on each side of a value. Both are the value itself, if that is a level.
  struct Neighbours {
    std::uint8_t below, above;
    std::uint16_t share_above;  // Out of threshold_count.
  };

  // The choices are as good as random, so they are made by arithmetic and not by branches.
  template <class GoesAbove>
  Channels pick(const Channels& ideal, const GoesAbove& goes_above) const {
    const auto level = [&](int channel) {
      const Neighbours around = neighbours_[channel][ideal[channel]];
      return around.below + (around.above - around.below) * goes_above(channel, around);
    };
    return {level(0), level(1), level(2), level(3)};
  }

  std::array<std::array<Neighbours, 256>, 4> neighbours_{};
  bool grey_;
};

/// The entries of a palette or an NCC table. Alpha is kept.
class TableEntries {
 public:
  explicit TableEntries(const ColourTable& table);

  static Channels ideal(Rgba texel) { return {texel.red, texel.green, texel.blue, texel.alpha}; }
  Channels mix(const Channels& ideal, int threshold) const;
  Channels settle(const Channels& ideal, Channels& error) const;

 private:
  Channels nearest_to(const Channels& ideal, const Channels& error) const;

  std::array<Rgba, 256> colours_;
  NearestColour nearest_;
  // No mix of entries reaches a colour outside their hull, so its error would grow until it struck a far entry as a
  // speck. It is held to the widest gap between neighbouring entries.
  int largest_error_;
};

}  // namespace retrotex
