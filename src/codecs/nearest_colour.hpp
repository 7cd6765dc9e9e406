#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "retrotex/image.hpp"

namespace retrotex {

/// Finds the entry of a table whose red, green and blue lie nearest to a colour's. The search is exact, and the first
/// of equally near entries wins.
class NearestColour {
 public:
  /// Takes 1 to 256 entries.
  explicit NearestColour(std::span<const Rgba> entries);

  /// Writes one index for each colour.
  void find(std::span<const Rgba> colours, std::uint8_t* indices) const;

  /// What the kernel reads: the terms of each entry's score, padded to whole vectors with entries that never win.
  struct Terms {
    alignas(64) std::array<std::int16_t, 512> red_blue, green;
    alignas(64) std::array<std::int32_t, 256> constant;
    std::size_t count;
  };

 private:
  Terms terms_;
};

}  // namespace retrotex
