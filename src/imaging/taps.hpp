#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "retrotex/format.hpp"

namespace retrotex {

/// How much each source texel lends to each target texel, along one axis. The weights of a target texel sum to 1, and
/// are exactly those of its mirror image, reversed.
class Taps {
 public:
  Taps(std::uint32_t source_side, std::uint32_t target_side, Filter filter);
  Taps(const Taps&) = delete;
  Taps& operator=(const Taps&) = delete;

  /// Where the first weight applies.
  std::ptrdiff_t first(std::size_t target) const { return firsts_[target]; }
  /// Zeros follow them, up to most_weights().
  std::span<const float> weights(std::size_t target) const { return weights_of_target_[target]; }
  std::size_t most_weights() const { return most_weights_; }
  /// How far outside the source a weight, or one of those zeros, may apply.
  std::size_t margin() const { return most_weights_; }

 private:
  std::size_t most_weights_ = 0;
  std::vector<std::ptrdiff_t> firsts_;
  std::vector<float> weights_;
  std::vector<std::span<const float>> weights_of_target_;
};

}  // namespace retrotex
