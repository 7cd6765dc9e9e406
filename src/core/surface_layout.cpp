#include "core/surface_layout.hpp"

#include <fmt/format.h>

#include "core/findings/common.hpp"
#include "core/limits.hpp"

namespace retrotex {

Size checked_size(std::uint64_t width, std::uint64_t height, std::optional<std::uint64_t> offset) {
  if (width == 0 || height == 0) {
    throw Error(
        common_finding("bad-size", fmt::format("the size is {}x{}, and no side may be 0", width, height), offset));
  }
  if (std::max(width, height) > largest_side_texels) {
    throw Error(common_finding(
        "over-limit",
        fmt::format("the size is {}x{}, and the limit for a side is {}", width, height, largest_side_texels), offset));
  }
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

std::string size_text(Size size) {
  return fmt::format("{}x{}", size.width, size.height);
}

std::uint32_t checked_frame_count(Size grid, std::optional<std::uint64_t> offset) {
  if (grid.area() <= limits::frames) return static_cast<std::uint32_t>(grid.area());
  throw Error(common_finding(
      "over-limit", fmt::format("the flipbook has {} frames, and the limit is {}", grid.area(), limits::frames),
      offset));
}

std::uint64_t surface_bytes(const Encoding& encoding, Size size) {
  return std::uint64_t{(is_block_format(encoding.format) ? size_in_blocks(size) : size).area()} * encoding.unit_bytes();
}

std::uint64_t chain_bytes(const Encoding& encoding, Size top, std::uint32_t levels) {
  std::uint64_t total = 0;
  for (std::uint32_t level = 0; level < levels; ++level) total += surface_bytes(encoding, level_size(top, level));
  return total;
}

std::uint32_t levels_that_fit(const Encoding& encoding, Size top, std::uint64_t size_bytes) {
  std::uint32_t levels = full_chain_levels(top);
  while (chain_bytes(encoding, top, levels) > size_bytes) --levels;
  return levels;
}

}  // namespace retrotex
