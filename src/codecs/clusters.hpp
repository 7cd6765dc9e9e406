#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "retrotex/image.hpp"

// Groups of weighted colours, for fitting tables. All sums are whole numbers, so no result depends on the order in
// which the colours are listed.

namespace retrotex {

/// Red, green and blue.
constexpr std::array<int, 3> channels_of(Rgba colour) {
  return {colour.red, colour.green, colour.blue};
}

/// The opaque colour whose channels are `value_of(0)` to `value_of(2)`, rounded and clamped.
template <class ValueOf>
constexpr Rgba colour_from(const ValueOf& value_of) {
  const auto clamped = [&](int channel) {
    return static_cast<std::uint8_t>(std::clamp(static_cast<int>(2 * value_of(channel) + 1) / 2, 0, 255));
  };
  return {clamped(0), clamped(1), clamped(2), 255};
}

constexpr int squared_distance(Rgba one, Rgba other) {
  const int red = one.red - other.red, green = one.green - other.green, blue = one.blue - other.blue;
  return red * red + green * green + blue * blue;
}

/// A number of texels, and the sums of their channels.
struct Cluster {
  std::int64_t weight = 0;
  std::array<std::int64_t, 3> sums{};

  void add(Rgba colour, std::int64_t count) {
    *this += {count, {count * colour.red, count * colour.green, count * colour.blue}};
  }
  void operator+=(const Cluster& other) {
    weight += other.weight;
    for (int channel = 0; channel < 3; ++channel) sums[channel] += other.sums[channel];
  }
  /// Needs a weight above 0.
  Rgba mean() const {
    return colour_from([&](int channel) { return (2 * sums[channel] + weight) / (2 * weight); });
  }
};

struct WeightedColours {
  std::vector<Rgba> colours;
  std::vector<std::int64_t> weights;

  std::size_t size() const { return colours.size(); }
  void add(Rgba colour, std::int64_t weight) {
    colours.push_back(colour);
    weights.push_back(weight);
  }
};

/// Sums colours up in `count` clusters, by splitting the box of highest variance at its mean, again and again. If there
/// are no more than `count` different colours, each is a cluster of its own.
WeightedColours split_into_clusters(const WeightedColours& points, std::size_t count);

/// Colours shared out among the entries of a table, each to its nearest.
struct Assignment {
  std::vector<std::uint8_t> indices;    ///< Of each colour.
  std::array<Cluster, 256> clusters{};  ///< Of each entry.
  std::int64_t squared_error = 0;
};

Assignment assign_to_nearest(const WeightedColours& points, std::span<const Rgba> entries);

}  // namespace retrotex
