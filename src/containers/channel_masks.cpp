#include "containers/channel_masks.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/findings/format.hpp"

namespace retrotex {
namespace {

BitField field_of(std::uint32_t mask, std::uint32_t texel_bits, std::uint64_t offset) {
  if (mask == 0) return {};
  const BitField field{static_cast<std::uint8_t>(std::countr_zero(mask)),
                       static_cast<std::uint8_t>(std::popcount(mask))};
  if (mask_of(field) == mask && field.shift + field.bits <= static_cast<int>(texel_bits)) return field;
  throw Error(format_finding(
      "bad-header", fmt::format("the channel mask {:#x} is not one run of bits within a texel of {}", mask, texel_bits),
      offset));
}

// A named format gives each of its channels one byte of the texel, in any order.
PixelFormat format_of(const PackedLayout& layout) {
  using enum PixelFormat;
  std::uint32_t covered = 0;
  for (const BitField field : {layout.red, layout.green, layout.blue, layout.alpha}) {
    if (field.bits != 0 && (field.bits != 8 || field.shift % 8 != 0)) return masked;
    covered |= mask_of(field);
  }
  const bool has_alpha = layout.alpha.bits > 0;
  const PixelFormat named = is_grey(layout) ? (has_alpha ? grey_alpha : grey) : (has_alpha ? rgba : rgb);
  const bool fills_texel = std::popcount(covered) == 8 * layout.size_bytes;
  return fills_texel && layout.size_bytes == format_info(named).unit_bytes ? named : masked;
}

}  // namespace

std::uint32_t mask_of(BitField field) {
  return static_cast<std::uint32_t>(((std::uint64_t{1} << field.bits) - 1) << field.shift);
}

bool is_grey(const PackedLayout& layout) {
  return layout.red.bits > 0 && layout.red == layout.green && layout.red == layout.blue;
}

Encoding masked_encoding(std::uint32_t texel_bits, const ChannelMasks& masks, std::uint64_t offset) {
  if (masks == ChannelMasks{}) throw Error(format_finding("bad-header", "every channel mask is 0", offset));
  const auto field = [&](std::size_t channel) { return field_of(masks.at(channel), texel_bits, offset); };
  const PackedLayout layout{
      static_cast<std::uint8_t>(texel_bits / 8), ByteOrder::little, field(0), field(1), field(2), field(3)};
  return {format_of(layout), layout};
}

}  // namespace retrotex
