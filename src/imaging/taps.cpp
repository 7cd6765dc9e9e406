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
    return std::llround(sinc(x) * sinc(x / lanczos_lobes) * (1 << 30));
  }
};

std::int64_t divide_down(std::int64_t value, std::int64_t divisor) {
  return (value < 0 ? value - divisor + 1 : value) / divisor;
}

}  // namespace

Taps::Taps(std::uint32_t source_side, std::uint32_t target_side, Filter filter) {
  const Kernel kernel{2 * std::int64_t{target_side}, 2 * std::int64_t{source_side},
                      source_side == target_side ? Filter::box : filter};
  // The pattern of weights repeats wherever the two grids line up again: at every texel, for a mip.
  const std::size_t period = target_side / std::gcd(source_side, target_side);
  std::vector<std::int64_t> whole_weights;
  for (std::size_t target = 0; target < target_side; ++target) {
    // From the centre of source texel 0.
    const std::int64_t centre =
        (static_cast<std::int64_t>(2 * target + 1) * kernel.target_width - kernel.source_width) / 2;
    firsts_.push_back(divide_down(centre - kernel.reach(), kernel.source_width) + 1);
    if (target >= period) {
      for (std::size_t at = starts_[target - period]; at < starts_[target - period + 1]; ++at) {
        weights_.push_back(weights_[at]);
      }
    } else {
      whole_weights.clear();
      for (auto at = firsts_.back() * kernel.source_width; at < centre + kernel.reach(); at += kernel.source_width) {
        whole_weights.push_back(kernel.weight(std::abs(at - centre)));
      }
      const auto total = static_cast<double>(std::reduce(whole_weights.begin(), whole_weights.end()));
      for (const std::int64_t weight : whole_weights) weights_.push_back(static_cast<float>(weight / total));
      most_weights_ = std::max(most_weights_, whole_weights.size());
    }
    starts_.push_back(weights_.size());
  }
}

}  // namespace retrotex
