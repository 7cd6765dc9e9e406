// Each 128 bits of a vector decode one block: its palette fills them, and byte shuffles look the selectors up.

#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/block_decode.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cstring>

#include "codecs/blocks.hpp"

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE::blocks {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::ScalableTag<std::uint8_t>;
using PairTag = hn::Repartition<std::uint16_t, ByteTag>;
using Octets = hn::Vec<ByteTag>;
using Pairs = hn::Vec<PairTag>;

constexpr std::uint32_t group_blocks = hn::MaxLanes(ByteTag()) / 16;
constexpr std::uint32_t group_width = 4 * group_blocks;

// Where each half of a block starts. A block of eight bytes is loaded into both.
constexpr std::uint8_t first_half = 0;
constexpr std::uint8_t second_half = 8;

// The same sixteen bytes for every block, from one value for each lane.
template <class Tag, int... values>
HWY_INLINE hn::Vec<Tag> repeated() {
  static_assert(sizeof...(values) * sizeof(hn::TFromD<Tag>) == 16);
  alignas(16) static constexpr std::array lanes{static_cast<hn::TFromD<Tag>>(values)...};
  return LoadDup128(Tag(), lanes.data());
}

template <int... values>
HWY_INLINE Pairs pairs() {
  return repeated<PairTag, values...>();
}

template <int... values>
HWY_INLINE Octets octets() {
  return repeated<ByteTag, values...>();
}

// For each of eight lanes, the two bytes of its block that start at an offset.
template <int... offsets>
HWY_INLINE Pairs pairs_at(Octets block) {
  return BitCast(PairTag(),
                 TableLookupBytes(block, BitCast(ByteTag(), pairs<(offsets | (offsets + 1) % 16 << 8)...>())));
}

// Sixteen bytes from two sets of eight values below 256.
HWY_INLINE Octets narrow(Pairs first, Pairs second) {
  const Octets mixed = BitCast(ByteTag(), first | hn::ShiftLeft<8>(second));
  return TableLookupBytes(mixed, octets<0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15>());
}

// Four RGBA colours. `Dxt1` blocks may have three, and then `spare` holds the alpha of the fourth.
template <bool dxt1>
HWY_INLINE Octets colour_palette(Octets block, Pairs spare) {
  const Pairs codes = pairs_at<8, 8, 8, 8, 10, 10, 10, 10>(block);
  // Move each field to the top; multiplying then repeats its high bits below it.
  const Pairs fields =
      (codes * pairs<1, 32, 2048, 0, 1, 32, 2048, 0>()) & pairs<0xF800, 0xFC00, 0xF800, 0, 0xF800, 0xFC00, 0xF800, 0>();
  Pairs ends = MulHigh(fields, pairs<264, 260, 264, 0, 264, 260, 264, 0>());
  if constexpr (dxt1) ends |= pairs<0, 0, 0, 255, 0, 0, 0, 255>();
  const Pairs sums = ends + hn::CombineShiftRightBytes<8>(PairTag(), ends, ends);
  const Pairs thirds = MulHigh(sums + ends, Set(PairTag(), 65536 / 3 + 1));
  if constexpr (!dxt1) return narrow(ends, thirds);
  const Pairs midpoint_and_spare = hn::CombineShiftRightBytes<8>(PairTag(), spare, hn::ShiftRight<1>(sums));
  const auto four_colours = pairs_at<8, 8, 8, 8, 8, 8, 8, 8>(block) > pairs_at<10, 10, 10, 10, 10, 10, 10, 10>(block);
  return narrow(ends, IfThenElse(four_colours, thirds, midpoint_and_spare));
}

// For each texel, where its colour starts in the palette.
HWY_INLINE Octets colour_offsets(Octets block) {
  const Pairs to_top = pairs<1 << 14, 1 << 12, 1 << 10, 1 << 8, 1 << 6, 1 << 4, 1 << 2, 1>();
  const Pairs upper = hn::ShiftRight<12>(pairs_at<12, 12, 12, 12, 12, 12, 12, 12>(block) * to_top);
  const Pairs lower = hn::ShiftRight<12>(pairs_at<14, 14, 14, 14, 14, 14, 14, 14>(block) * to_top);
  return narrow(upper, lower) & Set(ByteTag(), 12);
}

// The sixteen values of a DXT5 alpha, BC4 or BC5 half.
template <int at>
HWY_INLINE Octets ramp_values(Octets block) {
  const Pairs both = pairs_at<at, at, at, at, at, at, at, at>(block);
  const Pairs first = both & Set(PairTag(), 255);
  const Pairs second = hn::ShiftRight<8>(both);
  const Pairs sevenths = first * pairs<7, 0, 6, 5, 4, 3, 2, 1>() + second * pairs<0, 7, 1, 2, 3, 4, 5, 6>();
  const Pairs fifths = first * pairs<5, 0, 4, 3, 2, 1, 0, 0>() + second * pairs<0, 5, 1, 2, 3, 4, 0, 0>();
  const Pairs palette = IfThenElse(first > second, MulHigh(sevenths, Set(PairTag(), 65536 / 7 + 1)),
                                   MulHigh(fifths, Set(PairTag(), 65536 / 5 + 1)) | pairs<0, 0, 0, 0, 0, 0, 0, 255>());

  // Eight selectors of three bits fill three bytes.
  const Pairs to_top = pairs<1 << 13, 1 << 10, 1 << 7, 1 << 12, 1 << 9, 1 << 6, 1 << 11, 1 << 8>();
  const Pairs upper = pairs_at<at + 2, at + 2, at + 2, at + 3, at + 3, at + 3, at + 4, at + 4>(block) * to_top;
  const Pairs lower = pairs_at<at + 5, at + 5, at + 5, at + 6, at + 6, at + 6, at + 7, at + 7>(block) * to_top;
  const Octets selectors = narrow(hn::ShiftRight<13>(upper), hn::ShiftRight<13>(lower));
  return TableLookupBytes(BitCast(ByteTag(), palette), selectors + selectors);
}

HWY_INLINE Octets nibble_values(Octets block) {
  const Octets nibbles = InterleaveLower(ByteTag(), block & Set(ByteTag(), 15), hn::ShiftRight<4>(block));
  return nibbles | hn::ShiftLeft<4>(nibbles);
}

// Copies the four values of row `y` into the channels of their texels that `channels` has ones in.
HWY_INLINE Octets spread_row(Octets values, int y, std::uint32_t channels) {
  const Octets texel = octets<0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3>() + Set(ByteTag(), 4 * y);
  const Octets unwanted = BitCast(ByteTag(), Set(hn::Repartition<std::uint32_t, ByteTag>(), ~channels));
  return TableLookupBytesOr0(values, texel | unwanted);
}

constexpr std::uint32_t red = 0xFF, green = 0xFF00, blue = 0xFF0000, alpha = 0xFF000000;

HWY_INLINE Octets colour_row(Octets palette, Octets offsets, int y) {
  const Octets channel = octets<0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3>();
  return TableLookupBytes(palette, spread_row(offsets, y, red | green | blue | alpha) | channel);
}

template <PixelFormat format>
HWY_INLINE Octets decode_row(Octets block, Pairs spare, int y) {
  const Octets opaque = octets<0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255>();
  if constexpr (format == PixelFormat::bc4) {
    return spread_row(ramp_values<first_half>(block), y, red | green | blue) | opaque;
  } else if constexpr (format == PixelFormat::bc5) {
    return Or3(spread_row(ramp_values<first_half>(block), y, red),
               spread_row(ramp_values<second_half>(block), y, green), opaque);
  } else if constexpr (format == PixelFormat::dxt1) {
    return colour_row(colour_palette<true>(block, spare), colour_offsets(block), y);
  } else {
    const Octets alphas = format == PixelFormat::dxt3 ? nibble_values(block) : ramp_values<first_half>(block);
    return colour_row(colour_palette<false>(block, spare), colour_offsets(block), y) | spread_row(alphas, y, alpha);
  }
}

template <PixelFormat format>
constexpr std::size_t block_bytes = format == PixelFormat::dxt1 || format == PixelFormat::bc4 ? 8 : 16;

template <PixelFormat format>
HWY_INLINE Octets load_group(const std::uint8_t* stored) {
  if constexpr (block_bytes<format> == 16) return LoadU(ByteTag(), stored);
  const hn::Half<ByteTag> half;
  const auto quads = BitCast(hn::Repartition<std::uint32_t, decltype(half)>(), LoadU(half, stored));
  const Octets spaced = BitCast(ByteTag(), PromoteTo(hn::Repartition<std::uint64_t, ByteTag>(), quads));
  return TableLookupBytes(spaced, octets<0, 1, 2, 3, 8, 9, 10, 11, 0, 1, 2, 3, 8, 9, 10, 11>());
}

// Once this is unrolled, the four rows share all the work that does not depend on `y`.
template <PixelFormat format>
HWY_INLINE void decode_group(const std::uint8_t* stored, Pairs spare, MutableImageView texels) {
  const Octets block = load_group<format>(stored);
  HWY_UNROLL(4)
  for (int y = 0; y < 4; ++y) StoreU(decode_row<format>(block, spare, y), ByteTag(), &texels.row(y)->red);
}

// A group that the picture's edge cuts goes by way of whole ones on the stack.
template <PixelFormat format>
void decode_cut_group(ByteSpan stored, Pairs spare, MutableImageView texels) {
  std::array<std::uint8_t, group_blocks * block_bytes<format>> padded{};
  std::copy(stored.begin(), stored.end(), padded.begin());
  std::array<Rgba, 4 * group_width> decoded;
  const MutableImageView whole{decoded.data(), {group_width, 4}, group_width};
  decode_group<format>(padded.data(), spare, whole);
  for (std::uint32_t y = 0; y < texels.size.height; ++y) std::copy_n(whole.row(y), texels.size.width, texels.row(y));
}

template <PixelFormat format>
void decode_as(ByteSpan stored, Dxt1Selector3 selector3, MutableImageView texels) {
  const Pairs spare = selector3 == Dxt1Selector3::transparent ? Zero(PairTag()) : pairs<0, 0, 0, 255, 0, 0, 0, 255>();
  const std::uint8_t* next = stored.data();
  for (std::uint32_t top = 0; top < texels.size.height; top += 4) {
    const std::uint32_t height = std::min(4U, texels.size.height - top);
    std::uint32_t left = 0;
    for (; height == 4 && left + group_width <= texels.size.width; left += group_width) {
      decode_group<format>(next, spare, texels.cropped(left, top, {group_width, 4}));
      next += group_blocks * block_bytes<format>;
    }
    for (; left < texels.size.width; left += group_width) {
      const std::uint32_t width = std::min(group_width, texels.size.width - left);
      const std::size_t size_bytes = (width + 3) / 4 * block_bytes<format>;
      decode_cut_group<format>({next, size_bytes}, spare, texels.cropped(left, top, {width, height}));
      next += size_bytes;
    }
  }
}

}  // namespace

void decode(const Encoding& encoding, ByteSpan stored, MutableImageView texels) {
  switch (block_coding_of(encoding.format)) {
    case BlockCoding::dxt1:
      return decode_as<PixelFormat::dxt1>(stored, encoding.selector3, texels);
    case BlockCoding::dxt3:
      return decode_as<PixelFormat::dxt3>(stored, encoding.selector3, texels);
    case BlockCoding::dxt5:
      return decode_as<PixelFormat::dxt5>(stored, encoding.selector3, texels);
    case BlockCoding::bc4:
      return decode_as<PixelFormat::bc4>(stored, encoding.selector3, texels);
    case BlockCoding::bc5:
      return decode_as<PixelFormat::bc5>(stored, encoding.selector3, texels);
  }
}

}  // namespace retrotex::HWY_NAMESPACE::blocks
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace retrotex {

void decode_blocks(const Encoding& encoding, ByteSpan blocks, MutableImageView texels) {
  RETROTEX_DISPATCH(blocks::decode)(encoding, blocks, texels);
}

}  // namespace retrotex
#endif
