#include "imaging/filter.hpp"

#include <algorithm>
#include <limits>
#include <utility>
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

// The source rows that neighbouring target rows share, as floats. Where those would take too much room, only one pair
// is held and rows are converted again.
class SourceRows {
 public:
  SourceRows(ImageView source, const FilterPass& pass, std::size_t wanted_rows)
      : source_(source),
        pass_(pass),
        stride_floats_(row_floats(source.size.width)),
        holds_all_(wanted_rows * stride_floats_ <= most_floats),
        held_(holds_all_ ? wanted_rows : 2, no_row),
        values_(held_.size() * stride_floats_) {}

  /// Two rows under one target row. They are valid until the next call.
  std::array<const float*, 2> pair(std::ptrdiff_t upper, std::ptrdiff_t lower) {
    return {row(upper, 0), row(lower, 1)};
  }

 private:
  static constexpr std::size_t most_floats = 1 << 20;
  static constexpr std::ptrdiff_t no_row = std::numeric_limits<std::ptrdiff_t>::min();

  const float* row(std::ptrdiff_t position, std::size_t place_in_pair) {
    const std::size_t slot = holds_all_ ? inside(position, std::ssize(held_), Edge::wrap) : place_in_pair;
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

  ImageView source_;
  const FilterPass& pass_;
  std::size_t stride_floats_;
  bool holds_all_;
  std::vector<std::ptrdiff_t> held_;
  std::vector<float> values_;
};

// Taps are summed in pairs from the outside in, so that a flipped picture rounds alike. A middle tap is two halves.
void filter_down(SourceRows& rows, std::ptrdiff_t first, std::span<const float> weights, std::size_t width,
                 float* sums) {
  const std::size_t count = row_floats(width);
  for (std::ptrdiff_t upper = 0, lower = std::ssize(weights) - 1; upper <= lower; ++upper, --lower) {
    const auto [upper_row, lower_row] = rows.pair(first + upper, first + lower);
    const float share = upper == lower ? 0.5F : 1;
    const Floats upper_weight = hn::Set(df, weights[upper] * share), lower_weight = hn::Set(df, weights[lower] * share);
    for (std::size_t at = 0; at < count; at += vector_floats) {
      const Floats part = upper_weight * hn::LoadU(df, upper_row + at) + lower_weight * hn::LoadU(df, lower_row + at);
      hn::StoreU(upper == 0 ? part : hn::LoadU(df, sums + at) + part, df, sums + at);
    }
  }
}

void fill_margins(float* values, std::ptrdiff_t width, std::ptrdiff_t margin, Edge edge) {
  for (std::ptrdiff_t distance = 1; distance <= margin; ++distance) {
    for (const std::ptrdiff_t x : {-distance, width - 1 + distance}) {
      std::copy_n(values + inside(x, width, edge) * channels, channels, values + x * std::ptrdiff_t{channels});
    }
  }
}

// Each texel's sum is a chain of additions, so several are made side by side. A row's last texel may be made again.
template <std::size_t... Offsets>
void filter_across(const float* values, const Taps& taps, std::size_t width, float* sums,
                   std::index_sequence<Offsets...> /*side_by_side*/) {
  for (std::size_t x = 0; x < width; x += sizeof...(Offsets)) {
    const std::array targets{std::min(x + Offsets, width - 1)...};
    const std::array sources{values + taps.first(targets[Offsets]) * std::ptrdiff_t{channels}...};
    const std::array weights{taps.weights(targets[Offsets]).data()...};
    std::array<hn::Vec<decltype(one_texel)>, sizeof...(Offsets)> totals;
    ((totals[Offsets] = hn::Zero(one_texel)), ...);
    for (std::size_t tap = 0; tap < taps.most_weights(); ++tap) {
      ((totals[Offsets] +=
        hn::Set(one_texel, weights[Offsets][tap]) * hn::LoadU(one_texel, sources[Offsets] + tap * channels)),
       ...);
    }
    (hn::StoreU(totals[Offsets], one_texel, sums + targets[Offsets] * channels), ...);
  }
}

// `band` is the target's rows from `first_row` on.
void filter_band(ImageView source, const FilterPass& pass, const Taps& across, const Taps& down,
                 std::uint32_t first_row, MutableImageView band) {
  SourceRows rows(source, pass, down.most_weights());
  std::vector<float> with_margins(row_floats(source.size.width) + 2 * across.margin() * channels);
  std::vector<float> result(row_floats(band.size.width));
  float* const column_sums = &with_margins[across.margin() * channels];
  for (std::uint32_t y = 0; y < band.size.height; ++y) {
    filter_down(rows, down.first(first_row + y), down.weights(first_row + y), source.size.width, column_sums);
    fill_margins(column_sums, source.size.width, static_cast<std::ptrdiff_t>(across.margin()), pass.horizontal_edge);
    filter_across(column_sums, across, band.size.width, result.data(), std::make_index_sequence<4>());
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
