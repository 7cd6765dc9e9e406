#include "containers/png_filter.hpp"

#include <algorithm>
#include <cstring>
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

// Paeth predicts whichever neighbour is nearest to left + above - corner. That is the corner while it lies in the
// middle third between the other two, and else the one of them that is further from it.
template <class Words>
HWY_INLINE Words paeth(Words left, Words above, Words corner) {
  const Words low = hn::Min(left, above), high = hn::Max(left, above);
  const Words place = (corner + corner + corner - above) - left;
  return hn::IfThenElse(place > low, hn::IfThenElse(high > place, corner, low), high);
}

// Both rows have a texel of zeros before them, and all three have a vector's room after them.
void subtract_paeth(const std::uint8_t* row, const std::uint8_t* row_above, std::size_t row_bytes,
                    std::size_t unit_bytes, std::uint8_t* residue) {
  const hn::ScalableTag<std::int16_t> wide;
  const hn::Rebind<std::uint8_t, decltype(wide)> narrow;
  for (std::size_t at = 0; at < row_bytes; at += hn::Lanes(wide)) {
    const auto left = hn::PromoteTo(wide, hn::LoadU(narrow, row + at - unit_bytes));
    const auto above = hn::PromoteTo(wide, hn::LoadU(narrow, row_above + at));
    const auto corner = hn::PromoteTo(wide, hn::LoadU(narrow, row_above + at - unit_bytes));
    hn::StoreU(hn::LoadU(narrow, row + at) - hn::DemoteTo(narrow, paeth(left, above, corner)), narrow, residue + at);
  }
}

// Each texel needs the one before it, so a vector holds the channels of just one.
constexpr hn::FixedTag<std::int16_t, 4> channels;
constexpr hn::FixedTag<std::uint8_t, 4> channel_bytes;
using Texel = hn::Vec<decltype(channels)>;

template <std::size_t UnitBytes, class Predict>
void add_predictions(MutableByteSpan row, const std::uint8_t* row_above, const Predict& predict) {
  Texel left = hn::Zero(channels), corner = left;
  for (std::size_t at = 0; at < row.size(); at += UnitBytes) {
    const Texel above = hn::PromoteTo(channels, hn::LoadU(channel_bytes, row_above + at));
    const Texel residue = hn::PromoteTo(channels, hn::LoadU(channel_bytes, &row[at]));
    left = (residue + predict(left, above, corner)) & hn::Set(channels, 0xff);
    corner = above;
    std::array<std::uint8_t, 4> bytes;
    hn::StoreU(hn::DemoteTo(channel_bytes, left), channel_bytes, bytes.data());
    std::memcpy(&row[at], bytes.data(), UnitBytes);
  }
}

void unfilter_row(PngFilter filter, MutableByteSpan row, const std::uint8_t* row_above, std::size_t unit_bytes) {
  const auto add = [&](const auto& predict) HWY_ATTR {
    if (unit_bytes == 1) add_predictions<1>(row, row_above, predict);
    if (unit_bytes == 2) add_predictions<2>(row, row_above, predict);
    if (unit_bytes == 3) add_predictions<3>(row, row_above, predict);
    if (unit_bytes == 4) add_predictions<4>(row, row_above, predict);
  };
  if (filter == PngFilter::left) add([](Texel left, Texel, Texel) HWY_ATTR { return left; });
  if (filter == PngFilter::above) add([](Texel, Texel above, Texel) HWY_ATTR { return above; });
  if (filter == PngFilter::average)
    add([](Texel left, Texel above, Texel) HWY_ATTR { return hn::ShiftRight<1>(left + above); });
  if (filter == PngFilter::paeth)
    add([](Texel left, Texel above, Texel corner) HWY_ATTR { return paeth(left, above, corner); });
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
  if (!row_above.empty()) std::ranges::copy(row_above, &previous[margin_bytes]);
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

bool unfilter_png_rows(MutableByteSpan rows, Size size) {
  const std::size_t row_bytes = rows.size() / size.height - 1;
  for (std::size_t at = 0; at < rows.size(); at += 1 + row_bytes) {
    if (PngFilter{rows[at]} > PngFilter::paeth) return false;
  }
  const std::vector<std::uint8_t> zeros(size.width * sizeof(Rgba) + 1);
  const std::uint8_t* row_above = zeros.data();
  for (std::size_t y = 0; y < size.height; ++y) {
    const MutableByteSpan line = rows.subspan(y * (1 + row_bytes), 1 + row_bytes);
    RETROTEX_DISPATCH(unfilter_row)(PngFilter{line[0]}, line.subspan(1), row_above, row_bytes / size.width);
    std::memmove(&rows[y * row_bytes], &line[1], row_bytes);
    row_above = &rows[y * row_bytes];
  }
  return true;
}

}  // namespace retrotex
#endif
