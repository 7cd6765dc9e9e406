#include "codecs/dither_targets.hpp"

#include <algorithm>
#include <cmath>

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

Channels difference(const Channels& one, const Channels& other) {
  return {one[0] - other[0], one[1] - other[1], one[2] - other[2]};
}

int dot(const Channels& one, const Channels& other) {
  return one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
}

bool darker(const Channels& one, const Channels& other) {
  const auto [red, green, blue] = brightness_percent;
  return dot(difference(one, other), {red, green, blue}) < 0;
}

}  // namespace

ChannelLevels::ChannelLevels(const Channels& bits, bool grey) : grey_(grey) {
  for (int channel = 0; channel < 4; ++channel) {
    const auto nearest = round_trip_of_ramp(static_cast<std::uint8_t>(bits[channel]));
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

TableEntries::TableEntries(const ColourTable& table, std::size_t texels)
    : colours_(table.colours), nearest_(colours_), memo_(texels), largest_error_(widest_gap(colours_) * error_parts) {
  for (const Rgba colour : colours_) entry_hashes_.set(hash_of(colour));
}

std::uint8_t TableEntries::search(Rgba colour) const {
  std::uint8_t index = 0;
  nearest_.find({&colour, 1}, &index);
  return index;
}

// The nearest entry, and the first other one that lies beyond the colour, as seen from there. Their shares come from
// the colour's place along the line between them.
TableEntries::Pair TableEntries::pair_for(const Channels& ideal) const {
  const auto entry = [&](std::uint8_t index) { return TableEntries::ideal(colours_[index]); };
  std::uint8_t one = search(colour_near(ideal, {})), other = one;
  const Channels away = difference(ideal, entry(one));
  const int stride = std::max({std::abs(away[0]), std::abs(away[1]), std::abs(away[2])});
  for (int reach = error_parts, furthest = 0; stride > 0 && other == one && furthest < largest_error_; reach *= 2) {
    other = search(colour_near(ideal, {away[0] * reach, away[1] * reach, away[2] * reach}));
    furthest = reach * stride;
  }
  if (other == one) return {one, one, 0};
  // One order for each pair keeps the pattern unbroken where their roles change.
  if (darker(entry(other), entry(one))) std::swap(one, other);
  const Channels line = difference(entry(other), entry(one));
  const int length = dot(line, line), along = dot(difference(ideal, entry(one)), line);
  const int share = (2 * threshold_count * along + length - 1) / (2 * length);
  return {one, other, static_cast<std::uint16_t>(std::clamp(share, 0, threshold_count))};
}

}  // namespace retrotex
