#include "codecs/packed.hpp"

#include <algorithm>
#include <cstring>

#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/packed.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// A vector holds one texel in each 32-bit lane. Byte shuffles cannot leave their 128-bit block, so packed texels are
// first dealt out four to a block, and a shuffle made from the layout does the rest.

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::uint8_t> d8;
constexpr hn::ScalableTag<std::uint16_t> d16;
constexpr hn::ScalableTag<std::uint32_t> d32;
using Texels = hn::Vec<decltype(d32)>;
using Halves = hn::Vec<decltype(d16)>;
using Shuffle = hn::Vec<decltype(d8)>;

constexpr std::size_t vector_bytes = hn::MaxLanes(d8);
constexpr std::size_t vector_texels = hn::MaxLanes(d32);
constexpr int block_texels = 4;
constexpr int rgba_bytes = sizeof(Rgba);

/// For each byte of a texel that a shuffle makes, the byte of the source texel that it comes from.
using BytePicks = std::array<int, 4>;
constexpr int no_byte = -1;

/// Red, green, blue and alpha.
using Fields = std::array<BitField, 4>;

Shuffle make_shuffle(const BytePicks& picks, int from_bytes, int to_bytes) {
  HWY_ALIGN std::uint8_t control[block_texels * rgba_bytes];
  std::memset(control, 0x80, sizeof control);
  for (int texel = 0; texel < block_texels; ++texel) {
    for (int byte = 0; byte < to_bytes; ++byte) {
      if (picks[byte] != no_byte) control[texel * to_bytes + byte] = texel * from_bytes + picks[byte];
    }
  }
  return hn::LoadDup128(d8, control);
}

HWY_INLINE Texels shuffled(Texels texels, Shuffle shuffle) {
  return hn::BitCast(d32, hn::TableLookupBytesOr0(hn::BitCast(d8, texels), shuffle));
}

/// Moves 32-bit words, so that blocks of `from_words` become blocks of `to_words`. Four texels of n bytes are n words.
auto make_regrouping(std::size_t from_words, std::size_t to_words) {
  std::array<std::int32_t, vector_texels> sources{};
  for (std::size_t block = 0; block < vector_texels / block_texels; ++block) {
    for (std::size_t word = 0; word < std::min(from_words, to_words); ++word) {
      sources[block * to_words + word] = static_cast<std::int32_t>(block * from_words + word);
    }
  }
  return hn::SetTableIndices(d32, sources.data());
}

HWY_INLINE Halves halves(std::uint32_t low, std::uint32_t high) {
  return hn::BitCast(d16, hn::Set(d32, low | high << 16));
}

/// Where the byte of this significance lies in a stored texel. The mapping is its own inverse.
int stored_byte(const PackedLayout& layout, int significance) {
  if (significance < 0 || significance >= layout.size_bytes) return no_byte;
  return layout.order == ByteOrder::little ? significance : layout.size_bytes - 1 - significance;
}

bool are_whole_bytes(const Fields& fields) {
  return std::all_of(fields.begin(), fields.end(),
                     [](BitField field) { return field.bits == 0 || (field.bits == 8 && field.shift % 8 == 0); });
}

/// The rows on one side of a conversion. `room_bytes` may be touched from the start of the first row on; each later row
/// has `room_step_bytes` less.
template <class Byte>
struct Rows {
  Byte* first;
  std::ptrdiff_t stride_bytes;
  std::size_t texel_bytes, room_bytes, room_step_bytes;

  /// Whether the vector that ends before texel `end` of a row can be loaded or stored whole.
  bool has_room(std::uint32_t y, std::size_t end) const {
    return (end - vector_texels) * texel_bytes + vector_bytes <= room_bytes - y * room_step_bytes;
  }
};

// A vector may run on into the next packed row: rows are written in order, so that row is overwritten later.
template <class Byte>
Rows<Byte> packed_rows(std::span<Byte> packed, std::size_t texel_bytes, Size size) {
  const std::size_t row_bytes = size.width * texel_bytes;
  return {packed.data(), static_cast<std::ptrdiff_t>(row_bytes), texel_bytes, packed.size(), row_bytes};
}

template <class Byte, class Texel>
Rows<Byte> rgba_rows(BasicImageView<Texel> view) {
  return {reinterpret_cast<Byte*>(view.first_row), view.stride_texels * rgba_bytes, rgba_bytes,
          std::size_t{view.size.width} * rgba_bytes, 0};
}

