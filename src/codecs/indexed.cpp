#include "codecs/indexed.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "codecs/ncc_table.hpp"
#include "codecs/nearest_colour.hpp"
#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/indexed.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Loads each texel's colour into all lanes, which costs no arithmetic, and blends those vectors into one. That is more
/// than twice as fast as a gather on Zen 3.
template <bool HasAlpha>
class PaletteDecoder {
  using Words = hn::CappedTag<std::uint32_t, 8>;

 public:
  static constexpr std::size_t group_texels = hn::MaxLanes(Words());

  explicit PaletteDecoder(const ColourTable& table) : colours_(table.colours.data()) {}

  HWY_INLINE void operator()(const std::uint8_t* indexed, Rgba* texels) const {
    auto rgba = four_colours(indexed);
    if constexpr (group_texels == 8) rgba = hn::OddEvenBlocks(four_colours(indexed + (HasAlpha ? 8 : 4)), rgba);
    if constexpr (HasAlpha) {
      const auto stored = hn::BitCast(hn::Rebind<std::uint16_t, Words>(),
                                      hn::LoadU(hn::CappedTag<std::uint8_t, 2 * group_texels>(), indexed));
      rgba &= hn::ShiftLeft<24>(hn::PromoteTo(Words(), stored)) | hn::Set(Words(), 0xFFFFFF);
    }
    constexpr hn::Repartition<std::uint8_t, Words> bytes;
    hn::StoreU(hn::BitCast(bytes, rgba), bytes, &texels->red);
  }

 private:
  HWY_INLINE hn::Vec<Words> four_colours(const std::uint8_t* indexed) const {
    std::array<std::uint32_t, HasAlpha ? 2 : 1> stored;
    std::memcpy(stored.data(), indexed, sizeof stored);
    const auto colour = [&](int texel) HWY_ATTR {
      const int byte = HasAlpha ? 2 * texel + 1 : texel;
      return hn::Set(Words(), std::bit_cast<std::uint32_t>(colours_[stored[byte / 4] >> byte % 4 * 8 & 0xFF]));
    };
    const auto pair = [&](int first) HWY_ATTR {
      return hn::BitCast(hn::Repartition<std::uint64_t, Words>(), hn::OddEven(colour(first + 1), colour(first)));
    };
    return hn::BitCast(Words(), hn::OddEven(pair(2), pair(0)));
  }

  const Rgba* colours_;
};

constexpr hn::ScalableTag<std::uint8_t> d8;
using Plane = hn::Vec<decltype(d8)>;

/// A byte shuffle looks up 16 values, which suits Y, and each channel of I + Q.
template <class ValueOf>
Plane make_lookup(const ValueOf& value_of) {
  HWY_ALIGN std::uint8_t values[16];
  for (int entry = 0; entry < 16; ++entry)
    values[entry] = static_cast<std::uint8_t>(std::clamp<double>(value_of(entry), 0, 255));
  return hn::LoadDup128(d8, values);
}

/// One channel of I + Q, as the amount to add or the amount to take away. Saturating either is the card's clamp.
struct ChannelOffsets {
  Plane rises, falls;

  ChannelOffsets(const NccTable& table, int channel)
      : rises(make_lookup([&](int index) { return table.offset(index, channel); })),
        falls(make_lookup([&](int index) { return -table.offset(index, channel); })) {}

  HWY_INLINE Plane added_to(Plane y, Plane iq) const {
    return hn::SaturatedSub(hn::SaturatedAdd(y, hn::TableLookupBytes(rises, iq)), hn::TableLookupBytes(falls, iq));
  }
};

constexpr hn::ScalableTag<std::uint16_t> d16;
constexpr hn::ScalableTag<std::uint32_t> d32;

/// Deals runs of `run_words` words out to the 128-bit blocks in turn. Interleaving works within blocks, and then leaves
/// each vector's texels in order, without the slow shuffles between blocks.
auto make_dealing(std::size_t run_words) {
  constexpr std::size_t blocks = hn::MaxLanes(d32) / 4;
  std::array<std::int32_t, hn::MaxLanes(d32)> sources{};
  for (std::size_t word = 0; word < sources.size(); ++word) {
    const std::size_t run = word % 4 / run_words * blocks + word / 4;
    sources[word] = static_cast<std::int32_t>(run * run_words + word % run_words);
  }
  return hn::SetTableIndices(d32, sources.data());
}

template <bool HasAlpha>
class NccDecoder {
 public:
  static constexpr std::size_t group_texels = hn::MaxLanes(d8);

  explicit NccDecoder(const NccTable& table)
      : y_(make_lookup([&](int entry) { return table.y[entry]; })), red_(table, 0), green_(table, 1), blue_(table, 2) {}

