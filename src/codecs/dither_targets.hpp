#pragma once

#include <array>
#include <bitset>

#include "codecs/clusters.hpp"
#include "codecs/colour_memo.hpp"
#include "codecs/nearest_colour.hpp"
#include "codecs/packed.hpp"

// The two sets of values that a dither can aim at. They offer the same operations to the loops in dither.cpp.

namespace retrotex {

/// Red, green, blue and alpha.
using Channels = std::array<int, 4>;

/// Diffused errors are counted in these parts of a value.
inline constexpr int error_bits = 8, error_parts = 1 << error_bits;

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

/// The entries of a palette or an NCC table. A choice is a grey whose level is the entry's index, and keeps its alpha.
class TableEntries {
 public:
  /// For a picture of so many texels, and for either mix() or settle().
  TableEntries(const ColourTable& table, std::size_t texels);

  static Channels ideal(Rgba texel) { return {texel.red, texel.green, texel.blue, texel.alpha}; }

  Channels mix(const Channels& ideal, int threshold) const {
    const auto pair = std::bit_cast<Pair>(
        memo_.recall(colour_near(ideal, {}), [&] { return std::bit_cast<std::uint32_t>(pair_for(ideal)); }));
    const int index = pair.darker + (pair.lighter - pair.darker) * (threshold < pair.share_lighter ? 1 : 0);
    return {index, index, index, ideal[3]};
  }

  Channels settle(const Channels& ideal, Channels& error) const {
    const auto nearest_to = [&](Rgba colour) { return memo_.recall(colour, [&] { return search(colour); }); };
    const Rgba own = colour_near(ideal, {});
    const bool is_entry = entry_hashes_[hash_of(own)] && colours_[nearest_to(own)] == own;
    const auto index = static_cast<int>(nearest_to(is_entry ? own : colour_near(ideal, error)));
    const auto chosen = channels_of(colours_[index]);
    const auto left_over = [&](int channel) {
      return std::clamp(error[channel] + (ideal[channel] - chosen[channel]) * error_parts, -largest_error_,
                        largest_error_);
    };
    error = {left_over(0), left_over(1), left_over(2)};
    return {index, index, index, ideal[3]};
  }

 private:
  /// The two entries that an ordered dither mixes a colour from.
  struct Pair {
    std::uint8_t darker, lighter;
    std::uint16_t share_lighter;  // Out of threshold_count.
  };

  static Rgba colour_near(const Channels& ideal, const Channels& error) {
    const auto level = [&](int channel) {
      return static_cast<std::uint8_t>(
          std::clamp(ideal[channel] + ((error[channel] + error_parts / 2) >> error_bits), 0, 255));
    };
    return {level(0), level(1), level(2), 255};
  }

  std::uint8_t search(Rgba colour) const;
  Pair pair_for(const Channels& ideal) const;

  std::array<Rgba, 256> colours_;
  NearestColour nearest_;
  ColourMemo memo_;
  std::bitset<1 << 16> entry_hashes_;
  // No mix of entries reaches a colour outside their hull, so its error would grow until it struck a far entry as a
  // speck. It is held to the widest gap between neighbouring entries.
  int largest_error_;
};

}  // namespace retrotex
