#include "containers/png_filter.hpp"

#include <algorithm>
#include <vector>

#include "core/buffer.hpp"
#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "containers/png_filter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Paeth predicts whichever of three neighbours is nearest to left + above - corner. Both rows have a texel of zeros
// before them, and all three have a vector's room after them.
void subtract_paeth(const std::uint8_t* row, const std::uint8_t* row_above, std::size_t row_bytes,
                    std::size_t unit_bytes, std::uint8_t* residue) {
  const hn::ScalableTag<std::int16_t> wide;
  const hn::Rebind<std::uint8_t, decltype(wide)> narrow;
  for (std::size_t at = 0; at < row_bytes; at += hn::Lanes(wide)) {
    const auto left = hn::PromoteTo(wide, hn::LoadU(narrow, row + at - unit_bytes));
    const auto above = hn::PromoteTo(wide, hn::LoadU(narrow, row_above + at));
    const auto corner = hn::PromoteTo(wide, hn::LoadU(narrow, row_above + at - unit_bytes));
    const auto from_left = hn::Abs(above - corner);
    const auto from_above = hn::Abs(left - corner);
    const auto from_corner = hn::Abs((above - corner) + (left - corner));
    const auto other = hn::IfThenElse(from_corner < from_above, corner, above);
    const auto prediction = hn::IfThenElse(hn::Min(from_above, from_corner) < from_left, other, left);
    hn::StoreU(hn::LoadU(narrow, row + at) - hn::DemoteTo(narrow, prediction), narrow, residue + at);
  }
}

}  // namespace
}  // namespace retrotex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace retrotex {

Bytes filter_png_rows(ByteSpan texels, Size size, PngFilter filter) {
  constexpr std::size_t margin_bytes = 64;
  const std::size_t row_bytes = texels.size() / size.height;
  const std::size_t size_bytes = texels.size() + size.height;
  Buffer filtered(size_bytes + margin_bytes);
  std::vector<std::uint8_t> row(row_bytes + 2 * margin_bytes);
  std::vector<std::uint8_t> row_above(row.size());
  for (std::size_t y = 0; y < size.height; ++y) {
    std::uint8_t* const line = filtered.data() + y * (1 + row_bytes);
    line[0] = static_cast<std::uint8_t>(filter);
    std::copy_n(&texels[y * row_bytes], row_bytes, filter == PngFilter::none ? line + 1 : &row[margin_bytes]);
    if (filter == PngFilter::none) continue;
    RETROTEX_DISPATCH(subtract_paeth)
    (&row[margin_bytes], &row_above[margin_bytes], row_bytes, row_bytes / size.width, line + 1);
    row.swap(row_above);
  }
  return std::move(filtered).finish(size_bytes);
}

}  // namespace retrotex
#endif