template <class Convert>
void convert_rows(Rows<const std::uint8_t> from, Rows<std::uint8_t> to, Size size, Convert convert) {
  const auto regrouping_in = make_regrouping(from.texel_bytes, rgba_bytes);
  const auto regrouping_out = make_regrouping(rgba_bytes, to.texel_bytes);
  const auto convert_vector = [&](const std::uint8_t* source, std::uint8_t* target) HWY_ATTR {
    Texels texels = hn::BitCast(d32, hn::LoadU(d8, source));
    if (from.texel_bytes != rgba_bytes) texels = hn::TableLookupLanes(texels, regrouping_in);
    texels = convert(texels);
    if (to.texel_bytes != rgba_bytes) texels = hn::TableLookupLanes(texels, regrouping_out);
    hn::StoreU(hn::BitCast(d8, texels), d8, target);
  };
  for (std::uint32_t y = 0; y < size.height; ++y) {
    const std::uint8_t* source = from.first + from.stride_bytes * y;
    std::uint8_t* target = to.first + to.stride_bytes * y;
    std::size_t whole_texels = size.width - size.width % vector_texels;
    while (whole_texels > 0 && !(from.has_room(y, whole_texels) && to.has_room(y, whole_texels))) {
      whole_texels -= vector_texels;
    }
    HWY_UNROLL(4)
    for (std::size_t x = 0; x < whole_texels; x += vector_texels) {
      convert_vector(source + x * from.texel_bytes, target + x * to.texel_bytes);
    }
    for (std::size_t x = whole_texels; x < size.width; x += vector_texels) {
      const std::size_t count = std::min(vector_texels, size.width - x);
      HWY_ALIGN std::uint8_t padded[vector_bytes] = {};
      std::memcpy(padded, source + x * from.texel_bytes, count * from.texel_bytes);
      convert_vector(padded, padded);
      std::memcpy(target + x * to.texel_bytes, padded, count * to.texel_bytes);
    }
  }
}

/// How a field widens. Its top 8 bits lie in a window of two bytes, the higher of which holds its top bit. Masked there
/// and multiplied by a row of ones that are a field's width apart, they repeat, and bits 16 to 23 are the value.
struct Widening {
  int low_byte = no_byte, high_byte = no_byte;
  std::uint32_t mask = 0, multiplier = 0;
};

Widening widening_of(const PackedLayout& layout, BitField field) {
  if (field.bits == 0) return {};
  const int bits = std::min<int>(field.bits, 8);
  const int top_bit = field.shift + field.bits - 1;
  const int window_shift = 8 + top_bit % 8 + 1 - bits;
  Widening widening{stored_byte(layout, top_bit / 8 - 1), stored_byte(layout, top_bit / 8),
                    ((1U << bits) - 1) << window_shift};
  for (int filled = 0; filled < 8; filled += bits) widening.multiplier |= 1U << (24 - window_shift - bits - filled);
  return widening;
}

/// Widens two channels, into the two halves of each lane.
class PairWidener {
 public:
  PairWidener(const Widening& low, const Widening& high, int texel_bytes)
      : windows_(make_shuffle({low.low_byte, low.high_byte, high.low_byte, high.high_byte}, texel_bytes, rgba_bytes)),
        masks_(halves(low.mask, high.mask)),
        multipliers_(halves(low.multiplier, high.multiplier)) {}

  HWY_INLINE Halves operator()(Texels packed) const {
    return hn::MulHigh(hn::BitCast(d16, shuffled(packed, windows_)) & masks_, multipliers_);
  }

 private:
  Shuffle windows_;
  Halves masks_, multipliers_;
};

HWY_INLINE Halves red_and_blue(Texels texels) {
  return hn::BitCast(d16, texels) & hn::Set(d16, 0xFF);
}

HWY_INLINE Halves green_and_alpha(Texels texels) {
  return hn::ShiftRight<8>(hn::BitCast(d16, texels));
}

HWY_INLINE Texels interleaved(Halves red_blue, Halves green_alpha) {
  return hn::BitCast(d32, red_blue | hn::ShiftLeft<8>(green_alpha));
}

HWY_INLINE Texels with_brightness_as_red(Texels texels) {
  const auto [red, green, blue] = brightness_percent;
  const auto parts =
      hn::BitCast(d32, red_and_blue(texels) * halves(red, blue) + green_and_alpha(texels) * halves(green, 0));
  const auto hundredths = hn::BitCast(d16, parts + hn::ShiftRight<16>(parts)) + halves(50, 0);
  // x * 5243 >> 19 is x / 100 for every x below 43699.
  const auto grey = hn::ShiftRight<3>(hn::MulHigh(hundredths, halves(5243, 0)));
  return hn::AndNot(hn::Set(d32, 0xFF), texels) | hn::BitCast(d32, grey);
}

/// value * largest_code / 255, rounded. At every width, no other code widens to anything nearer.
HWY_INLINE Halves narrowed(Halves values, Halves largest_codes) {
  return hn::MulHigh(values * largest_codes + hn::Set(d16, 128), hn::Set(d16, 257));
}

std::uint32_t largest_code(BitField field) {
  return (1U << std::min<int>(field.bits, 8)) - 1;
}

/// Moves one channel's code to its field. A field wider than 8 bits repeats it.
class FieldPlacer {
 public:
  FieldPlacer(int channel, BitField field)
      : copies_(make_shuffle(copies_of(channel, field), rgba_bytes, rgba_bytes)),
        surplus_bits_(field.bits > 8 ? -field.bits & 7 : 0),
        shift_(field.shift) {}

