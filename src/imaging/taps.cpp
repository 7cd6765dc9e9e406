#include "imaging/taps.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "imaging/portable_math.hpp"

namespace retrotex {
namespace {

constexpr std::int64_t lanczos_lobes = 3;

// Lengths are whole numbers, in units that put the centre of every source and target texel on one. So are the weights,
// whose sum is then the same in either direction.
struct Kernel {
  std::int64_t source_width, target_width;  // Of one texel.
  Filter filter;

  std::int64_t wider() const { return std::max(source_width, target_width); }
  bool enlarges() const { return target_width < source_width; }

  // The least distance between centres at which the weight is 0 for good.
  std::int64_t reach() const {
    if (filter == Filter::lanczos) return lanczos_lobes * wider();
    return enlarges() ? source_width : (source_width + target_width) / 2;
  }

  std::int64_t weight(std::int64_t distance) const {
    // A box shrinks by the length that two texels share, and enlarges by linear interpolation.
    if (filter == Filter::box) return std::min(reach() - distance, source_width);
    const double x = static_cast<double>(distance) / static_cast<double>(wider());
    const auto sinc = [](double t) { return t == 0 ? 1 : portable::sin_pi(t) / (std::numbers::pi * t); };
    return std::llround(sinc(x) * sinc(x / lanczos_lobes) * (1 << 24));
  }

  // `offset` leads from the target texel's centre to that of its first source texel.
  std::span<const float> fill_weights(std::int64_t offset, float* weights) const {
    std::size_t count = 0;
    std::int64_t total = 0;
    for (; offset < reach(); offset += source_width) {
      const std::int64_t whole = weight(std::abs(offset));
      weights[count++] = static_cast<float>(whole);
      total += whole;
    }
    for (float& each : std::span(weights, count)) each /= static_cast<float>(total);
    return {weights, count};
  }
};

std::int64_t divide_down(std::int64_t value, std::int64_t divisor) {
  return (value < 0 ? value - divisor + 1 : value) / divisor;
}

}  // namespace

Taps::Taps(std::uint32_t source_side, std::uint32_t target_side, Filter filter) {
  const Kernel kernel{2 * std::int64_t{target_side}, 2 * std::int64_t{source_side},
                      source_side == target_side ? Filter::box : filter};
  most_weights_ = (2 * kernel.reach() + kernel.source_width - 1) / kernel.source_width;
  // The weights repeat wherever the two grids line up again: at every texel, for most mips.
  const std::size_t period = target_side / std::gcd(source_side, target_side);
  weights_.resize(period * most_weights_);
  for (std::size_t target = 0; target < target_side; ++target) {
    // From the centre of source texel 0.
    const auto centre = static_cast<std::int64_t>(target) * kernel.target_width + source_side - target_side;
    firsts_.push_back(divide_down(centre - kernel.reach(), kernel.source_width) + 1);
    weights_of_target_.push_back(target < period ? kernel.fill_weights(firsts_.back() * kernel.source_width - centre,
                                                                       &weights_[target * most_weights_])
                                                 : weights_of_target_[target - period]);
  }
}

}  // namespace retrotex
