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

  /// Where the first weight applies. Taps may lie outside the source, by up to margin().
  std::ptrdiff_t first(std::size_t target) const { return firsts_[target]; }
  std::span<const float> weights(std::size_t target) const {
    return {weights_.data() + starts_[target], weights_.data() + starts_[target + 1]};
  }
  std::size_t margin() const { return static_cast<std::size_t>(-firsts_.front()); }
  std::size_t most_weights() const { return most_weights_; }

 private:
  std::vector<std::ptrdiff_t> firsts_;
  std::vector<std::size_t> starts_{0};
  std::vector<float> weights_;
  std::size_t most_weights_ = 0;
};

}  // namespace retrotex
