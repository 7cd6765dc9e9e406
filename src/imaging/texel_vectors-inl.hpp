// Rows of texels as vectors with one texel in each 32-bit lane. Highway includes this once for each target.
#if defined(RETROTEX_TEXEL_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETROTEX_TEXEL_VECTORS_INL
#undef RETROTEX_TEXEL_VECTORS_INL
#else
#define RETROTEX_TEXEL_VECTORS_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "retrotex/image.hpp"

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::uint8_t> d8;
constexpr hn::ScalableTag<std::uint16_t> d16;
constexpr hn::ScalableTag<std::int32_t> d32;
constexpr hn::ScalableTag<float> df;
using Texels = hn::Vec<decltype(d32)>;
using Floats = hn::Vec<decltype(df)>;
constexpr std::size_t vector_texels = hn::MaxLanes(d32);

constexpr int red_shift = 0, green_shift = 8, blue_shift = 16, alpha_shift = 24;

/// The texels from `x` on, of a row of `width`. Lanes past its end are 0.
HWY_INLINE Texels load_texels(const Rgba* row, std::size_t x, std::size_t width) {
  std::array<Rgba, vector_texels> padded;
  const bool whole = x + vector_texels <= width;
  if (HWY_UNLIKELY(!whole)) {
    padded = {};
    std::copy(row + std::min(x, width), row + width, padded.data());
  }
  return hn::BitCast(d32, hn::LoadU(d8, reinterpret_cast<const std::uint8_t*>(whole ? row + x : padded.data())));
}

HWY_INLINE void store_texels(Texels texels, Rgba* row, std::size_t x, std::size_t width) {
  std::array<Rgba, vector_texels> padded;
  const bool whole = x + vector_texels <= width;
  hn::StoreU(hn::BitCast(d8, texels), d8, reinterpret_cast<std::uint8_t*>(whole ? row + x : padded.data()));
  if (HWY_UNLIKELY(!whole)) std::copy_n(padded.data(), width - x, row + x);
}

/// Sets each vector of `result` to `combine` of the vectors at the same place in `sources`, which may include it.
template <class Combine, class... Views>
void combine_texels(MutableImageView result, const Combine& combine, Views... sources) {
  const std::size_t width = result.size.width;
  for (std::uint32_t y = 0; y < result.size.height; ++y) {
    for (std::size_t x = 0; x < width; x += vector_texels) {
      store_texels(combine(load_texels(sources.row(y), x, width)...), result.row(y), x, width);
    }
  }
}

template <int Shift>
HWY_INLINE Texels channel(Texels texels) {
  return hn::ShiftRight<Shift>(texels) & hn::Set(d32, 0xff);
}

template <int Shift>
HWY_INLINE Texels with_channel(Texels texels, Texels values) {
  return hn::AndNot(hn::ShiftLeft<Shift>(hn::Set(d32, 0xff)), texels) | hn::ShiftLeft<Shift>(values);
}

}  // namespace retrotex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
