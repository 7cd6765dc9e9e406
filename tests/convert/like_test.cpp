#include <cstring>

#include "containers/container.hpp"
#include "convert/converting.hpp"
#include "support/any_texture.hpp"

namespace retrotex::testing {
namespace {

using enum PixelFormat;

std::vector<std::size_t> changed_units(const Bytes& before, const Bytes& after, std::size_t unit_bytes) {
  std::vector<std::size_t> changed;
  for (std::size_t offset = 0; offset < before.size(); offset += unit_bytes) {
    if (std::memcmp(before.data() + offset, after.data() + offset, unit_bytes) != 0)
      changed.push_back(offset / unit_bytes);
  }
  return changed;
}

void expect_unedited_export_returns(const TextureSpec& spec) {
  const Texture original = random_stored(spec);
  for (const std::string kind : {"png", "tga"}) {
    const Output exported = converted(original, "--to " + kind);
    const Output back = converted(exported, "", {.like = original});
    EXPECT_EQ(back.file, original.data().file) << name_of(spec.kind) << " " << name_of(spec.format) << " by " << kind;
    EXPECT_EQ(back.method, Method::copied);
    EXPECT_FALSE(back.info.loose_txi);
  }
}

TEST(Like, AnUneditedExportReturnsToTheIdenticalFile) {
  for (const Kind kind : {Kind::three_df, Kind::dds, Kind::bioware_dds, Kind::tpc, Kind::tga}) {
    for (const PixelFormat format : container_of(kind).formats) {
      expect_unedited_export_returns(
          {.kind = kind, .format = format, .size = {32, 8}, .txi = "compresstexture 0\nclamp 3", .alpha_mean = 0.4F});
      expect_unedited_export_returns({kind, format, {16, 16}, is_picture(kind) ? 1U : 2U});
    }
  }
  expect_unedited_export_returns({Kind::tpc, dxt5, {10, 6}});
  expect_unedited_export_returns({.kind = Kind::tpc, .format = dxt1, .layout = Layout::cube});
  expect_unedited_export_returns({.kind = Kind::dds, .format = dxt5, .layout = Layout::cube});
  expect_unedited_export_returns({.kind = Kind::tpc, .format = dxt5, .layout = Layout::flipbook, .grid = {3, 2}});
}

TEST(Like, SoDoesOneInAFormThatWeOnlyRead) {
  const Bytes swizzled = with_field(random_file({Kind::tpc, rgba}), 12, 12, 1);
  const Bytes top_first = with_field(random_file({Kind::tga, rgba}), 17, 0x28, 1);
  for (const Bytes& file : {swizzled, top_first}) {
    const Texture original = Texture::read(file);
    EXPECT_EQ(converted(converted(original, "--to png"), "", {.like = original}).file, file);
  }
}

TEST(Like, AnUneditedExportOfAnyTextureReturnsToTheIdenticalFile) {
  expect_property(
      [] {
        const Texture original = random_stored(any_spec());
        RC_ASSERT(converted(converted(original, "--to png"), "", {.like = original}).file == original.data().file);
      },
      300);
}

TEST(Like, AnUneditedExportReturnsToATgaInAFormatThatWeOnlyRead) {
  const Bytes colour = random_file({Kind::tga, rgb, {5, 3}});
  const Bytes grey_file = random_file({Kind::tga, grey, {10, 3}});
  const Bytes sixteen_bits = with_field(colour, 16, 16, 1);
  const Bytes grey_and_alpha = with_field(with_field(grey_file, 12, 5, 2), 16, 16, 1);
  for (const Bytes& file : {sixteen_bits, grey_and_alpha}) {
    const Texture original = Texture::read(file);
    const Output exported = converted(original, "--to png");
    EXPECT_EQ(converted(exported, "", {.like = original}).file, file);
    EXPECT_NE(converted(exported, "--flip", {.like = original}).file, file);
    EXPECT_EQ(converted(exported, "--format rgba", {.like = original}).info.format, rgba);
  }
}

TEST(Like, ASmallEditChangesOnlyTheBlocksUnderIt) {
  const Texture original = random_stored({Kind::dds, dxt5, {64, 64}});
  Image edited = original.decode();
  Rgba& texel = edited.edit().row(21)[38];
  texel = {static_cast<std::uint8_t>(texel.red ^ 0x80), 3, 250, texel.alpha};
  const Output output = converted(picture(edited), "", {.like = original});
  EXPECT_EQ(output.method, Method::patched);
  for (std::uint32_t level = 0; level < 7; ++level) {
    const std::size_t block = (21U >> level) / 4 * ((64U >> level) / 4) + (38U >> level) / 4;
    const std::vector<std::size_t> colour_half{2 * block + 1};
    EXPECT_EQ(changed_units(original.surface(0, level), output.texture.surface(0, level), 8), colour_half) << level;
  }
}

TEST(Like, AnUpscaleThatLostItsAlphaAndTxiGetsTheOriginals) {
  const Image masked_red = painted(Image({16, 16}, red), 0, 0, {16, 8}, {255, 0, 0, 0});
  const Output original =
      converted(picture(masked_red, "envmaptexture CM_Baremetal\r\n"), "--to tpc --alpha-mean 0.25");
  const Output upscale = converted(picture(Image({64, 64}, blue)), "--to png --format rgb");
  const Output output = converted(upscale, "", {.like = original.texture});
  EXPECT_EQ(output.info.format, dxt5);
  EXPECT_EQ(output.info.levels, 7);
  EXPECT_EQ(output.info.alpha_mean, 0.25F);
  EXPECT_EQ(output.txi(), original.txi());
  EXPECT_EQ(output.texture.decode().at(9, 16), (Rgba{0, 0, 255, 0}));
  EXPECT_EQ(output.texture.decode().at(9, 48), blue);
  EXPECT_TRUE(output.tells("alpha-from-original"));
}

TEST(Like, AlphaThatIs255EverywhereCountsAsAbsent) {
  const Output leaf = converted(picture(painted(Image({16, 16}, red), 0, 0, {16, 8}, {255, 0, 0, 0})), "--to tpc");
  const Output repaint = converted(picture(Image({16, 16}, blue)), "--to png --format rgba");
  const Output output = converted(repaint, "", {.like = leaf.texture});
  EXPECT_EQ(output.texture.decode().at(3, 3), (Rgba{0, 0, 255, 0}));
  EXPECT_EQ(output.texture.decode().at(3, 12), blue);
  EXPECT_TRUE(output.tells("opaque-alpha-ignored"));

  const Output meant = converted(repaint, "--alpha drop", {.like = leaf.texture});
  EXPECT_EQ(meant.texture.decode().at(3, 3), blue);
  EXPECT_FALSE(meant.tells("opaque-alpha-ignored"));
}

TEST(Like, AnUpscaledSheetKeepsItsLayout) {
  for (const Layout layout : {Layout::cube, Layout::flipbook}) {
    const Texture original = random_stored({.format = dxt5, .size = {8, 8}, .layout = layout});
    const Size size = layout == Layout::cube ? Size{16, 96} : Size{32, 32};
    const Output output = converted(converted(picture(size), "--format rgb"), "", {.like = original});
    EXPECT_EQ(output.info.layout, layout);
    EXPECT_EQ(output.info.size, (Size{16, 16}));
    EXPECT_TRUE(output.tells("alpha-from-original"));
  }
}

TEST(Like, OptionsAndThePicturesOwnTxiRankHigher) {
  const Texture original = random_stored({.levels = 1, .txi = "mipmap 0\r\n", .alpha_mean = 0.5F});
  EXPECT_EQ(converted(picture({32, 32}), "", {.like = original}).info.levels, 1);
  EXPECT_EQ(converted(picture({32, 32}), "--format rgb", {.like = original}).info.format, rgb);
  const Output output =
      converted(picture({32, 32}, Alpha::opaque, "isbumpmap 1\nalphamean 0.75\n"), "", {.like = original});
  EXPECT_EQ(output.info.format, rgba);
  EXPECT_EQ(output.info.alpha_mean, 0.75F);
  EXPECT_EQ(output.txi(), "isbumpmap 1\r\n");
}

TEST(Like, ATxiThatAnEditorResavedIsUnedited) {
  const Texture original = random_stored({.txi = std::string("decal 1\r\nclamp 3\0", 17)});
  const Texture resaved = picture(original.decode(),
                                  "\xEF\xBB\xBF"
                                  "decal 1\nclamp 3\n");
  EXPECT_EQ(converted(resaved, "", {.like = original}).file, original.data().file);
}

TEST(Like, NewAlphaOrColourIsNotLostToTheOriginalsFormat) {
  const Output with_alpha = converted(picture({16, 16}, Alpha::varied), "", {.like = random_stored({})});
  EXPECT_EQ(with_alpha.info.format, dxt5);
  EXPECT_LT(with_alpha.info.alpha_mean, 1.F);
  EXPECT_TRUE(with_alpha.tells("format-widened"));
  EXPECT_EQ(converted(picture({16, 16}), "", {.like = random_stored({Kind::tpc, grey})}).info.format, rgb);
}

TEST(Like, A3dfKeepsItsVersionAndLodRange) {
  const Bytes file = with_text(random_file({Kind::three_df, rgb332, {64, 32}, 4}), 5, "1.0");
  const Output output = converted(picture({64, 32}), "", {.like = Texture::read(file)});
  EXPECT_TRUE(output.file.text().starts_with("3df v1.0\nrgb332\nlod range: 8 64\n"));
  EXPECT_EQ(
      converted(picture({512, 512}), "", {.like = random_stored({Kind::three_df, i8, {512, 512}, 1})}).info.size.width,
      512);
}

TEST(Like, AnEditKeepsTheOriginalsTableOnlyWhereItFitsAsWell) {
  for (const std::string format : {"p8", "yiq"}) {
    const Output original = converted(picture({64, 64}), "--to 3df --format " + format);
    const auto table_after = [&](const Image& image) {
      return converted(picture(image), "", {.like = original.texture}).texture.data().encoding.table->stored;
    };
    const Image exported = original.texture.decode();
    const Bytes& table = original.texture.data().encoding.table->stored;
    EXPECT_EQ(table_after(painted(exported, 3, 3, {9, 9}, exported.at(40, 40))), table);
    EXPECT_NE(table_after(natural_picture({64, 64}, 7)), table);
  }
}

}  // namespace
}  // namespace retrotex::testing
