#include "containers/png_filter.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "containers/png_filter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::ScalableTag<std::uint8_t>;
using TexelTag = hn::Repartition<std::uint32_t, ByteTag>;
using Octets = hn::Vec<ByteTag>;
using Texels = hn::Vec<TexelTag>;

HWY_INLINE auto is_at_most_half(Octets part, Octets whole) {
  return SaturatedSub(part, SaturatedSub(whole, part)) == Zero(ByteTag());
}

// Paeth predicts whichever neighbour is nearest to left + above - corner. That is the corner while it lies in the
// middle third between the other two, and else the one of them that is further from it.
HWY_INLINE Octets paeth(Octets left, Octets above, Octets corner) {
  const Octets low = Min(left, above), high = Max(left, above);
  const Octets from_low = SaturatedSub(corner, low), to_high = SaturatedSub(high, corner);
  return IfThenElse(is_at_most_half(to_high, from_low), low,
                    IfThenElse(is_at_most_half(from_low, to_high), high, corner));
}

// Both rows have a texel of zeros before them, and all three have a vector's room after them.
void subtract_paeth(const std::uint8_t* row, const std::uint8_t* row_above, std::size_t row_bytes,
                    std::size_t unit_bytes, std::uint8_t* residue) {
  const ByteTag bytes;
  for (std::size_t at = 0; at < row_bytes; at += Lanes(bytes)) {
    const Octets prediction = paeth(LoadU(bytes, row + at - unit_bytes), LoadU(bytes, row_above + at),
                                    LoadU(bytes, row_above + at - unit_bytes));
    StoreU(LoadU(bytes, row + at) - prediction, bytes, residue + at);
  }
}

// Undoing a filter is serial along a row, since each texel needs the one before it. But from the row above it needs
// nothing further right than itself. So a group of rows is undone at once: each has 32 bits of a vector, and runs one
// quad of four texels behind the row above.
constexpr std::size_t group_rows = hn::MaxLanes(TexelTag());
constexpr std::size_t quad_texels = 4;
constexpr hn::FixedTag<std::uint8_t, 16> quad_bytes;
using Quad = hn::Vec<decltype(quad_bytes)>;

// One quad from each row of a group, with four bytes for each texel.
struct alignas(sizeof(Texels)) Front {
  std::array<std::array<std::uint32_t, group_rows>, quad_texels> vectors;

  // Placed so that transposing gives vectors whose lanes are the rows in their order.
  std::uint8_t* quad_of(std::size_t row) { return reinterpret_cast<std::uint8_t*>(&vectors[row % 4][row / 4 * 4]); }
};

using FourVectors = std::array<Texels, quad_texels>;

HWY_INLINE FourVectors riffle(const FourVectors& in) {
  const TexelTag tag;
  return {InterleaveLower(tag, in[0], in[2]), InterleaveUpper(tag, in[0], in[2]), InterleaveLower(tag, in[1], in[3]),
          InterleaveUpper(tag, in[1], in[3])};
}

// Within each 128 bits.
HWY_INLINE FourVectors transpose(const FourVectors& vectors) {
  return riffle(riffle(vectors));
}

HWY_INLINE Octets predict(Octets filters, Octets left, Octets above, Octets corner) {
  const auto uses = [&](PngFilter filter) HWY_ATTR { return filters == Set(ByteTag(), static_cast<int>(filter)); };
  const Octets average = AverageRound(left, above) - ((left ^ above) & Set(ByteTag(), 1));
  const Octets neighbour = IfThenElse(uses(PngFilter::left), left, IfThenElseZero(uses(PngFilter::above), above));
  return IfThenElse(uses(PngFilter::paeth), paeth(left, above, corner),
                    IfThenElse(uses(PngFilter::average), average, neighbour));
}

// Turns residues into texels. A row has zeros until it starts, and they stay zeros.
void add_predictions(std::span<Front> fronts, Octets filters, const std::uint8_t* row_above, std::size_t quads,
                     std::size_t unit_bytes) {
  const TexelTag tag;
  const auto one_row_down = IndicesFromVec(tag, (Iota(tag, 0) - Set(tag, 1)) & Set(tag, group_rows - 1));
  FourVectors texels{Zero(tag), Zero(tag), Zero(tag), Zero(tag)};
  Octets left = Zero(ByteTag()), corner = left;
  for (std::size_t index = 0; index < fronts.size(); ++index) {
    auto& stored = fronts[index].vectors;
    const FourVectors residues = transpose({Load(tag, stored[0].data()), Load(tag, stored[1].data()),
                                            Load(tag, stored[2].data()), Load(tag, stored[3].data())});
    const std::uint8_t* const top_quad = row_above + std::min(index, quads - 1) * quad_texels * unit_bytes;
    HWY_UNROLL(4)
    for (std::size_t x = 0; x < quad_texels; ++x) {
      std::uint32_t top = 0;
      std::memcpy(&top, top_quad + x * unit_bytes, sizeof top);
      const Octets above =
          BitCast(ByteTag(), IfThenElse(FirstN(tag, 1), Set(tag, top), TableLookupLanes(texels[x], one_row_down)));
      left = BitCast(ByteTag(), residues[x]) + predict(filters, left, above, corner);
      corner = above;
      texels[x] = BitCast(tag, left);
    }
    const FourVectors by_row = transpose(texels);
    HWY_UNROLL(4)
    for (std::size_t x = 0; x < quad_texels; ++x) Store(by_row[x], tag, stored[x].data());
  }
}

