#pragma once

#include <cstddef>
#include <string_view>

#include "retrotex/image.hpp"

// An NWN portrait is five files, whose names end in these letters. The game shows the top of each canvas.

namespace retrotex {

/// From the largest. Each canvas has half the sides of the one before.
inline constexpr std::string_view portrait_letters = "hlmst";

/// The proportions of the part that is shown.
inline constexpr Size portrait_shape{16, 25};

constexpr Size portrait_canvas(std::size_t letter_index) {
  return {256U >> letter_index, 512U >> letter_index};
}

}  // namespace retrotex
