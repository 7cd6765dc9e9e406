#include "codecs/dither.hpp"

#include <utility>
#include <vector>

#include "codecs/dither_targets.hpp"
#include "core/bands.hpp"

namespace retrotex {
namespace {

/// Bayer's 8x8 matrix: the bits of x ^ y and of y, interleaved and reversed.
std::array<std::uint8_t, 8> thresholds_of_row(std::uint32_t y) {
  std::array<std::uint8_t, 8> thresholds{};
  for (std::uint32_t x = 0; x < thresholds.size(); ++x) {
    for (int bit = 0; bit < 3; ++bit) thresholds[x] = thresholds[x] << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
  }
  return thresholds;
}

Rgba texel_of(const Channels& channels) {
  return {static_cast<std::uint8_t>(channels[0]), static_cast<std::uint8_t>(channels[1]),
          static_cast<std::uint8_t>(channels[2]), static_cast<std::uint8_t>(channels[3])};
}

template <class Target>
class OrderedDitherer final : public Ditherer {
 public:
  explicit OrderedDitherer(const Target& target) : target_(target) {}

  void apply(ImageView strip, std::uint32_t first_row, MutableImageView dithered, const Executor& executor) override {
    constexpr std::size_t band_texels = 1 << 14;
    for_each_band(executor, strip.size, band_texels, [&](std::uint32_t band_row, std::uint32_t rows) {
      for (std::uint32_t y = band_row; y < band_row + rows; ++y) {
        const auto thresholds = thresholds_of_row(first_row + y);
        for (std::uint32_t x = 0; x < strip.size.width; ++x) {
          dithered.row(y)[x] = texel_of(target_.mix(target_.ideal(strip.row(y)[x]), thresholds[x % thresholds.size()]));
        }
      }
    });
  }

 private:
  Target target_;
};

/// Floyd and Steinberg's, with every other row run backwards. Each texel waits for the last, so it uses one thread.
template <class Target>
class DiffusingDitherer final : public Ditherer {
 public:
  explicit DiffusingDitherer(const Target& target) : target_(target) {}

  void apply(ImageView strip, std::uint32_t first_row, MutableImageView dithered, const Executor& /*unused*/) override {
    errors_.resize(strip.size.width + 2);
    for (std::uint32_t y = 0; y < strip.size.height; ++y) {
      diffuse_row(strip.row(y), strip.size.width, (first_row + y) % 2 == 0 ? 1 : -1, dithered.row(y));
    }
  }

 private:
  void diffuse_row(const Rgba* texels, std::ptrdiff_t width, std::ptrdiff_t step, Rgba* dithered) {
    // A texel takes 7/16 of the error of the one before it, and 3/16, 5/16 and 1/16 from the three above it.
    Channels* const errors = errors_.data() + 1;
    Channels before{}, above_before{};
    for (std::ptrdiff_t x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
      Channels error;
      for (int channel = 0; channel < 4; ++channel) {
        const int from_above = 3 * above_before[channel] + 5 * errors[x][channel] + errors[x + step][channel];
        error[channel] = (from_above + 8 + 7 * before[channel]) >> 4;
      }
      dithered[x] = texel_of(target_.settle(target_.ideal(texels[x]), error));
      above_before = std::exchange(errors[x], error);
      before = error;
    }
  }

  Target target_;
  std::vector<Channels> errors_;  // What each texel of the last row left over, with a spare place at each end.
};

template <class Target>
std::unique_ptr<Ditherer> ditherer_for(const Target& target, Dither dither) {
  if (dither == Dither::ordered) return std::make_unique<OrderedDitherer<Target>>(target);
  return std::make_unique<DiffusingDitherer<Target>>(target);
}

PackedLayout levels_of(const Encoding& encoding) {
  if (!is_block_format(encoding.format)) return encoding.packed;
  const FormatInfo& info = format_info(encoding.format);
  PackedLayout layout = info.colour == ColourRange::full ? format_info(PixelFormat::rgb565).packed : PackedLayout{};
  layout.alpha.bits = info.alpha_bits;
  return layout;
}

}  // namespace

std::unique_ptr<Ditherer> Ditherer::create(const Encoding& encoding, Dither dither) {
  if (dither == Dither::none) return nullptr;
  if (needs_table(encoding.format)) return ditherer_for(TableEntries(*encoding.table), dither);
  const ChannelLevels levels(levels_of(encoding));
  return levels.lose_precision() ? ditherer_for(levels, dither) : nullptr;
}

}  // namespace retrotex
