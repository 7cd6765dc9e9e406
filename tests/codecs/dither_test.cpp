#include "codecs/dither.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "codecs/packed.hpp"
#include "codecs/surfaces.hpp"
#include "support/pictures.hpp"

namespace retrotex::testing {
namespace {

using enum PixelFormat;

class Dithering : public ::testing::TestWithParam<Dither> {
 protected:
  static Image dithered(const Encoding& encoding, const Image& picture) {
    return round_trip(encoding, picture, {.dither = GetParam()});
  }
};

INSTANTIATE_TEST_SUITE_P(Both, Dithering, ::testing::Values(Dither::ordered, Dither::diffusion),
                         [](const auto& info) { return std::string(name_of(info.param)); });

template <class ValueOf>
double mean_of(ImageView view, const ValueOf& value_of) {
  double sum = 0;
  for (std::uint32_t y = 0; y < view.size.height; ++y) {
    for (const Rgba& texel : std::span(view.row(y), view.size.width)) sum += std::invoke(value_of, texel);
  }
  return sum / static_cast<double>(view.size.area());
}

/// How far the mean colours of 8x8 tiles are off, on average. Bands show up here, and fine grain does not.
double banding(const Image& picture, const Image& result) {
  double sum = 0;
  for (std::uint32_t y = 0; y < picture.size().height; y += 8) {
    for (std::uint32_t x = 0; x < picture.size().width; x += 8) {
      for (const auto channel : {&Rgba::red, &Rgba::green, &Rgba::blue}) {
        sum += std::abs(mean_of(picture.view().cropped(x, y, {8, 8}), channel) -
                        mean_of(result.view().cropped(x, y, {8, 8}), channel));
      }
    }
  }
  return sum * 64 / static_cast<double>(picture.size().area());
}

TEST_P(Dithering, AFlatColourKeepsItsMeanInEveryChannel) {
  for (unsigned value = 1; value < 256; value += 11) {
    const Image flat({64, 64}, rgba_of(value, 255 - value, value, value));
    for (const auto& [format, tolerance] : {std::pair{argb4444, 0.3}, {argb8332, 1.3}}) {
      const Image result = dithered(Encoding::of(format), flat);
      for (const auto channel : {&Rgba::red, &Rgba::green, &Rgba::blue, &Rgba::alpha}) {
        EXPECT_NEAR(mean_of(result.view(), channel), flat.at(0, 0).*channel, tolerance) << name_of(format) << value;
      }
    }
  }
}

TEST_P(Dithering, ABlackAndWhitePaletteKeepsTheMeanOfEveryGrey) {
  const Encoding encoding =
      encoding_for(p8, drawn({2, 1}, [](unsigned x, unsigned) { return rgba_of(255 * x, 255 * x, 255 * x); }));
  for (unsigned grey = 8; grey < 256; grey += 20) {
    EXPECT_NEAR(mean_of(dithered(encoding, Image({64, 64}, rgba_of(grey, grey, grey))).view(), brightness), grey, 3);
  }
}

TEST_P(Dithering, AGradientLosesMostOfItsBands) {
  const Image gradient =
      drawn({256, 32}, [](unsigned x, unsigned) { return rgba_of(80 + x / 8, 80 + x / 8, 80 + x / 8); });
  for (const PixelFormat format : {rgb332, ai44, rgb565, argb1555, p8, yiq}) {
    const Encoding encoding = encoding_for(format, natural_picture({64, 64}), Quality::fast);
    EXPECT_LT(banding(gradient, dithered(encoding, gradient)),
              (needs_table(format) ? 0.6 : 0.1) * banding(gradient, round_trip(encoding, gradient)))
        << name_of(format);
  }
}

TEST_P(Dithering, TexelsThatTheFormatHoldsStayExactAmongOnesThatItDoesNot) {
  const Image picture = natural_picture({40, 24}, 3, Alpha::varied);
  for (const PixelFormat format : {rgb332, ai44, argb8332, rgb565, argb1555, argb4444, p8, ap88, yiq, ayiq8422}) {
    const Encoding encoding = encoding_for(format, picture, Quality::fast);
    const Image exact = round_trip(encoding, picture);
    const auto is_exact = [](unsigned x, unsigned y) { return (x + y) % 3 == 0; };
    const Image result = dithered(encoding, drawn(picture.size(), [&](unsigned x, unsigned y) {
                                    return (is_exact(x, y) ? exact : picture).at(x, y);
                                  }));
    const Image expected =
        drawn(picture.size(), [&](unsigned x, unsigned y) { return (is_exact(x, y) ? exact : result).at(x, y); });
    EXPECT_TRUE(result == expected) << name_of(format);
    EXPECT_FALSE(result == exact) << name_of(format);
  }
}

TEST_P(Dithering, AColourThatNoMixReachesBringsNoSpecksOfFarEntries) {
  const Image reds = drawn({64, 1}, [](unsigned x, unsigned) { return rgba_of(4 * x, x, 0); });
  const Image result = dithered(encoding_for(p8, reds), Image({32, 32}, rgba_of(100, 45, 0)));
  for (const Rgba texel : texels_of(result)) ASSERT_NEAR(texel.red, 104, 8);
}

TEST_P(Dithering, OneBitOfAlphaKeepsItsOutline) {
  const Image picture = natural_picture({40, 24}, 1, Alpha::varied);
  const Image result = dithered(Encoding::of(argb1555), picture);
  for (std::size_t texel = 0; texel < picture.size().area(); ++texel) {
    ASSERT_EQ(texels_of(result)[texel].alpha, texels_of(picture)[texel].alpha < 128 ? 0 : 255);
  }
}

TEST_P(Dithering, Dxt3KeepsTheMeanOfItsAlphaAndItsColourIsLeftAlone) {
  const Image result = dithered(Encoding::of(dxt3), Image({64, 64}, rgba_of(13, 77, 201, 42)));
  EXPECT_NEAR(mean_of(result.view(), &Rgba::alpha), 42, 0.3);
  for (const Rgba texel : texels_of(result)) ASSERT_EQ(texel.blue, result.at(0, 0).blue);
}

TEST_P(Dithering, ChangesTheBytesOfJustThoseFormatsOnWhichItClaimsAnEffect) {
  const Image picture = natural_picture({32, 32}, 1, Alpha::varied);
  for (const FormatInfo& info : pixel_formats()) {
    if (!has_encoder(info.format)) continue;
    const Encoding encoding = encoding_for(info.format, picture, Quality::fast);
    const bool loses_bits = info.storage == Storage::blocks
                                ? info.format == dxt3
                                : info.storage != Storage::packed || info.packed.red.bits < 8;
    EXPECT_EQ(dither_has_effect(encoding), loses_bits) << info.name;
    EXPECT_EQ(dithered(encoding, picture) != round_trip(encoding, picture), loses_bits) << info.name;
  }
}

TEST_P(Dithering, RunsOnAcrossTheStripsOfALargePicture) {
  // A step of one value in 85 takes many rows to build up, so a strip that started afresh would begin with none.
  const Image result = dithered(Encoding::of(rgb332), Image({16384, 96}, rgba_of(0, 0, 1)));
  EXPECT_NEAR(mean_of(result.view().cropped(8000, 64, {512, 24}), &Rgba::blue), 1, 0.4);
}

}  // namespace
}  // namespace retrotex::testing
