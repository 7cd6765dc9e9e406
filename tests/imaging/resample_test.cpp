#include "imaging/resample.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "codecs/stored_picture.hpp"
#include "core/surface_layout.hpp"
#include "imaging/cutout.hpp"
#include "imaging/drawing.hpp"
#include "imaging/metrics.hpp"
#include "imaging/portable_math.hpp"
#include "support/instruction_sets.hpp"
#include "support/pictures.hpp"

namespace retrotex {
namespace {

using namespace testing;

constexpr ResampleOptions clamped{.horizontal_edge = Edge::clamp, .vertical_edge = Edge::clamp};
constexpr ResampleOptions cutout{.content = Content::cutout};

std::vector<Image> mips_of(const Image& top, const ResampleOptions& options = {},
                           const Executor& executor = Executor::serial()) {
  return make_mips(top.view(), full_chain_levels(top.size()), options, executor);
}

Image resized(const Image& source, Size size, const ResampleOptions& options = {}) {
  return resize(source.view(), size, options, Executor::serial());
}

Image flipped(const Image& picture) {
  return Image::copy_of(picture.view().flipped());
}

std::vector<ResampleOptions> every_kind_of_options() {
  std::vector<ResampleOptions> all;
  for (const Filter filter : {Filter::box, Filter::lanczos}) {
    for (const Content content : {Content::colour, Content::cutout, Content::normals}) {
      all.push_back({filter, 1, Edge::wrap, Edge::wrap, content});
      all.push_back({filter, 2.2F, Edge::clamp, Edge::clamp, content});
    }
  }
  return all;
}

TEST(Mips, AChainGoesOnUntilBothSidesAreOne) {
  const auto sizes = [](Size top) {
    std::vector<Size> all;
    for (const Image& mip : mips_of(Image(top, red))) all.push_back(mip.size());
    return all;
  };
  EXPECT_EQ(sizes({8, 2}), (std::vector<Size>{{4, 1}, {2, 1}, {1, 1}}));
  EXPECT_EQ(sizes({2, 8}), (std::vector<Size>{{1, 4}, {1, 2}, {1, 1}}));
  EXPECT_EQ(sizes({12, 12}), (std::vector<Size>{{6, 6}, {3, 3}, {1, 1}}));
  EXPECT_TRUE(sizes({1, 1}).empty());
}

TEST(Mips, ABoxTexelIsTheMeanOfFourWithHalvesToEven) {
  for (std::uint32_t width = 1; width < 40; ++width) {
    const Image top = noise_picture({2 * width, 4}, width);
    const Image expected = drawn({width, 2}, [&](std::uint32_t x, std::uint32_t y) {
      const auto mean = [&](std::uint8_t Rgba::*channel) {
        const int sum = top.at(2 * x, 2 * y).*channel + top.at(2 * x + 1, 2 * y).*channel +
                        top.at(2 * x, 2 * y + 1).*channel + top.at(2 * x + 1, 2 * y + 1).*channel;
        return static_cast<std::uint8_t>(std::nearbyint(sum / 4.0));
      };
      return Rgba{mean(&Rgba::red), mean(&Rgba::green), mean(&Rgba::blue), mean(&Rgba::alpha)};
    });
    for_each_instruction_set([&] { EXPECT_EQ(mips_of(top).front(), expected); });
  }
}

TEST(Mips, OddSidesWeighEveryTexelByItsArea) {
  EXPECT_EQ(mips_of(greys({5, 1}, {10, 20, 100, 30, 50})).front(), greys({2, 1}, {32, 52}));
  EXPECT_EQ(mips_of(greys({3, 3}, {0, 0, 0, 0, 0, 0, 0, 0, 90})).front(), greys({1, 1}, {10}));
}

TEST(Mips, AnEditChangesOnlyTheBoxTexelsAboveIt) {
  const Image top = natural_picture({64, 64});
  Image edited = top;
  edited.edit().row(21)[42] = blue;
  const std::vector<Image> before = mips_of(top), after = mips_of(edited);
  for (std::uint32_t level = 1; level <= before.size(); ++level) {
    Image mended = after[level - 1];
    mended.edit().row(21 >> level)[42 >> level] = before[level - 1].at(42 >> level, 21 >> level);
    EXPECT_EQ(mended, before[level - 1]);
  }
  EXPECT_NE(before.front(), after.front());
}

TEST(Mips, AFlippedPictureHasTheSameMipsFlipped) {
  for (const ResampleOptions& options : every_kind_of_options()) {
    for (const Size size : {Size{64, 64}, Size{301, 7}, Size{50, 119}}) {
      const Image top = noise_picture(size);
      const std::vector<Image> mips = mips_of(top, options), others = mips_of(flipped(top), options);
      for (std::size_t level = 0; level < mips.size(); ++level) EXPECT_EQ(flipped(others[level]), mips[level]);
    }
  }
}

TEST(Mips, AStoredPictureHasTheMipsOfItsTexels) {
  const Executor threads(3);
  const Encoding encoding = Encoding::of(PixelFormat::dxt5);
  for (const Size size : {Size{402, 226}, Size{402, 225}, Size{2, 2}}) {
    const StoredPicture top{encoding, random_bytes(surface_bytes(encoding, size)), size, RowOrder::bottom_first};
    for (const ResampleOptions options : {ResampleOptions{}, ResampleOptions{.gamma = 2}, cutout}) {
      const std::uint32_t levels = full_chain_levels(size);
      EXPECT_TRUE(make_mips(top, levels, options, threads) ==
                  make_mips(top.decode(threads).view(), levels, options, threads));
    }
  }
}

TEST(Resample, BytesDependOnNeitherInstructionSetNorThreads) {
  const Image top = natural_picture({531, 522}, 1, Alpha::varied);
  const Executor threads(3);
  for (const ResampleOptions& options : every_kind_of_options()) {
    const std::vector<Image> expected = mips_of(top, options);
    for_each_instruction_set([&] { EXPECT_EQ(mips_of(top, options, threads), expected); });
  }
}

TEST(Resample, ColourUnderAlphaZeroIsKept) {
  const Image top = drawn({16, 16}, [](std::uint32_t x, std::uint32_t) { return x < 8 ? Rgba{255, 0, 0, 0} : red; });
  for (const ResampleOptions& options : every_kind_of_options()) {
    if (options.content == Content::normals) continue;
    std::vector<Image> results = mips_of(top, options);
    results.push_back(resized(top, {37, 5}, options));
    for (const Image& result : results) {
      for (const Rgba texel : texels_of(result)) ASSERT_EQ((Rgba{texel.red, texel.green, texel.blue, 255}), red);
    }
  }
}

TEST(Resample, OneColourStaysExactlyThatColour) {
  for (ResampleOptions options : every_kind_of_options()) {
    for (std::uint32_t value = 0; value < 256; value += 3) {
      options.gamma = value % 2 == 0 ? options.gamma : 1 / options.gamma;
      Rgba colour{std::uint8_t(value), std::uint8_t(255 - value), std::uint8_t(value + 1), std::uint8_t(value)};
      if (options.content == Content::normals) colour = {128, 128, 255, colour.alpha};
      for (const Size size : {Size{1, 1}, Size{5, 29}}) {
        ASSERT_EQ(resized(Image({13, 7}, colour), size, options), Image(size, colour)) << value;
      }
    }
  }
}

TEST(Resample, OneColourSurvivesTheLargestReduction) {
  constexpr Rgba colour{255, 254, 201, 253};
  for (const ResampleOptions& options : every_kind_of_options()) {
    if (options.content == Content::normals) continue;
    for (const Size size : {Size{16383, 1}, Size{1, 16384}}) {
      EXPECT_EQ(resized(Image(size, colour), {1, 1}, options), Image({1, 1}, colour));
    }
  }
}

TEST(Resample, ABoxEnlargesSmoothly) {
  EXPECT_EQ(resized(greys({2, 1}, {0, 200}), {4, 1}, clamped), greys({4, 1}, {0, 50, 150, 200}));
}

TEST(Resample, EachAxisWrapsOrClampsOnItsOwn) {
  const ResampleOptions options{.horizontal_edge = Edge::wrap, .vertical_edge = Edge::clamp};
  EXPECT_EQ(resized(greys({2, 1}, {0, 200}), {4, 1}, options), greys({4, 1}, {50, 50, 150, 150}));
  EXPECT_EQ(resized(greys({1, 2}, {0, 200}), {1, 4}, options), greys({1, 4}, {0, 50, 150, 200}));
}

TEST(Resample, LanczosAgreesWithItsDefinition) {
  const auto kernel = [](double x) {
    const double angle = std::numbers::pi * x;
    return x == 0 ? 1 : std::abs(x) < 3 ? 3 * std::sin(angle) * std::sin(angle / 3) / (angle * angle) : 0;
  };
  const Image row = noise_picture({40, 1});
  for (const std::uint32_t side : {3U, 20U, 27U, 99U}) {
    const Image across = resized(row, {side, 1}, {Filter::lanczos});
    EXPECT_EQ(resized(Image({1, 40}, row.bytes()), {1, side}, {Filter::lanczos}).bytes(), across.bytes());
    for (std::uint32_t x = 0; x < side; ++x) {
      double sum = 0, total = 0;
      for (int tap = -80; tap < 120; ++tap) {
        const double weight = kernel((tap + 0.5 - (x + 0.5) * 40 / side) / std::max(1.0, 40.0 / side));
        sum += weight * row.at((tap + 80) % 40, 0).green;
        total += weight;
      }
      EXPECT_NEAR(across.at(x, 0).green, std::clamp(sum / total, 0.0, 255.0), 0.501);
    }
  }
}

TEST(Resample, AWidePictureShrinksAlikeWhenItsRowsDoNotFitTheCache) {
  const Image column = noise_picture({1, 60});
  const auto widened = [](const Image& from, std::uint32_t width) {
    return drawn({width, from.size().height}, [&](std::uint32_t, std::uint32_t y) { return from.at(0, y); });
  };
  EXPECT_EQ(resized(widened(column, 16384), {16384, 7}, {Filter::lanczos}),
            widened(resized(column, {1, 7}, {Filter::lanczos}), 16384));
}

TEST(Resample, GammaFiltersColourInLinearLightButNotAlpha) {
  const Image top = drawn({2, 2}, [](std::uint32_t x, std::uint32_t) {
    return x == 0 ? Rgba{} : Rgba{255, 100, 0, 200};
  });
  EXPECT_EQ(mips_of(top, {.gamma = 2.2F}).front().at(0, 0), (Rgba{186, 73, 0, 100}));
}

TEST(Resample, NormalsComeOutAtUnitLength) {
  const auto mip_of_pair = [](Rgba left, Rgba right) {
    const Image top = drawn({2, 2}, [&](std::uint32_t x, std::uint32_t) { return x == 0 ? left : right; });
    return mips_of(top, {.gamma = 2.2F, .content = Content::normals}).front().at(0, 0);
  };
  EXPECT_EQ(mip_of_pair({254, 128, 128, 10}, {128, 128, 254, 30}), (Rgba{218, 128, 218, 20}));
  EXPECT_EQ(mip_of_pair({255, 128, 128, 0}, {0, 128, 128, 0}), (Rgba{128, 128, 255, 0}));
}

TEST(Cutout, HolesLendNoColourToWhatRemainsOrToItsEdge) {
  const Image top = drawn({64, 64}, [](std::uint32_t x, std::uint32_t) {
    return x >= 16 && x < 37 ? red : Rgba{0, 0, 0, 90};
  });
  for (const Filter filter : {Filter::box, Filter::lanczos}) {
    for (const Image& mip : mips_of(top, {.filter = filter, .content = Content::cutout})) {
      for (std::uint32_t x = 1; x + 1 < mip.size().width; ++x) {
        if (mip.at(x, 0).alpha < 128) continue;
        for (const std::uint32_t near : {x - 1, x, x + 1}) EXPECT_EQ(mip.at(near, 0).red, 255);
      }
    }
  }
}

TEST(Cutout, ThinShapesKeepTheirShareOfEachLevel) {
  const Image noise = noise_picture({128, 128});
  const Image leaves =
      drawn({128, 128}, [&](std::uint32_t x, std::uint32_t y) { return noise.at(x, y).red < 50 ? red : Rgba{}; });
  const Image grille = drawn({128, 128}, [](std::uint32_t x, std::uint32_t) { return x % 4 == 0 ? red : Rgba{}; });
  for (const Image& top : {leaves, grille}) {
    EXPECT_LT(solid_share(mips_of(top)[2].view()), 0.01);
    for (const Image& mip : make_mips(top.view(), 5, cutout, Executor::serial())) {
      EXPECT_NEAR(solid_share(mip.view()), solid_share(top.view()), 0.035);
    }
  }
}

TEST(Cutout, AnOpaquePictureIsFilteredAsUsual) {
  const Image top = natural_picture({32, 32});
  const PixelError error = measure_error(mips_of(top, cutout).front().view(), mips_of(top).front().view());
  EXPECT_LE(error.largest, 1);
  EXPECT_EQ(error.squared_alpha, 0);
}

TEST(PortableMath, AgreesWithTheCLibrary) {
  for (int step = 1; step < 500; ++step) {
    const double x = step / 73.0;
    EXPECT_NEAR(portable::log(x), std::log(x), 1e-12);
    EXPECT_NEAR(portable::pow(x, 2.2) / std::pow(x, 2.2), 1, 1e-12);
    EXPECT_NEAR(portable::sin_pi(x), std::sin(std::numbers::pi * x), 1e-12);
  }
}

}  // namespace
}  // namespace retrotex