  HWY_INLINE void operator()(const std::uint8_t* indexed, Rgba* texels) const {
    Plane alpha = hn::Set(d8, 255);
    Plane indices = dealt(indexed);
    if constexpr (HasAlpha) {
      constexpr hn::ScalableTag<std::uint64_t> d64;
      const auto first = hn::BitCast(d64, hn::TableLookupBytes(indices, even_bytes_first_));
      const auto second = hn::BitCast(d64, hn::TableLookupBytes(dealt(indexed + group_texels), even_bytes_first_));
      alpha = hn::BitCast(d8, hn::InterleaveLower(d64, first, second));
      indices = hn::BitCast(d8, hn::InterleaveUpper(d64, first, second));
    }
    const Plane y = hn::TableLookupBytes(y_, hn::ShiftRight<4>(indices));
    const Plane iq = indices & hn::Set(d8, 15);
    const Plane red = red_.added_to(y, iq), green = green_.added_to(y, iq), blue = blue_.added_to(y, iq);
    store(hn::ZipLower(d16, red, green), hn::ZipLower(d16, blue, alpha), texels);
    store(hn::ZipUpper(d16, red, green), hn::ZipUpper(d16, blue, alpha), texels + group_texels / 2);
  }

 private:
  HWY_INLINE Plane dealt(const std::uint8_t* bytes) const {
    return hn::BitCast(d8, hn::TableLookupLanes(hn::BitCast(d32, hn::LoadU(d8, bytes)), dealing_));
  }

  static HWY_INLINE void store(hn::Vec<decltype(d16)> red_green, hn::Vec<decltype(d16)> blue_alpha, Rgba* texels) {
    hn::StoreU(hn::BitCast(d8, hn::ZipLower(d32, red_green, blue_alpha)), d8, &texels->red);
    hn::StoreU(hn::BitCast(d8, hn::ZipUpper(d32, red_green, blue_alpha)), d8, &texels[group_texels / 4].red);
  }

  Plane y_;
  ChannelOffsets red_, green_, blue_;
  Plane even_bytes_first_ = make_lookup([](int byte) { return byte % 8 * 2 + byte / 8; });
  decltype(make_dealing(1)) dealing_ = make_dealing(HasAlpha ? 2 : 1);
};

template <bool HasAlpha, template <bool> class Decoder, class Table>
void decode_rows(const Table& table, const std::uint8_t* indexed, MutableImageView texels) {
  constexpr std::size_t texel_bytes = HasAlpha ? 2 : 1;
  constexpr std::size_t group_texels = Decoder<HasAlpha>::group_texels;
  const Decoder<HasAlpha> decode_group(table);
  const std::size_t rest = texels.size.width % group_texels;
  const std::size_t whole = texels.size.width - rest;
  for (std::uint32_t y = 0; y < texels.size.height; ++y, indexed += texels.size.width * texel_bytes) {
    Rgba* const row = texels.row(y);
    HWY_UNROLL(4)
    for (std::size_t x = 0; x < whole; x += group_texels) decode_group(indexed + x * texel_bytes, row + x);
    if (rest == 0) continue;
    std::array<std::uint8_t, group_texels * texel_bytes> padded{};
    std::array<Rgba, group_texels> decoded;
    std::copy_n(indexed + whole * texel_bytes, rest * texel_bytes, padded.begin());
    decode_group(padded.data(), decoded.data());
    std::copy_n(decoded.begin(), rest, row + whole);
  }
}

template <bool HasAlpha>
void decode_with(const ColourTable& table, const std::uint8_t* indexed, MutableImageView texels) {
  if (table.storage == Storage::ncc) {
    decode_rows<HasAlpha, NccDecoder>(read_ncc_table(table.stored.span()), indexed, texels);
  } else {
    decode_rows<HasAlpha, PaletteDecoder>(table, indexed, texels);
  }
}

}  // namespace

void decode_indices(const Encoding& encoding, ByteSpan indexed, MutableImageView texels) {
  (encoding.has_alpha() ? decode_with<true> : decode_with<false>)(*encoding.table, indexed.data(), texels);
}

}  // namespace retrotex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace retrotex {

void decode_indexed(const Encoding& encoding, ByteSpan indexed, MutableImageView texels) {
  RETROTEX_DISPATCH(decode_indices)(encoding, indexed, texels);
}

void encode_indexed(const Encoding& encoding, ImageView texels, MutableByteSpan indexed) {
  const NearestColour nearest(encoding.table->colours);
  const bool has_alpha = encoding.has_alpha();
  std::vector<std::uint8_t> indices(texels.size.width);
  std::uint8_t* next = indexed.data();
  for (std::uint32_t y = 0; y < texels.size.height; ++y) {
    const std::span row(texels.row(y), texels.size.width);
    nearest.find(row, indices.data());
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (has_alpha) *next++ = row[x].alpha;
      *next++ = indices[x];
    }
  }
}

}  // namespace retrotex
#endif