// The shuffle that takes a quad with `from_bytes` for each texel to one with `to_bytes`. Spare bytes hold anything.
HWY_INLINE Quad respacing(std::size_t from_bytes, std::size_t to_bytes) {
  std::array<std::uint8_t, 16> sources{};
  for (std::size_t at = 0; at < quad_texels * to_bytes; ++at) sources[at] = at / to_bytes * from_bytes + at % to_bytes;
  return LoadU(quad_bytes, sources.data());
}

void spread_row(const std::uint8_t* from, std::size_t unit_bytes, Quad widening, std::span<Front> fronts,
                std::size_t row) {
  for (Front& front : fronts) {
    Store(TableLookupBytes(LoadU(quad_bytes, from), widening), quad_bytes, front.quad_of(row));
    from += quad_texels * unit_bytes;
  }
}

void collect_row(std::span<Front> fronts, std::size_t row, Quad narrowing, std::size_t unit_bytes, std::uint8_t* to) {
  for (Front& front : fronts) {
    StoreU(TableLookupBytes(Load(quad_bytes, front.quad_of(row)), narrowing), quad_bytes, to);
    to += quad_texels * unit_bytes;
  }
}

Bytes unfilter_rows(Size size, std::size_t unit_bytes, const ReadPngRows& read) {
  const std::size_t row_bytes = size.width * unit_bytes, quads = (size.width + quad_texels - 1) / quad_texels;
  const Quad widening = respacing(unit_bytes, 4), narrowing = respacing(4, unit_bytes);
  // A row's last quad is loaded and stored whole.
  const Buffer lines(group_rows * (1 + row_bytes) + sizeof(Quad));
  Buffer texels(size.height * row_bytes + sizeof(Quad));
  const std::vector<std::uint8_t> zeros(row_bytes + sizeof(Quad));
  std::vector<Front> fronts(quads + group_rows - 1);
  const auto fronts_of = [&](std::size_t row) { return std::span(fronts).subspan(row, quads); };
  const auto line = [&](std::size_t row) { return lines.data() + row * (1 + row_bytes); };

  for (std::size_t top = 0; top < size.height; top += group_rows) {
    const std::size_t rows = std::min(group_rows, size.height - top);
    std::uint8_t* const output = texels.data() + top * row_bytes;
    if (!read(lines.span().first(rows * (1 + row_bytes)))) return {};
    std::array<std::uint32_t, group_rows> filters{};
    for (std::size_t row = 0; row < rows; ++row) {
      if (PngFilter{*line(row)} > PngFilter::paeth) return {};
      filters[row] = *line(row) * 0x01010101U;
    }
    if (filters == decltype(filters){}) {
      for (std::size_t row = 0; row < rows; ++row) std::copy_n(line(row) + 1, row_bytes, output + row * row_bytes);
      continue;
    }
    for (std::size_t row = 0; row < rows; ++row) spread_row(line(row) + 1, unit_bytes, widening, fronts_of(row), row);
    add_predictions(fronts, BitCast(ByteTag(), LoadU(TexelTag(), filters.data())),
                    top == 0 ? zeros.data() : output - row_bytes, quads, unit_bytes);
    for (std::size_t row = 0; row < rows; ++row) {
      collect_row(fronts_of(row), row, narrowing, unit_bytes, output + row * row_bytes);
    }
  }
  return std::move(texels).finish(size.height * row_bytes);
}

}  // namespace
}  // namespace retrotex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace retrotex {

void filter_png_rows(ByteSpan texels, ByteSpan row_above, Size size, PngFilter filter, MutableByteSpan filtered) {
  constexpr std::size_t margin_bytes = 64;
  const std::size_t row_bytes = texels.size() / size.height;
  std::vector<std::uint8_t> row(filter == PngFilter::paeth ? row_bytes + 2 * margin_bytes : 0);
  std::vector<std::uint8_t> previous(row.size()), residue(row.size());
  if (!row_above.empty()) std::copy_n(row_above.data(), row_above.size(), &previous[margin_bytes]);
  for (std::size_t y = 0; y < size.height; ++y) {
    const std::uint8_t* result = &texels[y * row_bytes];
    if (filter == PngFilter::paeth) {
      std::copy_n(result, row_bytes, &row[margin_bytes]);
      RETROTEX_DISPATCH(subtract_paeth)
      (&row[margin_bytes], &previous[margin_bytes], row_bytes, row_bytes / size.width, residue.data());
      row.swap(previous);
      result = residue.data();
    }
    const MutableByteSpan line = filtered.subspan(y * (1 + row_bytes), 1 + row_bytes);
    line[0] = static_cast<std::uint8_t>(filter);
    std::copy_n(result, row_bytes, &line[1]);
  }
}

Bytes unfilter_png_rows(Size size, std::size_t unit_bytes, const ReadPngRows& read) {
  return RETROTEX_DISPATCH(unfilter_rows)(size, unit_bytes, read);
}

}  // namespace retrotex
#endif
