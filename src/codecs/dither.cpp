#include "codecs/dither.hpp"

#include <utility>
#include <vector>

#include "codecs/dither_targets.hpp"
#include "core/bands.hpp"

namespace retrotex {
namespace {

// A dithered copy is made of this much of a picture at a time.
constexpr std::size_t strip_texels = 1 << 20;
constexpr std::size_t band_texels = 1 << 14;

constexpr Channels whole_bytes{8, 8, 8, 8};

/// A channel that is not to be dithered counts as having 8 bits.
Channels dithered_bits(const Encoding& encoding) {
  const auto narrow = [](int bits, int fewest) { return bits >= fewest && bits < 8 ? bits : 8; };
  if (is_block_format(encoding.format)) return {8, 8, 8, narrow(format_info(encoding.format).alpha_bits, 2)};
  const PackedLayout& layout = encoding.packed;
  return {narrow(layout.red.bits, 1), narrow(layout.green.bits, 1), narrow(layout.blue.bits, 1),
          narrow(layout.alpha.bits, 2)};
}

Rgba texel_of(const Channels& channels) {
  return {static_cast<std::uint8_t>(channels[0]), static_cast<std::uint8_t>(channels[1]),
          static_cast<std::uint8_t>(channels[2]), static_cast<std::uint8_t>(channels[3])};
}

/// Bayer's 8x8 matrix: the bits of x ^ y and of y, interleaved and reversed.
std::array<std::uint8_t, 8> thresholds_of_row(std::uint32_t y) {
  std::array<std::uint8_t, 8> thresholds{};
  for (std::uint32_t x = 0; x < thresholds.size(); ++x) {
    for (int bit = 0; bit < 3; ++bit) thresholds[x] = thresholds[x] << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
  }
  return thresholds;
}

template <class Target>
void mix_row(const Target& target, ImageView picture, std::uint32_t y, Rgba* dithered) {
  const auto thresholds = thresholds_of_row(y);
  for (std::uint32_t x = 0; x < picture.size.width; ++x) {
    dithered[x] = texel_of(target.mix(target.ideal(picture.row(y)[x]), thresholds[x % thresholds.size()]));
  }
}

/// Floyd and Steinberg's, with every other row run backwards. A texel takes 7/16 of the error of the one before it, and
/// 3/16, 5/16 and 1/16 from the three above it. `errors` holds those of the last row, and zeros past both ends.
template <class Target>
void diffuse_row(const Target& target, ImageView picture, std::uint32_t y, Channels* errors, Rgba* dithered) {
  const auto width = static_cast<int>(picture.size.width);
  const int step = y % 2 == 0 ? 1 : -1;
  Channels before{}, above_before{};
  for (int x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
    Channels error;
    for (int channel = 0; channel < 4; ++channel) {
      const int from_above = 3 * above_before[channel] + 5 * errors[x][channel] + errors[x + step][channel];
      error[channel] = (from_above + 8 + 7 * before[channel]) >> 4;
    }
    dithered[x] = texel_of(target.settle(target.ideal(picture.row(y)[x]), error));
    above_before = std::exchange(errors[x], error);
    before = error;
  }
}

/// Calls `take(first_row, strip)` for strips of the dithered picture, from the top.
template <class Target, class Take>
void dither_strips(const Target& target, Dither dither, ImageView picture, const Executor& executor, const Take& take) {
  std::vector<Channels> errors(picture.size.width + 2);
  for_each_band(Executor::serial(), picture.size, strip_texels, [&](std::uint32_t top, std::uint32_t height) {
    Image storage({picture.size.width, height});
    const MutableImageView strip = storage.edit();
    if (dither == Dither::diffusion) {
      for (std::uint32_t y = 0; y < height; ++y) diffuse_row(target, picture, top + y, &errors[1], strip.row(y));
    } else {
      for_each_band(executor, strip.size, band_texels, [&](std::uint32_t first_row, std::uint32_t rows) {
        for (std::uint32_t y = first_row; y < first_row + rows; ++y) mix_row(target, picture, top + y, strip.row(y));
      });
    }
    take(top, strip);
  });
}

}  // namespace

bool dither_has_effect(const Encoding& encoding) {
  return needs_table(encoding.format) || dithered_bits(encoding) != whole_bytes;
}

void encode_dithered(const Encoding& encoding, ImageView texels, const EncodeOptions& options, MutableByteSpan surface,
                     const Executor& executor) {
  EncodeOptions undithered = options;
  undithered.dither = Dither::none;
  // Indices are stored just as grey levels are.
  const Encoding stored = needs_table(encoding.format)
                              ? Encoding::of(encoding.has_alpha() ? PixelFormat::ai88 : PixelFormat::i8)
                              : encoding;
  const auto encode = [&](std::uint32_t first_row, ImageView strip) {
    const MutableByteSpan bytes = surface_rows(encoding, surface, strip.size.width, first_row, strip.size.height);
    encode_surface(stored, strip, undithered, bytes, executor);
  };
  if (needs_table(encoding.format)) {
    dither_strips(TableEntries(*encoding.table, texels.size.area()), options.dither, texels, executor, encode);
  } else {
    const ChannelLevels levels(dithered_bits(encoding), stores_brightness(encoding.packed));
    dither_strips(levels, options.dither, texels, executor, encode);
  }
}

}  // namespace retrotex
