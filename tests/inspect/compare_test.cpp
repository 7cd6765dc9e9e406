#include <gtest/gtest.h>

#include <cmath>

#include "imaging/sheet.hpp"
#include "retrotex/inspect.hpp"
#include "support/pictures.hpp"
#include "support/textures.hpp"

namespace retrotex::testing {
namespace {

using Fields = std::vector<std::string_view>;

Texture texture_of(const TextureSpec& spec) {
  return Texture::read(random_file(spec));
}

Fields fields_of(const Comparison& comparison) {
  Fields fields;
  for (const Difference& difference : comparison.differences) fields.push_back(difference.field);
  return fields;
}

TEST(Compare, PsnrAndLargestErrorFollowTheirDefinitions) {
  const Texture first = Texture::from_image(Image({2, 2}, Rgba{10, 20, 30, 255}));
  const Texture second = Texture::from_image(Image({2, 2}, Rgba{13, 20, 30, 255}));
  const Comparison comparison = compare_textures(first, second);
  const PixelDistance distance = comparison.distance.value_or(PixelDistance{});
  EXPECT_FALSE(comparison.identical);
  EXPECT_NEAR(distance.psnr_rgb.value_or(0), 10 * std::log10(255.0 * 255 / 3), 1e-6);
  EXPECT_FALSE(distance.psnr_alpha);
  EXPECT_EQ(distance.max_error, 3);
}

TEST(Compare, AnExportIsIdenticalAlthoughKindFormatAndLevelsDiffer) {
  const Texture original = texture_of({.format = PixelFormat::dxt5, .txi = "Decal  1\r\n", .alpha_mean = 0.3F});
  const Comparison comparison =
      compare_textures(original, Texture::from_image(original.decode(), Txi("# mine\ndecal 1\nalphamean 0.3")));
  EXPECT_TRUE(comparison.identical);
  EXPECT_EQ(fields_of(comparison), (Fields{"kind", "format", "levels"}));
}

TEST(Compare, SettingsCountBetweenGameTextures) {
  const Texture original = texture_of({.txi = "decal 1\nclamp 1"});
  const Comparison txi = compare_textures(original, texture_of({.txi = "clamp 3\ndecal 1"}));
  EXPECT_FALSE(txi.identical);
  ASSERT_EQ(fields_of(txi), Fields{"txi"});
  EXPECT_EQ(txi.differences[0].first, "clamp 1");
  EXPECT_EQ(txi.differences[0].second, "clamp 3");

  for (const TextureSpec& other : {TextureSpec{.levels = 2}, TextureSpec{.alpha_mean = 0.5F}}) {
    const Comparison comparison = compare_textures(texture_of({}), texture_of(other));
    EXPECT_FALSE(comparison.identical);
    EXPECT_FALSE(comparison.first_differing_level);
  }
}

TEST(Compare, ADifferenceInOneMipIsFound) {
  const Bytes file = random_file({.format = PixelFormat::rgb});
  const Bytes changed = with_field(file, file.size() - 1, file.data()[file.size() - 1] ^ 1U, 1);
  const Comparison comparison = compare_textures(Texture::read(file), Texture::read(changed));
  EXPECT_FALSE(comparison.identical);
  EXPECT_EQ(comparison.first_differing_level, 4U);
}

TEST(Compare, DifferentSizesHaveNoDistanceAndNoPicture) {
  const Texture small = texture_of({.size = {16, 8}});
  const Comparison comparison = compare_textures(texture_of({}), small);
  EXPECT_FALSE(comparison.identical);
  EXPECT_FALSE(comparison.distance);
  EXPECT_EQ(fields_of(comparison), Fields{"size"});
  EXPECT_FALSE(difference_picture(texture_of({}), small));
}

TEST(Compare, CubesGoByTheirStoredRows) {
  const TextureData tpc = random_texture({.format = PixelFormat::dxt5, .layout = Layout::cube});
  TextureData dds = random_texture({.kind = Kind::dds, .format = PixelFormat::dxt5, .layout = Layout::cube});
  dds.surfaces = tpc.surfaces;
  EXPECT_TRUE(compare_textures(Texture::read(file_of(tpc)), Texture::read(file_of(dds), {.loose_txi = Txi("cube 1")}))
                  .identical);
}

TEST(Compare, LayersMatchTheirSheetInEitherStyleAndEitherOrder) {
  for (const Layout layout : {Layout::cube, Layout::flipbook}) {
    const Texture layered = texture_of({.layout = layout});
    std::vector<Image> layers;
    for (std::uint32_t layer = 0; layer < layered.info().layers; ++layer) layers.push_back(layered.decode(layer));
    for (const Sheet style : {Sheet::game, Sheet::tga2tpc}) {
      const Size grid = layout == Layout::cube ? Size{1, 6} : Size{2, 2};
      const Texture sheet = Texture::from_image(join_sheet(layers, {layout, grid, style}), layered.info().txi());
      EXPECT_TRUE(compare_textures(layered, sheet).identical);
      EXPECT_EQ(compare_textures(sheet, layered).sheet, style);
      EXPECT_EQ(difference_picture(layered, sheet), Image(sheet.info().size, Rgba{0, 0, 0, 255}));
    }
  }
}

TEST(Compare, ThePictureIsBlackExceptWhereTheyDiffer) {
  const Image picture =
      difference_picture(Texture::from_image(red_over_blue({2, 2})), Texture::from_image(Image({2, 2}, red)))
          .value_or(Image({2, 2}, red));
  EXPECT_EQ(picture.at(0, 0), (Rgba{0, 0, 0, 255}));
  EXPECT_NE(picture.at(0, 1), picture.at(0, 0));
}

}  // namespace
}  // namespace retrotex::testing
