#include <gtest/gtest.h>

#include <algorithm>

#include "imaging/metrics.hpp"
#include "support/block_coders.hpp"
#include "support/pictures.hpp"

// The encoders give the same bytes everywhere, so each floor lies only a little below what they reach.

namespace retrotex::testing {
namespace {

using enum PixelFormat;

constexpr Size size{128, 96};

// In dB, for fast, normal and best.
using Floors = std::array<double, 3>;

PixelError error_of(PixelFormat format, const Image& picture, const Bytes& blocks) {
  return measure_error(picture.view(), our_texels(Encoding::of(format), blocks.span(), picture.size()).view());
}

PixelError our_error(PixelFormat format, const Image& picture, Quality quality) {
  return error_of(format, picture, our_blocks(Encoding::of(format), picture.view(), {quality}));
}

double rgb_db(const PixelError& error) {
  return error.psnr_rgb().value_or(100);
}

double alpha_db(const PixelError& error) {
  return error.psnr_alpha().value_or(100);
}

// `colour_at` takes the position, a random colour for the texel, and two for its block.
template <class ColourAt>
Image pattern(const ColourAt& colour_at) {
  const Image noise = noise_picture(size);
  Image picture(size);
  for (std::uint32_t y = 0; y < size.height; ++y) {
    for (std::uint32_t x = 0; x < size.width; ++x) {
      picture.edit().row(y)[x] = colour_at(x, y, noise.at(x, y), noise.at(x & ~3U, y & ~3U), noise.at(x | 3, y | 3));
    }
  }
  return made_opaque(picture);
}

Rgba opaque(std::uint32_t red_level, std::uint32_t green_level, std::uint32_t blue_level) {
  return {static_cast<std::uint8_t>(red_level), static_cast<std::uint8_t>(green_level),
          static_cast<std::uint8_t>(blue_level), 255};
}

// `normal` must also match libsquish's cluster fit.
void expect_colour_quality(PixelFormat format, const Image& picture, const Floors& floors) {
  for (std::size_t index = 0; index < qualities.size(); ++index) {
    EXPECT_GE(rgb_db(our_error(format, picture, qualities[index])), floors[index]) << name_of(qualities[index]);
  }
  EXPECT_GE(rgb_db(our_error(format, picture, Quality::normal)),
            rgb_db(error_of(format, picture, squish_blocks(format, picture))));
}

TEST(BlockQuality, NaturalPictures) {
  const Image picture = natural_picture(size);
  expect_colour_quality(dxt1, picture, {36.27, 36.58, 36.63});
  expect_colour_quality(dxt5, picture, {36.27, 36.58, 36.63});
  EXPECT_GE(rgb_db(our_error(dxt1, picture, Quality::fast)),
            rgb_db(error_of(dxt1, picture, stb_blocks(dxt1, picture))) - 0.1);
}

TEST(BlockQuality, Noise) {
  expect_colour_quality(dxt1, made_opaque(noise_picture(size)), {13.72, 13.79, 13.8});
}

TEST(BlockQuality, FlatColours) {
  expect_colour_quality(dxt1, pattern([](auto, auto, Rgba, Rgba block, Rgba) { return block; }), {52.9, 53.54, 53.54});
}

TEST(BlockQuality, TwoColoursInEachBlock) {
  const auto either = [](auto, auto, Rgba own, Rgba first, Rgba second) { return own.alpha < 128 ? first : second; };
  expect_colour_quality(dxt1, pattern(either), {41.7, 42.65, 42.82});
}

TEST(BlockQuality, Gradients) {
  const auto ramp = [](std::uint32_t x, std::uint32_t y, Rgba, Rgba, Rgba) { return opaque(2 * x, y, 200 - x / 3); };
  expect_colour_quality(dxt1, pattern(ramp), {43.88, 45.6, 45.76});
}

TEST(BlockQuality, FastKeepsUpWithStbOnFlatColoursAndGreyRamps) {
  std::vector<Image> pictures{pattern([](auto, auto, Rgba, Rgba block, Rgba) { return block; })};
  for (const std::uint32_t quarters : {1, 2, 4, 8}) {
    pictures.push_back(pattern([=](std::uint32_t x, auto, Rgba, Rgba, Rgba) {
      return opaque(x * quarters / 4, x * quarters / 4, x * quarters / 4);
    }));
  }
  for (const Image& picture : pictures) {
    EXPECT_GE(rgb_db(our_error(dxt1, picture, Quality::fast)),
              rgb_db(error_of(dxt1, picture, stb_blocks(dxt1, picture))) - 0.2);
  }
}

TEST(BlockQuality, RedAgainstGreenOfEqualBrightness) {
  const auto swing = [](auto, auto, Rgba own, Rgba, Rgba) { return opaque(64 + own.red / 2, 191 - own.red / 2, 60); };
  expect_colour_quality(dxt1, pattern(swing), {31.11, 31.61, 31.64});
}

TEST(BlockQuality, ColoursBesideHoles) {
  const Image picture = natural_picture(size, 1, Alpha::holes);
  const auto visible_db = [&](const Bytes& blocks) {
    Image decoded = our_texels(dxt1_with_holes(), blocks.span(), size);
    const std::span texels(decoded.edit().first_row, size.area());
    std::transform(texels.begin(), texels.end(), picture.view().first_row, texels.begin(),
                   [](Rgba shown, Rgba original) { return original.alpha == 0 ? original : shown; });
    return rgb_db(measure_error(picture.view(), decoded.view()));
  };
  EXPECT_GE(visible_db(our_blocks(dxt1_with_holes(), picture.view(), {.dxt1_alpha = Dxt1Alpha::holes})),
            visible_db(squish_blocks(dxt1, picture)));
}

TEST(BlockQuality, Dxt5Alpha) {
  const Image picture = natural_picture(size, 1, Alpha::varied);
  const Floors floors{39.42, 40.61, 40.93};
  for (std::size_t index = 0; index < qualities.size(); ++index) {
    EXPECT_GE(alpha_db(our_error(dxt5, picture, qualities[index])), floors[index]) << name_of(qualities[index]);
  }
  EXPECT_GE(alpha_db(our_error(dxt5, picture, Quality::normal)),
            alpha_db(error_of(dxt5, picture, squish_blocks(dxt5, picture))) + 1);
}

TEST(BlockQuality, Bc5) {
  Image picture = natural_picture(size);
  for (Rgba& texel : std::span(picture.edit().first_row, size.area())) texel.blue = 0;
  expect_colour_quality(bc5, picture, {48.32, 49.41, 49.76});
}

}  // namespace
}  // namespace retrotex::testing
