#include "imaging/channels.hpp"

#include "codecs/packed.hpp"
#include "core/simd.hpp"
#include "imaging/band_sum.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/channels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "imaging/texel_vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE {
namespace {

PixelTraits traits_of(ImageView texels) {
  const std::size_t width = texels.size.width;
  PixelTraits traits{.texels = texels.size.area()};
  Texels unequal_neighbours = hn::Zero(d32);
  Texels alphas_plus_one = hn::Zero(d32);
  for (std::uint32_t y = 0; y < texels.size.height; ++y) {
    Texels alpha_sums = hn::Zero(d32);
    for (std::size_t x = 0; x < width; x += vector_texels) {
      const Texels some = load_texels(texels.row(y), x, width);
      unequal_neighbours |= some ^ hn::ShiftRight<8>(some);
      alphas_plus_one |= channel<alpha_shift>(some) + hn::Set(d32, 1);
      alpha_sums += channel<alpha_shift>(some);
    }
    traits.alpha_sum += hn::GetLane(hn::SumOfLanes(d32, alpha_sums));
  }
  traits.grey = hn::AllTrue(d32, (unequal_neighbours & hn::Set(d32, 0xffff)) == hn::Zero(d32));
  traits.binary_alpha = hn::AllTrue(d32, (alphas_plus_one & hn::Set(d32, 0xfe)) == hn::Zero(d32));
  return traits;
}

void fill_alpha(MutableImageView texels) {
  const auto opaque = [](Texels some) HWY_ATTR { return with_channel<alpha_shift>(some, hn::Set(d32, 255)); };
  combine_texels(texels, opaque, texels);
}

void take_alpha(ImageView from, MutableImageView to) {
  const auto merged = [](Texels colours, Texels alphas)
                          HWY_ATTR { return with_channel<alpha_shift>(colours, channel<alpha_shift>(alphas)); };
  combine_texels(to, merged, to, from);
}

// A normal's components run from -255 to 255 here, so their squares are exact.
template <int Shift>
HWY_INLINE Floats component(Texels texels) {
  return hn::ConvertTo(df, hn::ShiftLeft<1>(channel<Shift>(texels)) - hn::Set(d32, 255));
}

template <int Shift>
HWY_INLINE Texels with_component(Texels texels, Floats value) {
  return with_channel<Shift>(texels, hn::NearestInt((value + hn::Set(df, 255)) * hn::Set(df, 0.5F)));
}

HWY_INLINE Texels with_derived_z(Texels texels) {
  const Floats x = component<red_shift>(texels), y = component<green_shift>(texels);
  return with_component<blue_shift>(texels, hn::Sqrt(hn::Max(hn::Set(df, 255 * 255) - x * x - y * y, hn::Zero(df))));
}

HWY_INLINE Texels with_unit_length(Texels texels) {
  const Floats x = component<red_shift>(texels), y = component<green_shift>(texels), z = component<blue_shift>(texels);
  const Floats length = hn::Sqrt(x * x + y * y + z * z);
  // Normals that cancel out leave only rounding, of up to one step in each channel.
  const auto cancelled = length < hn::Set(df, 6);
  const Floats scale = hn::IfThenZeroElse(cancelled, hn::Set(df, 255) / length);
  texels = with_component<green_shift>(with_component<red_shift>(texels, x * scale), y * scale);
  return with_component<blue_shift>(texels, hn::IfThenElse(cancelled, hn::Set(df, 255), z * scale));
}

void fill_z(MutableImageView texels) {
  combine_texels(texels, with_derived_z, texels);
}

void fix_lengths(MutableImageView texels) {
  combine_texels(texels, with_unit_length, texels);
}

}  // namespace
}  // namespace retrotex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace retrotex {

PixelTraits& PixelTraits::operator+=(const PixelTraits& other) {
  texels += other.texels;
  alpha_sum += other.alpha_sum;
  grey = grey && other.grey;
  binary_alpha = binary_alpha && other.binary_alpha;
  return *this;
}

PixelTraits analyse(ImageView texels, const Executor& executor) {
  return sum_over_bands<PixelTraits>(executor, texels.size, [&](std::uint32_t first_row, std::uint32_t rows) {
    return RETROTEX_DISPATCH(traits_of)(texels.rows(first_row, rows));
  });
}

PixelTraits analyse(const StoredPicture& picture, const Executor& executor) {
  return sum_over_bands<PixelTraits>(executor, picture.size, [&](std::uint32_t first_row, std::uint32_t rows) {
    return RETROTEX_DISPATCH(traits_of)(picture.decode_rows(first_row, rows, picture.row_order).view());
  });
}

void make_opaque(MutableImageView texels) {
  RETROTEX_DISPATCH(fill_alpha)(texels);
}

void copy_alpha(ImageView from, MutableImageView to) {
  RETROTEX_DISPATCH(take_alpha)(from, to);
}

void brightness_to_alpha(MutableImageView texels) {
  for (std::uint32_t y = 0; y < texels.size.height; ++y) {
    for (Rgba& texel : std::span(texels.row(y), texels.size.width)) texel.alpha = brightness(texel);
  }
}

void derive_normal_z(MutableImageView texels) {
  RETROTEX_DISPATCH(fill_z)(texels);
}

void normalise(MutableImageView texels, const Executor& executor) {
  for_each_band(executor, texels.size, 1 << 17, [&](std::uint32_t first_row, std::uint32_t rows) {
    RETROTEX_DISPATCH(fix_lengths)(texels.rows(first_row, rows));
  });
}

}  // namespace retrotex
#endif