  HWY_INLINE Texels operator()(Texels codes) const {
    return hn::ShiftLeftSame(hn::ShiftRightSame(shuffled(codes, copies_), surplus_bits_), shift_);
  }

 private:
  static BytePicks copies_of(int channel, BitField field) {
    BytePicks picks{no_byte, no_byte, no_byte, no_byte};
    for (int byte = 0; byte < rgba_bytes && byte * 8 < field.bits; ++byte) picks[byte] = channel;
    return picks;
  }

  Shuffle copies_;
  int surplus_bits_, shift_;
};

/// A field that several channels share is written by one of them: alpha if it is among them, else red.
Fields written_fields(const PackedLayout& layout) {
  Fields fields{layout.red, layout.green, layout.blue, layout.alpha};
  for (int colour = 0; colour < 3; ++colour) {
    if (fields[colour] == layout.alpha || (colour > 0 && fields[colour] == layout.red)) fields[colour] = {};
  }
  return fields;
}

}  // namespace

void decode_texels(const PackedLayout& layout, ByteSpan packed, MutableImageView texels) {
  const auto from = packed_rows(packed, layout.size_bytes, texels.size);
  const auto to = rgba_rows<std::uint8_t>(texels);
  const Texels absent_alpha = hn::Set(d32, layout.alpha.bits == 0 ? 0xFF000000U : 0U);
  const Widening red = widening_of(layout, layout.red), green = widening_of(layout, layout.green),
                 blue = widening_of(layout, layout.blue), alpha = widening_of(layout, layout.alpha);

  if (are_whole_bytes({layout.red, layout.green, layout.blue, layout.alpha})) {
    const Shuffle to_rgba =
        make_shuffle({red.high_byte, green.high_byte, blue.high_byte, alpha.high_byte}, layout.size_bytes, rgba_bytes);
    convert_rows(from, to, texels.size,
                 [=](Texels stored) HWY_ATTR { return shuffled(stored, to_rgba) | absent_alpha; });
    return;
  }
  const PairWidener red_blue(red, blue, layout.size_bytes);
  const PairWidener green_alpha(green, alpha, layout.size_bytes);
  convert_rows(from, to, texels.size, [=](Texels stored) HWY_ATTR {
    return interleaved(red_blue(stored), green_alpha(stored)) | absent_alpha;
  });
}

void encode_texels(const PackedLayout& layout, ImageView texels, MutableByteSpan packed) {
  const auto from = rgba_rows<const std::uint8_t>(texels);
  const auto to = packed_rows(packed, layout.size_bytes, texels.size);
  const Fields fields = written_fields(layout);
  const bool grey = stores_brightness(layout);

  if (are_whole_bytes(fields)) {
    BytePicks channels{no_byte, no_byte, no_byte, no_byte};
    for (int channel = 0; channel < 4; ++channel) {
      const int byte = stored_byte(layout, fields[channel].shift / 8);
      if (fields[channel].bits > 0 && byte != no_byte) channels[byte] = channel;
    }
    const Shuffle to_stored = make_shuffle(channels, rgba_bytes, layout.size_bytes);
    convert_rows(from, to, texels.size,
                 [=](Texels rgba) HWY_ATTR { return shuffled(grey ? with_brightness_as_red(rgba) : rgba, to_stored); });
    return;
  }
  const Halves largest_red_blue = halves(largest_code(fields[0]), largest_code(fields[2]));
  const Halves largest_green_alpha = halves(largest_code(fields[1]), largest_code(fields[3]));
  const FieldPlacer red(0, fields[0]), green(1, fields[1]), blue(2, fields[2]), alpha(3, fields[3]);
  const Shuffle to_stored =
      make_shuffle({stored_byte(layout, 0), stored_byte(layout, 1), stored_byte(layout, 2), stored_byte(layout, 3)},
                   rgba_bytes, layout.size_bytes);
  convert_rows(from, to, texels.size, [=](Texels rgba) HWY_ATTR {
    if (grey) rgba = with_brightness_as_red(rgba);
    const Texels codes = interleaved(narrowed(red_and_blue(rgba), largest_red_blue),
                                     narrowed(green_and_alpha(rgba), largest_green_alpha));
    return shuffled(red(codes) | green(codes) | blue(codes) | alpha(codes), to_stored);
  });
}

}  // namespace retrotex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace retrotex {

void decode_packed(const PackedLayout& layout, ByteSpan packed, MutableImageView texels) {
  RETROTEX_DISPATCH(decode_texels)(layout, packed, texels);
}

void encode_packed(const PackedLayout& layout, ImageView texels, MutableByteSpan packed) {
  RETROTEX_DISPATCH(encode_texels)(layout, texels, packed);
}

}  // namespace retrotex
#endif
