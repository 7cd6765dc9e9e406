#include <algorithm>

#include "convert/converting.hpp"
#include "convert/shared_table.hpp"

namespace retrotex::testing {
namespace {

constexpr Rgba magenta{255, 0, 255, 255};
constexpr Rgba nearly_magenta{254, 1, 254, 255};

/// Greens without red or blue, on a magenta ground that covers a quarter of the picture in uneven stripes.
Image tree() {
  Image image = natural_picture({32, 32});
  for (std::uint32_t y = 0; y < 32; ++y) {
    for (std::uint32_t x = 0; x < 32; ++x) {
      Rgba& texel = image.edit().row(y)[x];
      texel = (x + y / 3) % 16 < 4 ? magenta : Rgba{0, texel.green, 0, 255};
    }
  }
  return image;
}

template <class Test>
double share_of(const Image& image, const Test& test) {
  return static_cast<double>(std::ranges::count_if(texels_of(image), test)) / static_cast<double>(image.size().area());
}

bool is_magenta(Rgba texel) {
  return texel == magenta;
}

bool is_tinted(Rgba texel) {
  return texel != magenta && std::min(texel.red, texel.blue) > 40;
}

TEST(ColourKey, StaysExactAndTintsNothingWhereThereIsNoAlpha) {
  for (const std::string options :
       {"", "--format p8 --dither diffusion", "--format yiq", "--format rgb332 --dither ordered",
        "--resize 64x64 --mip-filter lanczos", "--gamma 2.2"}) {
    const Texture output = converted(picture(tree()), "--to 3df --key ff00ff " + options);
    for (std::uint32_t level = 0; level < output.info().levels; ++level) {
      const Image image = output.decode(0, level);
      EXPECT_EQ(share_of(image, is_tinted), 0) << options << " level " << level;
      if (image.size().width >= 4) {
        EXPECT_NEAR(share_of(image, is_magenta), 0.25, 0.07) << options << " level " << level;
      }
    }
  }
  EXPECT_GT(share_of(converted(picture(tree()), "--to 3df").texture.decode(0, 2), is_tinted), 0.2);
}

TEST(ColourKey, BecomesHolesWhereThereIsAlpha) {
  for (const std::string options :
       {"--to 3df --format argb4444", "--to 3df --format ap88", "--game kotor", "--to dds --format dxt1"}) {
    const Texture output = converted(picture(tree()), "--key #FF00FF " + options);
    for (std::uint32_t level = 0; level < 4; ++level) {
      const Image image = output.decode(0, level);
      EXPECT_NEAR(share_of(image, [](Rgba texel) { return texel.alpha == 0; }), 0.25, 0.07) << options;
      EXPECT_EQ(share_of(image, [](Rgba texel) { return texel.red > 40; }), 0) << options;
    }
  }
  const Texture keyed = converted(picture(tree()), "--to 3df --key ff00ff");
  EXPECT_EQ(converted(keyed, "--to png --key ff00ff").texture.decode().at(0, 0).alpha, 0);
}

TEST(ColourKey, NoOtherTexelRoundsToIt) {
  for (const Image& ground : {tree(), Image({32, 32}, blue)}) {
    const Texture input = picture(painted(ground, 8, 0, {4, 2}, nearly_magenta));
    for (const std::string format : {"rgb565", "rgb332", "p8", "yiq"}) {
      const Rgba texel = converted(input, "--to 3df --key ff00ff --format " + format).texture.decode().at(9, 1);
      EXPECT_NE(texel, magenta) << format;
      EXPECT_GT(texel.red, 128) << format;
    }
  }
}

TEST(ColourKey, OneThatTheFormatCannotHoldGetsAlphaOrIsRefused) {
  const Texture input = picture(painted(natural_picture({8, 8}), 0, 0, {4, 4}, {1, 2, 3, 255}));
  EXPECT_EQ(converted(input, "--to 3df --key 010203").info.format, PixelFormat::argb1555);
  EXPECT_EQ(converted(input, "--to 3df --key 010203 --format yiq").texture.decode().at(0, 0), (Rgba{1, 2, 3, 255}));
  EXPECT_EQ(refusal(input, "--to 3df --key 010203 --format rgb565").code, "key-not-held");
  EXPECT_EQ(refusal(input, "--to tpc --key 010203 --format dxt1").code, "key-not-held");
  EXPECT_EQ(converted(input, "--to tpc --key ff00ff").info.format, PixelFormat::dxt1);
  for (const char* text : {"f0f", "ff00ffff", "magenta", "-f00ff", "#"})
    EXPECT_THROW(options_of(std::string("--key ") + text), UsageError);
}

TEST(ColourKey, ASharedPaletteHoldsIt) {
  const Texture input = picture(painted(natural_picture({64, 64}), 0, 0, {1, 1}, magenta));
  const std::string options = "--to 3df --format p8 --key ff00ff";
  SharedTableFitter fitter;
  fitter.add(input, options_of(options), {}, Executor::serial());
  EXPECT_EQ(converted(input, options, {.table = fitter.fit(Quality::normal)}).texture.decode().at(0, 0), magenta);
}

TEST(Palettes, IndicesAndTheirOrderSurviveAnIndexedPictureBothWays) {
  const Texture original = random_stored({.kind = Kind::three_df, .format = PixelFormat::p8});
  for (const std::string kind : {"png", "tga"}) {
    const Texture back = converted(converted(original, "--to " + kind), "--to 3df --format p8");
    EXPECT_EQ(back.surface(), original.surface()) << kind;
    EXPECT_TRUE(std::ranges::equal(back.colour_table(), original.colour_table())) << kind;
  }
}

TEST(Palettes, AGivenTableIsUsedAndDecidesTheFormat) {
  for (const PixelFormat format : {PixelFormat::p8, PixelFormat::yiq}) {
    const Texture donor = random_stored({.kind = Kind::three_df, .format = format});
    const Texture output = converted(picture({16, 16}), "--to 3df", {.table = colour_table_of(donor)});
    EXPECT_EQ(output.info().format, format);
    EXPECT_TRUE(std::ranges::equal(output.colour_table(), donor.colour_table()));
  }
  EXPECT_EQ(refusal_of([] { colour_table_of(picture({4, 4})); }).code, "no-palette");
}

}  // namespace
}  // namespace retrotex::testing
