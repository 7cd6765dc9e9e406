#include "imaging/channels.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "imaging/drawing.hpp"
#include "imaging/metrics.hpp"
#include "support/instruction_sets.hpp"
#include "support/pictures.hpp"

namespace retrotex {
namespace {

using namespace testing;

// Runs `change` on the middle of a random picture, and expects `expected(texel)` there and nothing else altered.
template <class Change, class Expected>
void expect_each_texel(const Change& change, const Expected& expected) {
  const Image before = noise_picture({39, 50});
  const Image after = drawn(before.size(), [&](std::uint32_t x, std::uint32_t y) {
    return x == 0 || x == 38 ? before.at(x, y) : expected(before.at(x, y));
  });
  for_each_instruction_set([&] {
    Image picture = before;
    change(picture.edit().cropped(1, 0, {37, 50}).flipped());
    EXPECT_EQ(picture, after);
  });
}

TEST(Channels, OneTexelAnywhereDecidesTheTraits) {
  for_each_instruction_set([] {
    for (std::uint32_t x = 0; x < 19; ++x) {
      const auto traits_with = [x](Rgba texel) {
        Image picture({19, 2}, grey_texel(9));
        picture.edit().row(x % 2)[x] = texel;
        const PixelTraits traits = analyse(picture.view(), Executor::serial());
        return std::tuple(traits.grey, traits.binary_alpha, traits.opaque());
      };
      EXPECT_EQ(traits_with(grey_texel(200)), std::tuple(true, true, true));
      EXPECT_EQ(traits_with({1, 1, 2, 0}), std::tuple(false, true, false));
      EXPECT_EQ(traits_with({2, 1, 1, 1}), std::tuple(false, false, false));
      EXPECT_EQ(traits_with({1, 1, 1, 254}), std::tuple(true, false, false));
    }
  });
}

TEST(Channels, TraitsAddUpOverBands) {
  const PixelTraits traits = analyse(Image({1001, 1200}, {1, 2, 3, 51}).view(), Executor(3));
  EXPECT_EQ(traits.texels, 1001 * 1200);
  EXPECT_EQ(traits.alpha_mean(), 0.2F);
  EXPECT_FALSE(traits.grey);
}

TEST(Channels, AlphaIsReplacedAndColourKept) {
  expect_each_texel(make_opaque, [](Rgba texel) { return Rgba{texel.red, texel.green, texel.blue, 255}; });
  expect_each_texel(
      [](MutableImageView to) {
        copy_alpha(Image(to.size, {1, 2, 3, 4}).view(), to);
      },
      [](Rgba texel) {
        return Rgba{texel.red, texel.green, texel.blue, 4};
      });
  expect_each_texel(brightness_to_alpha, [](Rgba texel) {
    texel.alpha = std::lround((30 * texel.red + 59 * texel.green + 11 * texel.blue) / 100.0);
    return texel;
  });
}

TEST(Channels, DerivedZCompletesAUnitNormal) {
  expect_each_texel(derive_normal_z, [](Rgba texel) {
    const double x = texel.red / 127.5 - 1, y = texel.green / 127.5 - 1;
    texel.blue = std::lround(127.5 + 127.5 * std::sqrt(std::max(0.0, 1 - x * x - y * y)));
    return texel;
  });
}

TEST(Metrics, ErrorsAreSummedExactly) {
  const Image first = noise_picture({1003, 600}, 1), second = noise_picture({1003, 600}, 2);
  std::uint64_t rgb = 0, alpha = 0;
  for (std::size_t at = 0; at < first.bytes().size(); ++at) {
    const int gap = first.bytes().data()[at] - second.bytes().data()[at];
    (at % 4 == 3 ? alpha : rgb) += gap * gap;
  }
  for_each_instruction_set([&] {
    const PixelError error = measure_error(first.view(), second.view(), Executor(2));
    EXPECT_EQ(error.squared_rgb, rgb);
    EXPECT_EQ(error.squared_alpha, alpha);
  });
}

TEST(Metrics, TheWorstErrorOnTheWidestRowDoesNotOverflow) {
  for_each_instruction_set([] {
    const PixelError error =
        measure_error(Image({16384, 1}, grey_texel(0)).view(), Image({16384, 1}, grey_texel(255)).view());
    EXPECT_EQ(error.squared_rgb, 16384ULL * 3 * 255 * 255);
    EXPECT_EQ(error.largest, 255);
  });
}

TEST(Metrics, PsnrIsEmptyForChannelsThatAreEqual) {
  const PixelError error = measure_error(Image({3, 3}, grey_texel(10)).view(), Image({3, 3}, grey_texel(11)).view());
  EXPECT_NEAR(error.psnr_rgb().value_or(0), 48.1308, 1e-4);
  EXPECT_FALSE(error.psnr_alpha());
  EXPECT_EQ(error.largest, 1);
}

TEST(Metrics, TheErrorPictureShowsTheSmallestDifferenceInAnyChannel) {
  const std::array<Rgba, 4> others{{{0, 0, 0, 0}, {0, 0, 0, 1}, {0, 64, 3, 0}, {255, 0, 0, 0}}};
  const Image second = drawn({4, 1}, [&](std::uint32_t x, std::uint32_t) { return others.at(x); });
  EXPECT_EQ(error_picture(Image({4, 1}, Rgba{}).view(), second.view()), greys({4, 1}, {0, 16, 128, 255}));
}

}  // namespace
}  // namespace retrotex
