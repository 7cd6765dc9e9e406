#include "codecs/dither_targets.hpp"

#include <algorithm>
#include <cmath>

#include "codecs/clusters.hpp"

namespace retrotex {
namespace {

/// For each value, the one that a field of this width gives back.
std::array<Rgba, 256> round_trip_of_ramp(std::uint8_t bits) {
  const PackedLayout layout{.size_bytes = 1, .alpha = {0, bits}};
  std::array<Rgba, 256> ramp{};
  for (int value = 0; value < 256; ++value) ramp[value].alpha = static_cast<std::uint8_t>(value);
  const MutableImageView texels{ramp.data(), {256, 1}, 256};
  std::array<std::uint8_t, 256> codes{};
  encode_packed(layout, texels, codes);
  decode_packed(layout, codes, texels);
  return ramp;
}

/// The furthest that any entry lies from the nearest different one.
int widest_gap(std::span<const Rgba> colours) {
  constexpr int no_other = 1 << 20;
  int widest = 0;
  for (const Rgba colour : colours) {
    int least = no_other;
    for (const Rgba other : colours) {
      const int distance = squared_distance(colour, other);
      least = std::min(least, distance == 0 ? no_other : distance);
    }
    widest = std::max(widest, least);
  }
  return static_cast<int>(std::sqrt(widest));
}

}  // namespace

ChannelLevels::ChannelLevels(const PackedLayout& layout) : grey_(stores_brightness(layout)) {
  const std::array bits{layout.red.bits, layout.green.bits, layout.blue.bits,
                        layout.alpha.bits == 1 ? std::uint8_t{0} : layout.alpha.bits};
  for (int channel = 0; channel < 4; ++channel) {
    const auto nearest = round_trip_of_ramp(bits[channel] == 0 || bits[channel] > 8 ? 8 : bits[channel]);
    std::uint8_t below = 0, above = 0;
    for (int value = 0; value < 256; ++value) {
      while (above < value || nearest[above].alpha != above) ++above;
      if (above == value) below = above;
      const int step = std::max(1, above - below);
      const auto share_above = static_cast<std::uint16_t>(((value - below) * threshold_count + step / 2) / step);
      neighbours_[channel][value] = {below, above, share_above};
    }
  }
}

bool ChannelLevels::lose_precision() const {
  // Level 0 is followed by level 1 only in a field of 8 bits.
  return std::any_of(neighbours_.begin(), neighbours_.end(), [](const auto& channel) { return channel[1].above != 1; });
}

TableEntries::TableEntries(const ColourTable& table)
    : colours_(table.colours), nearest_(colours_), largest_error_((widest_gap(colours_) / 2 + 1) * error_parts) {}

Channels TableEntries::nearest_to(const Channels& ideal, const Channels& error) const {
  const Rgba wanted =
      colour_from([&](int channel) { return (ideal[channel] * error_parts + error[channel] + error_parts / 2) / error_parts; });
  std::uint8_t index = 0;
  nearest_.find({&wanted, 1}, &index);
  return {colours_[index].red, colours_[index].green, colours_[index].blue, ideal[3]};
}

void TableEntries::add_error(const Channels& ideal, const Channels& chosen, Channels& error) const {
  for (int channel = 0; channel < 3; ++channel) {
    const int total = error[channel] + (ideal[channel] - chosen[channel]) * error_parts;
    error[channel] = std::clamp(total, -largest_error_, largest_error_);
  }
}

Channels TableEntries::settle(const Channels& ideal, Channels& error) const {
  const Channels own = nearest_to(ideal, {});
  const Channels chosen = own == ideal ? own : nearest_to(ideal, error);
  add_error(ideal, chosen, error);
  return chosen;
}

// Eight entries in a row average to the colour, if each makes up for the error of those before it. The threshold picks
// one of them, with its bits reversed so that an even mix of two entries comes out as the finest chequer.
Channels TableEntries::mix(const Channels& ideal, int threshold) const {
  constexpr std::array places{0, 4, 2, 6, 1, 5, 3, 7};
  Channels error{};
  Channels chosen = nearest_to(ideal, error);
  for (int place = places[threshold * places.size() / threshold_count]; place > 0 && chosen != ideal; --place) {
    add_error(ideal, chosen, error);
    chosen = nearest_to(ideal, error);
  }
  return chosen;
}

}  // namespace retrotex
