#include "imaging/resemblance.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "imaging/channels.hpp"
#include "imaging/resample.hpp"

namespace retrotex {
namespace {

constexpr std::uint32_t thumbnail_side = 64;

struct Match {
  double mean_squared_error;
  /// The correlation of the steps from each texel to its right-hand neighbour. A tint leaves it high, and two pictures
  /// that only grow lighter in opposite directions have none.
  double detail;
};

/// Keeps the few hard edges of a repainted patch from outweighing all the detail around it.
std::int64_t capped(std::int64_t step) {
  return std::clamp<std::int64_t>(step, -8, 8);
}

Match match_of(ImageView one, ImageView other, std::size_t channel_count) {
  const auto channels = [](Rgba texel) {
    return std::array<std::int64_t, 4>{texel.red, texel.green, texel.blue, texel.alpha};
  };
  std::int64_t squared_error = 0, shared = 0, in_one = 0, in_other = 0;
  for (std::uint32_t y = 0; y < one.size.height; ++y) {
    for (std::uint32_t x = 0; x < one.size.width; ++x) {
      const std::uint32_t next = std::min(x + 1, one.size.width - 1);
      const auto here = channels(one.row(y)[x]), right = channels(one.row(y)[next]);
      const auto other_here = channels(other.row(y)[x]), other_right = channels(other.row(y)[next]);
      for (std::size_t channel = 0; channel < channel_count; ++channel) {
        const std::int64_t error = here[channel] - other_here[channel];
        const std::int64_t step = capped(right[channel] - here[channel]);
        const std::int64_t other_step = capped(other_right[channel] - other_here[channel]);
        squared_error += error * error;
        shared += step * other_step;
        in_one += step * step;
        in_other += other_step * other_step;
      }
    }
  }
  const double scale = std::sqrt(static_cast<double>(in_one) * static_cast<double>(in_other));
  return {static_cast<double>(squared_error) / static_cast<double>(one.size.area() * channel_count),
          static_cast<double>(shared) / std::max(scale, 1.0)};
}

bool is_clearly_better(Match match, Match other) {
  constexpr double nearly_same_error = 64;
  const bool is_nearly_same =
      match.mean_squared_error <= nearly_same_error && 16 * match.mean_squared_error < other.mean_squared_error;
  return is_nearly_same || (match.detail > 0.5 && match.detail > other.detail + 0.25);
}

}  // namespace

Resemblance resemblance_of(ImageView picture, ImageView original, const Executor& executor) {
  const Size size{std::min({picture.size.width, original.size.width, thumbnail_side}),
                  std::min({picture.size.height, original.size.height, thumbnail_side})};
  const Image ours = resize(picture, size, {}, executor);
  const Image theirs = resize(original, size, {}, executor);
  const std::size_t channel_count = analyse(ours.view(), executor).opaque() ? 3 : 4;
  const Match upright = match_of(ours.view(), theirs.view(), channel_count);
  const Match turned = match_of(ours.view(), theirs.view().flipped(), channel_count);
  if (is_clearly_better(upright, turned)) return Resemblance::upright;
  return is_clearly_better(turned, upright) ? Resemblance::turned_over : Resemblance::unclear;
}

}  // namespace retrotex
