#include "codecs/indexed.hpp"

#include <algorithm>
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

/// Looks four texels up at a time. Plain loads, put together in a vector, are twice as fast as a gather on Zen 3.
template <bool HasAlpha>
class PaletteDecoder {
 public:
  static constexpr std::size_t group_texels = 4;

  explicit PaletteDecoder(const ColourTable& table) : colours_(table.colours.data()) {}

  HWY_INLINE void operator()(const std::uint8_t* indexed, Rgba* texels) const {
    std::conditional_t<HasAlpha, std::uint64_t, std::uint32_t> stored;
    std::memcpy(&stored, indexed, sizeof stored);
    const auto colour = [&](int texel) HWY_ATTR {
      const Rgba& entry = colours_[stored >> (HasAlpha ? 16 * texel + 8 : 8 * texel) & 0xFF];
      return hn::LoadU(hn::Full32<std::uint8_t>(), &entry.red);
    };
    constexpr hn::Full64<std::uint8_t> pair;
    auto rgba = hn::Combine(Group(), hn::Combine(pair, colour(3), colour(2)), hn::Combine(pair, colour(1), colour(0)));
    if constexpr (HasAlpha) {
      constexpr hn::Full128<std::uint32_t> words;
      const auto values = hn::PromoteTo(words, hn::BitCast(hn::Full64<std::uint16_t>(), hn::LoadU(pair, indexed)));
      rgba &= hn::BitCast(Group(), hn::ShiftLeft<24>(values) | hn::Set(words, 0xFFFFFF));
    }
    hn::StoreU(rgba, Group(), &texels->red);
  }

 private:
  using Group = hn::Full128<std::uint8_t>;

  const Rgba* colours_;
};

constexpr hn::ScalableTag<std::uint8_t> d8;
using Plane = hn::Vec<decltype(d8)>;

/// A byte shuffle looks up 16 values, which suits Y, and each channel of I + Q.
template <class ValueOf>
Plane make_lookup(const ValueOf& value_of) {
  HWY_ALIGN std::uint8_t values[16];
  for (int entry = 0; entry < 16; ++entry)
    values[entry] = static_cast<std::uint8_t>(std::clamp(value_of(entry), 0., 255.));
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

template <bool HasAlpha>
class NccDecoder {
 public:
  static constexpr std::size_t group_texels = hn::MaxLanes(d8);

  explicit NccDecoder(const NccTable& table)
      : y_(make_lookup([&](int entry) { return table.y[entry]; })), red_(table, 0), green_(table, 1), blue_(table, 2) {}

  HWY_INLINE void operator()(const std::uint8_t* indexed, Rgba* texels) const {
    Plane alpha = hn::Set(d8, 255);
    Plane indices = hn::LoadU(d8, indexed);
    if constexpr (HasAlpha) hn::LoadInterleaved2(d8, indexed, alpha, indices);
    const Plane y = hn::TableLookupBytes(y_, hn::ShiftRight<4>(indices));
    const Plane iq = indices & hn::Set(d8, 15);
    hn::StoreInterleaved4(red_.added_to(y, iq), green_.added_to(y, iq), blue_.added_to(y, iq), alpha, d8,
                          reinterpret_cast<std::uint8_t*>(texels));
  }

 private:
  Plane y_;
  ChannelOffsets red_, green_, blue_;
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
