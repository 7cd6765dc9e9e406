#include "imaging/filter.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "core/bands.hpp"
#include "core/simd.hpp"
#include "imaging/taps.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "imaging/filter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "imaging/texel_vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE {
namespace {

// The mean of four texels, in 16-bit lanes that hold every other channel.
HWY_INLINE Texels mean_of_four(Texels a, Texels b, Texels c, Texels d) {
  const auto one = hn::Set(d16, 1);
  const auto low_mean = [one](auto... texels) HWY_ATTR {
    const auto sum = ((texels & hn::Set(d16, 0xff)) + ...);
    return hn::ShiftRight<2>(sum + one + (hn::ShiftRight<2>(sum) & one));
  };
  const auto mean = [&](auto... texels) HWY_ATTR {
    return low_mean(texels...) | hn::ShiftLeft<8>(low_mean(hn::ShiftRight<8>(texels)...));
  };
  return hn::BitCast(d32, mean(hn::BitCast(d16, a), hn::BitCast(d16, b), hn::BitCast(d16, c), hn::BitCast(d16, d)));
}

// Gives the same texels as the general filter does for a 2x2 box.
void halve(ImageView source, MutableImageView target) {
  const std::size_t width = target.size.width;
  for (std::uint32_t y = 0; y < target.size.height; ++y) {
    const Rgba* const upper = source.row(2 * y);
    const Rgba* const lower = source.row(2 * y + 1);
    for (std::size_t x = 0; x < width; x += vector_texels) {
      const Texels upper_left = load_texels(upper, 2 * x, 2 * width);
      const Texels upper_right = load_texels(upper, 2 * x + vector_texels, 2 * width);
      const Texels lower_left = load_texels(lower, 2 * x, 2 * width);
      const Texels lower_right = load_texels(lower, 2 * x + vector_texels, 2 * width);
      const Texels means =
          mean_of_four(hn::ConcatEven(d32, upper_right, upper_left), hn::ConcatOdd(d32, upper_right, upper_left),
                       hn::ConcatEven(d32, lower_right, lower_left), hn::ConcatOdd(d32, lower_right, lower_left));
      store_texels(means, target.row(y), x, width);
    }
  }
}

// The general filter works on rows of four floats a texel, with room for a whole last vector.
constexpr std::size_t channels = 4;
constexpr hn::FixedTag<float, channels> one_texel;
constexpr hn::Rebind<std::uint8_t, decltype(df)> narrow;
constexpr std::size_t vector_floats = hn::MaxLanes(df);

std::size_t row_floats(std::size_t width) {
  return hwy::RoundUpTo(width * channels, vector_floats);
}

void widen_row(const Rgba* row, std::size_t width, float* values) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(row);
  std::size_t at = 0;
  for (; at + vector_floats <= width * channels; at += vector_floats) {
    hn::StoreU(hn::ConvertTo(df, hn::PromoteTo(d32, hn::LoadU(narrow, bytes + at))), df, values + at);
  }
  std::copy(bytes + at, bytes + width * channels, values + at);
}

void narrow_row(const float* values, std::size_t width, Rgba* row) {
  auto* const bytes = reinterpret_cast<std::uint8_t*>(row);
  for (std::size_t at = 0; at < width * channels; at += vector_floats) {
    const auto rounded = hn::DemoteTo(narrow, hn::NearestInt(hn::LoadU(df, values + at)));
    if (at + vector_floats <= width * channels) {
      hn::StoreU(rounded, narrow, bytes + at);
    } else {
      std::array<std::uint8_t, vector_floats> last;
      hn::StoreU(rounded, narrow, last.data());
      std::copy_n(last.data(), width * channels - at, bytes + at);
    }
  }
}

void row_to_light(const Rgba* row, std::size_t width, const FilterPass& pass, float* values) {
  const GammaCurve& gamma = *pass.gamma;
  for (std::size_t x = 0; x < width; ++x, values += channels) {
    const Rgba texel = row[x];
    const int solid = texel.alpha >= least_solid_alpha ? 255 : 0;
    const auto alpha = static_cast<float>(pass.weighting == Weighting::unless_hole ? solid : texel.alpha);
    const float weight = pass.weighting == Weighting::equal ? 1 : alpha;
    values[0] = gamma.to_light(texel.red) * weight;
    values[1] = gamma.to_light(texel.green) * weight;
    values[2] = gamma.to_light(texel.blue) * weight;
    values[3] = alpha;
  }
}

// Replaces the colours that narrow_row() gave.
void colours_from_light(const float* values, std::size_t width, const FilterPass& pass, Rgba* row) {
  const GammaCurve& gamma = *pass.gamma;
  for (std::size_t x = 0; x < width; ++x, values += channels) {
    // Below a half, alpha rounds to 0 and the colour is never used.
    const float scale = pass.weighting == Weighting::equal ? 1 : 1 / std::max(values[3], 0.5F);
    row[x] = {gamma.to_value(values[0] * scale), gamma.to_value(values[1] * scale), gamma.to_value(values[2] * scale),
              row[x].alpha};
  }
}

std::size_t inside(std::ptrdiff_t position, std::ptrdiff_t side, Edge edge) {
  return edge == Edge::wrap ? (position % side + side) % side : std::clamp<std::ptrdiff_t>(position, 0, side - 1);
}

// The source rows that neighbouring target rows share, as floats. Where those would take too much room, some are
// converted again.
class SourceRows {
 public:
  SourceRows(ImageView source, const FilterPass& pass, std::size_t wanted_rows)
      : source_(source),
        pass_(pass),
        stride_floats_(row_floats(source.size.width)),
        held_(std::clamp<std::size_t>(most_floats / stride_floats_, 1, wanted_rows), no_row),
        values_(held_.size() * stride_floats_) {}

