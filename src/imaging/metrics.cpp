#include "imaging/metrics.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "core/simd.hpp"
#include "imaging/band_sum.hpp"
#include "imaging/portable_math.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/metrics.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "imaging/texel_vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE {
namespace {

HWY_INLINE Texels differences(Texels first, Texels second) {
  const auto a = hn::BitCast(d8, first), b = hn::BitCast(d8, second);
  return hn::BitCast(d32, hn::SaturatedSub(a, b) | hn::SaturatedSub(b, a));
}

HWY_INLINE Texels largest_channel(Texels texels) {
  return hn::Max(hn::Max(channel<red_shift>(texels), channel<green_shift>(texels)),
                 hn::Max(channel<blue_shift>(texels), channel<alpha_shift>(texels)));
}

// The square of a byte fits the low half of its lane, where multiplying is cheaper.
template <int Shift>
HWY_INLINE Texels squared(Texels texels) {
  const auto values = hn::BitCast(d16, channel<Shift>(texels));
  return hn::BitCast(d32, values * values);
}

// One lane holds at most a quarter of a row's squares, which fit 31 bits where all of them might not.
std::uint64_t sum_of_lanes(Texels sums) {
  std::array<std::int32_t, vector_texels> lanes;
  hn::StoreU(sums, d32, lanes.data());
  return std::accumulate(lanes.begin(), lanes.end(), std::uint64_t{0});
}

PixelError error_of(ImageView first, ImageView second) {
  const std::size_t width = first.size.width;
  PixelError error{.texels = first.size.area()};
  auto largest = hn::Zero(d8);
  for (std::uint32_t y = 0; y < first.size.height; ++y) {
    Texels rgb_sums = hn::Zero(d32), alpha_sums = hn::Zero(d32);
    for (std::size_t x = 0; x < width; x += vector_texels) {
      const Texels gaps = differences(load_texels(first.row(y), x, width), load_texels(second.row(y), x, width));
      largest = hn::Max(largest, hn::BitCast(d8, gaps));
      rgb_sums += squared<red_shift>(gaps) + squared<green_shift>(gaps) + squared<blue_shift>(gaps);
      alpha_sums += squared<alpha_shift>(gaps);
    }
    error.squared_rgb += sum_of_lanes(rgb_sums);
    error.squared_alpha += sum_of_lanes(alpha_sums);
  }
  error.largest =
      static_cast<std::uint8_t>(hn::GetLane(hn::MaxOfLanes(d32, largest_channel(hn::BitCast(d32, largest)))));
  return error;
}

// The square root lifts a difference of 1 to a visible 16.
HWY_INLINE Texels shade_of_error(Texels first, Texels second) {
  const Floats gap = hn::ConvertTo(df, largest_channel(differences(first, second)));
  const Texels shade = hn::NearestInt(hn::Sqrt(gap * hn::Set(df, 255)));
  return with_channel<alpha_shift>(shade * hn::Set(d32, 0x010101), hn::Set(d32, 255));
}

void draw_error(ImageView first, ImageView second, MutableImageView picture) {
  combine_texels(picture, shade_of_error, first, second);
}

}  // namespace
}  // namespace retrotex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace retrotex {
namespace {

std::optional<double> psnr(std::uint64_t squared_error, std::uint64_t values) {
  if (squared_error == 0) return {};
  const double ratio = 255.0 * 255 * static_cast<double>(values) / static_cast<double>(squared_error);
  return std::max(0.0, 10 * portable::log(ratio) / std::numbers::ln10);
}

}  // namespace

std::optional<double> PixelError::psnr_rgb() const {
  return psnr(squared_rgb, 3 * texels);
}

std::optional<double> PixelError::psnr_alpha() const {
  return psnr(squared_alpha, texels);
}

PixelError& PixelError::operator+=(const PixelError& other) {
  texels += other.texels;
  squared_rgb += other.squared_rgb;
  squared_alpha += other.squared_alpha;
  largest = std::max(largest, other.largest);
  return *this;
}

PixelError measure_error(ImageView first, ImageView second, const Executor& executor) {
  return sum_over_bands<PixelError>(executor, first.size, [&](std::uint32_t first_row, std::uint32_t rows) {
    return RETROTEX_DISPATCH(error_of)(first.rows(first_row, rows), second.rows(first_row, rows));
  });
}

PixelError measure_error(const StoredPicture& first, const StoredPicture& second, const Executor& executor) {
  return sum_over_bands<PixelError>(executor, first.size, [&](std::uint32_t first_row, std::uint32_t rows) {
    return RETROTEX_DISPATCH(error_of)(first.decode_rows(first_row, rows).view(),
                                       second.decode_rows(first_row, rows).view());
  });
}

Image error_picture(ImageView first, ImageView second) {
  Image picture(first.size);
  RETROTEX_DISPATCH(draw_error)(first, second, picture.edit());
  return picture;
}

}  // namespace retrotex
#endif
