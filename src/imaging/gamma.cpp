#include "imaging/gamma.hpp"

#include <limits>

#include "imaging/portable_math.hpp"

namespace retrotex {

GammaCurve::GammaCurve(float gamma) {
  const auto light_at = [gamma](double value) {
    // Black stays below every bound, however steep the curve.
    return std::max(static_cast<float>(portable::pow(value / 255, gamma)), std::numeric_limits<float>::min());
  };
  for (int value = 0; value < 255; ++value) {
    upper_bounds_[value] = light_at(value + 0.5);
    light_[value + 1] = light_at(value + 1);
    lowest_values_.resize(bucket_of(upper_bounds_[value]) + 1, static_cast<std::uint8_t>(value));
  }
  upper_bounds_[255] = std::numeric_limits<float>::infinity();
  lowest_values_.resize(bucket_of(1) + 1, 255);
}

}  // namespace retrotex
