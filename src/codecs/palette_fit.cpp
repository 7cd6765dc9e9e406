#include "codecs/palette_fit.hpp"

namespace retrotex {
namespace {

constexpr std::size_t palette_entries = 256;
constexpr std::array rounds_by_quality{1, 4, 32};

WeightedColours colours_missing_from(std::span<const Rgba> entries, const WeightedColours& points) {
  const Assignment assignment = assign_to_nearest(points, entries);
  WeightedColours missing;
  for (std::size_t point = 0; point < points.size(); ++point) {
    const Rgba colour = points.colours[point];
    if (colour != entries[assignment.indices[point]]) missing.add(colour, points.weights[point]);
  }
  return missing;
}

/// Moves an entry `percent` of the way to the mean of its cluster.
Rgba moved_towards(const Cluster& cluster, Rgba entry, int percent) {
  const auto from = channels_of(entry);
  return colour_from([&](int channel) {
    const double mean = static_cast<double>(cluster.sums[channel]) / static_cast<double>(cluster.weight);
    return from[channel] + (mean - from[channel]) * percent / 100;
  });
}

}  // namespace

std::vector<Rgba> fit_palette(const WeightedColours& points, std::span<const Rgba> required, Quality quality) {
  std::vector<Rgba> palette(required.begin(), required.end());
  const WeightedColours seeds = split_into_clusters(required.empty() ? points : colours_missing_from(required, points),
                                                    palette_entries - required.size());
  palette.insert(palette.end(), seeds.colours.begin(), seeds.colours.end());
  if (seeds.size() == 0) return palette;

  // k-means. Overshooting the means in all but the last round gets there in about half as many.
  for (int rounds_left = rounds_by_quality.at(static_cast<std::size_t>(quality)); rounds_left > 0; --rounds_left) {
    const Assignment assignment = assign_to_nearest(points, palette);
    if (assignment.squared_error == 0) break;
    for (std::size_t entry = required.size(); entry < palette.size(); ++entry) {
      const Cluster& cluster = assignment.clusters[entry];
      if (cluster.weight > 0) palette[entry] = moved_towards(cluster, palette[entry], rounds_left > 1 ? 175 : 100);
    }
  }
  return palette;
}

}  // namespace retrotex