  /// Valid until the next call.
  const float* row(std::ptrdiff_t position) {
    const std::size_t slot = inside(position, std::ssize(held_), Edge::wrap);
    float* const values = &values_[slot * stride_floats_];
    if (held_[slot] == position) return values;
    held_[slot] = position;
    const Rgba* const texels = source_.row(inside(position, source_.size.height, pass_.vertical_edge));
    if (pass_.gamma != nullptr) {
      row_to_light(texels, source_.size.width, pass_, values);
    } else {
      widen_row(texels, source_.size.width, values);
    }
    return values;
  }

 private:
  static constexpr std::size_t most_floats = 1 << 19;
  static constexpr std::ptrdiff_t no_row = std::numeric_limits<std::ptrdiff_t>::min();

  ImageView source_;
  const FilterPass& pass_;
  std::size_t stride_floats_;
  std::vector<std::ptrdiff_t> held_;
  std::vector<float> values_;
};

// Sets `sums` to `before` + `weight` * `values`. A null `before` is all zeros.
void add_weighted(const float* before, float weight, const float* values, std::size_t count, float* sums) {
  for (std::size_t at = 0; at < count; at += vector_floats) {
    const Floats part = hn::Set(df, weight) * hn::LoadU(df, values + at);
    hn::StoreU(before != nullptr ? hn::LoadU(df, before + at) + part : part, df, sums + at);
  }
}

// The upper and lower taps are each summed from the outside in, so that a flipped picture rounds alike.
void filter_down(SourceRows& rows, std::ptrdiff_t first, std::span<const float> weights, std::span<float> lower_sums,
                 float* sums) {
  const std::size_t count = lower_sums.size();
  const auto add_tap = [&](std::ptrdiff_t tap, bool starts, float* into) HWY_ATTR {
    add_weighted(starts ? nullptr : into, weights[tap], rows.row(first + tap), count, into);
  };
  const std::ptrdiff_t half = std::ssize(weights) / 2;
  for (std::ptrdiff_t tap = 0; tap < half; ++tap) add_tap(tap, tap == 0, sums);
  for (std::ptrdiff_t tap = 0; tap < half; ++tap) add_tap(std::ssize(weights) - 1 - tap, tap == 0, lower_sums.data());
  if (half > 0) add_weighted(sums, 1, lower_sums.data(), count, sums);
  if (weights.size() % 2 == 1) add_tap(half, half == 0, sums);
}

void fill_margins(float* values, std::ptrdiff_t width, std::ptrdiff_t margin, Edge edge) {
  for (std::ptrdiff_t distance = 1; distance <= margin; ++distance) {
    for (const std::ptrdiff_t x : {-distance, width - 1 + distance}) {
      std::copy_n(values + inside(x, width, edge) * channels, channels, values + x * std::ptrdiff_t{channels});
    }
  }
}

void filter_across(const float* values, const Taps& taps, std::size_t width, float* sums) {
  for (std::size_t x = 0; x < width; ++x) {
    const float* texel = values + taps.first(x) * std::ptrdiff_t{channels};
    auto sum = hn::Zero(one_texel);
    for (const float weight : taps.weights(x)) {
      sum += hn::Set(one_texel, weight) * hn::LoadU(one_texel, texel);
      texel += channels;
    }
    hn::StoreU(sum, one_texel, sums + x * channels);
  }
}

// `band` is the target's rows from `first_row` on.
void filter_band(ImageView source, const FilterPass& pass, const Taps& across, const Taps& down,
                 std::uint32_t first_row, MutableImageView band) {
  SourceRows rows(source, pass, down.most_weights());
  std::vector<float> lower_sums(row_floats(source.size.width));
  std::vector<float> with_margins(lower_sums.size() + 2 * across.margin() * channels);
  std::vector<float> result(row_floats(band.size.width));
  float* const column_sums = &with_margins[across.margin() * channels];
  for (std::uint32_t y = 0; y < band.size.height; ++y) {
    filter_down(rows, down.first(first_row + y), down.weights(first_row + y), lower_sums, column_sums);
    fill_margins(column_sums, source.size.width, static_cast<std::ptrdiff_t>(across.margin()), pass.horizontal_edge);
    filter_across(column_sums, across, band.size.width, result.data());
    narrow_row(result.data(), band.size.width, band.row(y));
    if (pass.gamma != nullptr) colours_from_light(result.data(), band.size.width, pass, band.row(y));
  }
}

}  // namespace
}  // namespace retrotex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace retrotex {

Image filter_picture(ImageView source, Size size, const FilterPass& pass, const Executor& executor) {
  Image result(size);
  const MutableImageView target = result.edit();
  if (pass.filter == Filter::box && pass.gamma == nullptr && source.size == Size{2 * size.width, 2 * size.height}) {
    for_each_band(executor, size, 1 << 17, [&](std::uint32_t first_row, std::uint32_t rows) {
      RETROTEX_DISPATCH(halve)(source.rows(2 * first_row, 2 * rows), target.rows(first_row, rows));
    });
    return result;
  }
  const Taps across(source.size.width, size.width, pass.filter);
  const Taps down(source.size.height, size.height, pass.filter);
  // Neighbouring bands convert the source rows between them twice, so a band is never thin.
  const std::size_t band_texels = std::max<std::size_t>(1 << 16, std::size_t{size.width} * 64);
  for_each_band(executor, size, band_texels, [&](std::uint32_t first_row, std::uint32_t rows) {
    RETROTEX_DISPATCH(filter_band)(source, pass, across, down, first_row, target.rows(first_row, rows));
  });
  return result;
}

}  // namespace retrotex
#endif
