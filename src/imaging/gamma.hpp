#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace retrotex {

/// Converts between stored values and linear light from 0 to 1.
class GammaCurve {
 public:
  /// `gamma` is positive.
  explicit GammaCurve(float gamma);

  float to_light(std::uint8_t value) const { return light_[value]; }

  /// The value that is nearest on the stored scale.
  std::uint8_t to_value(float light) const {
    light = light > 0 ? std::min(light, 1.0F) : 0.0F;
    std::size_t value = lowest_values_[bucket_of(light)];
    value += light >= upper_bounds_[value] ? 1 : 0;  // The usual step, without a branch to mispredict.
    while (light >= upper_bounds_[value]) ++value;
    return static_cast<std::uint8_t>(value);
  }

 private:
  // A float's exponent and the top 8 bits of its fraction.
  static std::size_t bucket_of(float light) { return std::bit_cast<std::uint32_t>(light) >> 15; }

  std::array<float, 256> light_{};
  std::array<float, 256> upper_bounds_{};
  std::vector<std::uint8_t> lowest_values_;
};

}  // namespace retrotex
