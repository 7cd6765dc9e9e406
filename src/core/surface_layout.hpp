#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>

#include "core/pixel_format.hpp"
#include "retrotex/text.hpp"

// The only code that computes where surfaces lie. Sides have passed checked_size(), so one chain is below 2^31 bytes
// and 64-bit sums of fewer than 2^32 chains cannot overflow.

namespace retrotex {

/// Throws Error if a side is 0 or past the limit. `offset` is where the header holds the sides.
Size checked_size(std::uint64_t width, std::uint64_t height, std::optional<std::uint64_t> offset = {});

/// The frames in a flipbook's grid. Throws Error if they are past the limit.
std::uint32_t checked_frame_count(Size grid, std::optional<std::uint64_t> offset = {});

/// Sides stop at 1, so that a chain goes on until both have reached it.
constexpr Size level_size(Size top, std::uint32_t level) {
  return {std::max(1U, top.width >> level), std::max(1U, top.height >> level)};
}

constexpr std::uint32_t full_chain_levels(Size top) {
  return static_cast<std::uint32_t>(std::bit_width(std::max(top.width, top.height)));
}

constexpr Size size_in_blocks(Size size) {
  return {(size.width + 3) / 4, (size.height + 3) / 4};
}

constexpr bool sides_are_powers_of_two(Size size) {
  return std::has_single_bit(size.width) && std::has_single_bit(size.height);
}

std::uint64_t surface_bytes(const Encoding& encoding, Size size);

/// Bytes in the first `levels` levels of one layer, which is also where the next level starts.
std::uint64_t chain_bytes(const Encoding& encoding, Size top, std::uint32_t levels);

/// How many whole levels, at most the full chain, fit in `size_bytes`.
std::uint32_t levels_that_fit(const Encoding& encoding, Size top, std::uint64_t size_bytes);

}  // namespace retrotex
