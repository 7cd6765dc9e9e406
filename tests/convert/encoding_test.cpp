#include "convert/converting.hpp"
#include "convert/shared_table.hpp"
#include "imaging/channels.hpp"

namespace retrotex::testing {
namespace {

using enum PixelFormat;

const Image half_hidden_red = painted(Image({16, 16}, red), 0, 0, {8, 16}, {255, 0, 0, 0});
const Image mid_grey({16, 16}, Rgba{90, 90, 90, 255});

TEST(Defaults, APictureBecomesDxt1IfOpaqueAndDxt5IfNot) {
  for (const std::string kind : {"dds", "bioware-dds", "tpc"}) {
    EXPECT_EQ(converted(picture({16, 16}), "--to " + kind).info.format, dxt1);
    EXPECT_EQ(converted(picture({16, 16}, Alpha::holes), "--to " + kind).info.format, dxt5);
  }
}

TEST(Defaults, A3dfTakesTheSixteenBitFormatThatFits) {
  EXPECT_EQ(converted(picture(mid_grey), "--to 3df").info.format, i8);
  EXPECT_EQ(converted(picture(Image({4, 4}, Rgba{9, 9, 9, 77})), "--to 3df").info.format, ai88);
  EXPECT_EQ(converted(picture({16, 16}), "--to 3df").info.format, rgb565);
  EXPECT_EQ(converted(picture(half_hidden_red), "--to 3df").info.format, argb1555);
  EXPECT_EQ(converted(picture({16, 16}, Alpha::varied), "--to 3df").info.format, argb4444);
}

TEST(Defaults, TheTxiCanAskForUncompressedPixels) {
  EXPECT_EQ(converted(picture({16, 16}, Alpha::opaque, "isbumpmap 1"), "--to tpc").info.format, rgba);
  EXPECT_EQ(converted(picture({16, 16}, Alpha::opaque, "compresstexture 0"), "--to tpc").info.format, rgb);
  EXPECT_EQ(converted(picture({16, 16}, Alpha::opaque, "isbumpmap 1"), "--to tpc --format dxt1").info.format, dxt1);
}

TEST(Defaults, ChainsReachOneByOne) {
  EXPECT_EQ(converted(picture({12, 12}), "--to dds").info.levels, 4);
  for (const Size size : {Size{8, 2}, Size{2, 8}}) {
    for (const std::string kind : {"dds", "bioware-dds", "tpc", "3df"}) {
      const Output output = converted(picture(size), "--to " + kind);
      EXPECT_EQ(output.texture.level_size(output.info.levels - 1), (Size{1, 1})) << kind;
    }
  }
}

TEST(Alpha, ColourUnderAlphaZeroSurvivesMipsAndResizing) {
  for (const char* options : {"--to tpc", "--to dds --resize 8x32", "--to 3df --mip-filter lanczos --gamma 2.2"}) {
    const Output output = converted(picture(half_hidden_red), options);
    for (std::uint32_t level = 0; level < output.info.levels; ++level) {
      const Image image = output.texture.decode(0, level);
      for (const Rgba texel : texels_of(image)) EXPECT_EQ((Rgba{texel.red, texel.green, texel.blue, 255}), red);
    }
  }
}

TEST(Alpha, NamingDxt1GivesAnOpaqueTextureAndANote) {
  const Output output = converted(picture(half_hidden_red), "--to dds --format dxt1");
  EXPECT_EQ(output.texture.decode(), Image({16, 16}, red));
  EXPECT_TRUE(output.tells("alpha-dropped"));
}

TEST(Alpha, CutoutMakesHolesInAStandardDxt1) {
  const Output output = converted(picture(half_hidden_red), "--to dds --format dxt1 --alpha cutout");
  EXPECT_EQ(output.texture.decode(), painted(half_hidden_red, 0, 0, {8, 16}, {0, 0, 0, 0}));
}

TEST(Alpha, PunchthroughKeepsTheColourOfHolesOutOfMips) {
  const Image leaf = painted(Image({16, 16}, Rgba{0, 0, 0, 0}), 3, 3, {9, 9}, red);
  const Image mip = converted(picture(leaf, "blending punchthrough"), "--to tpc --format rgba").texture.decode(0, 1);
  EXPECT_EQ(mip.at(1, 3).red, 255);
  EXPECT_LT(converted(picture(leaf), "--to tpc --format rgba").texture.decode(0, 1).at(1, 3).red, 200);
}

TEST(Alpha, AnInvisibleExportKeepsItsAlphaAndSaysSo) {
  const Texture hidden = converted(picture(Image({4, 4}, Rgba{255, 0, 0, 0})), "--to 3df");
  const Output kept = converted(hidden, "--to png");
  EXPECT_EQ(kept.texture.decode().at(0, 0), (Rgba{255, 0, 0, 0}));
  EXPECT_TRUE(kept.tells("invisible-export"));
  EXPECT_EQ(converted(hidden, "--to png --alpha drop").texture.decode().at(0, 0), red);
}

TEST(Alpha, A8TakesAlphaOrElseBrightness) {
  EXPECT_EQ(converted(picture(Image({4, 4}, Rgba{255, 0, 0, 40})), "--to 3df --format a8").texture.surface().data()[0],
            40);
  EXPECT_EQ(converted(picture(mid_grey), "--to 3df --format a8").texture.surface().data()[0], 90);
}

TEST(Mips, FollowTheTxisClamp) {
  const Image edged = painted(Image({16, 16}, blue), 12, 0, {4, 16}, red);
  const auto left_red = [&](const char* txi) {
    return converted(picture(edged, txi), "--to tpc --format rgba --mip-filter lanczos")
        .texture.decode(0, 1)
        .at(0, 4)
        .red;
  };
  EXPECT_EQ(left_red("clamp 1"), 0);
  EXPECT_GT(left_red("clamp 2"), 0);
}

TEST(Mips, OfNormalMapsAreUnitLength) {
  const Image ridge = painted(Image({2, 2}, Rgba{218, 128, 218, 255}), 0, 0, {1, 2}, {37, 128, 218, 255});
  EXPECT_GE(converted(picture(ridge, "isbumpmap 1"), "--to tpc").texture.decode(0, 1).at(0, 0).blue, 254);
  // With Z derived, (0.7, 0, 0.7) and (0, 0, 1) average to an X of 0.38. Blue 0 taken as Z would give 0.33.
  const Image slope = painted(Image({2, 2}, Rgba{218, 128, 0, 255}), 0, 0, {1, 2}, {128, 128, 0, 255});
  EXPECT_NEAR(converted(picture(slope), "--to dds --format bc5").texture.decode(0, 1).at(0, 0).red, 177, 1);
}

TEST(Mips, OfAGreyBumpMapStayHeights) {
  EXPECT_EQ(converted(picture(mid_grey, "isbumpmap 1"), "--to tpc").texture.decode(0, 2).at(0, 0), mid_grey.at(0, 0));
}

TEST(Mips, AddedToAGreyBumpMapStayHeights) {
  const Texture one_level = converted(picture(mid_grey, "isbumpmap 1"), "--to tpc --mips none");
  for (const char* options : {"--mips all", "--game kotor"}) {
    EXPECT_EQ(converted(one_level, options).texture.decode(0, 2).at(0, 0), mid_grey.at(0, 0)) << options;
  }
}

TEST(Sizes, A3dfRefusesWhatItCannotHoldAndNamesTheNearest) {
  for (const auto& [size, nearest] :
       {std::pair{Size{300, 200}, "256x256"}, {{512, 128}, "256x64"}, {{256, 8}, "256x32"}}) {
    const Finding finding = refusal(picture(size), "--to 3df");
    EXPECT_EQ(finding.code, "size-not-held");
    EXPECT_NE(finding.text().find(nearest), std::string::npos) << finding.text();
    EXPECT_NE(finding.text().find("--resize auto"), std::string::npos);
  }
}

TEST(Sizes, AGameResizesAndSaysSo) {
  const Output output = converted(picture({100, 60}), "--game kotor");
  EXPECT_EQ(output.info.size, (Size{128, 64}));
  EXPECT_TRUE(output.tells("resized"));
  EXPECT_EQ(converted(picture({512, 256}), "--game voodoo").info.size, (Size{256, 128}));
  EXPECT_EQ(converted(picture({512, 256}), "--game voodoo5").info.size, (Size{512, 256}));
  EXPECT_TRUE(converted(picture({100, 60}), "--to tpc").tells("odd-game-size"));
}

TEST(Games, VoodooAvoidsArgb8888) {
  const Texture deep = converted(picture({16, 16}, Alpha::varied), "--to 3df --format argb8888");
  EXPECT_EQ(converted(deep, "--game voodoo").info.format, argb4444);
  EXPECT_EQ(converted(deep, "--game voodoo5").info.format, argb8888);
}

TEST(Games, NwneeWritesStandardDdsBottomRowFirstWithMapFormats) {
  const Output output = converted(picture(red_over_blue({8, 8})), "--game nwnee");
  EXPECT_EQ(output.info.kind, Kind::dds);
  EXPECT_EQ(Texture::read(output.file, {.dds_row_source = RowOrderSource::option}).decode().at(0, 0), blue);
  EXPECT_EQ(converted(picture({8, 8}), "--game nwnee", {.role = Role::normal}).info.format, bc5);
  EXPECT_EQ(converted(picture(mid_grey), "--game nwnee", {.role = Role::scalar}).info.format, bc4);
  EXPECT_EQ(converted(picture({8, 8}), "--game nwnee", {.role = Role::scalar}).info.format, dxt1);
  EXPECT_EQ(converted(picture({8, 8}), "--game nwn", {.role = Role::normal}).info.format, dxt1);
}

TEST(Games, NwnGetsATgaWhereItWouldPassOverADds) {
  for (const char* txi : {"cube 1", "proceduretype water", "proceduretype cycle\nnumx 1\nnumy 6"}) {
    EXPECT_EQ(converted(picture({8, 48}, Alpha::opaque, txi), "--game nwnee --quality best").info.kind, Kind::tga);
  }
  EXPECT_EQ(converted(random_stored({.layout = Layout::cube}), "--game nwn").info.size, (Size{16, 96}));
}

TEST(Games, AnOutputThatTheGameWouldMisreadIsRefused) {
  EXPECT_EQ(refusal(picture({8, 8}, Alpha::opaque, "isbumpmap 1"), "--game kotor --to bioware-dds").code,
            "bump-map-in-dds");
}

TEST(Exports, GreyAndPaletteTexturesBecomeGreyAndIndexedPng) {
  const auto png_colour_type = [](PixelFormat format) {
    const Texture texture = random_stored({.kind = Kind::three_df, .format = format});
    const Output output = converted(texture, "--to png");
    EXPECT_EQ(output.texture.decode(), texture.decode());
    return int{output.file.data()[25]};
  };
  EXPECT_EQ(png_colour_type(i8), 0);
  EXPECT_EQ(png_colour_type(rgb565), 2);
  EXPECT_EQ(png_colour_type(p8), 3);
  EXPECT_EQ(png_colour_type(yiq), 3);
  EXPECT_EQ(png_colour_type(ai44), 4);
  EXPECT_EQ(png_colour_type(ap88), 6);
}

TEST(SharedTables, ServeEveryInput) {
  const std::vector inputs{picture(Image({8, 8}, red)), picture(Image({8, 8}, blue))};
  SharedTableFitter fitter;
  for (const Texture& input : inputs) fitter.add(input, options_of("--to 3df"), {}, Executor::serial());
  const ConvertContext context{.table = fitter.fit(Quality::normal)};
  for (const Texture& input : inputs) {
    const Output output = converted(input, "--to 3df", context);
    EXPECT_EQ(output.info.format, p8);
    EXPECT_EQ(output.texture.decode(), input.decode());
    EXPECT_EQ(output.texture.data().encoding.table->colours, context.table->colours);
  }
  EXPECT_EQ(refusal(inputs[0], "--to 3df --format yiq", context).code, "mixed-tables");
}

TEST(Threads, DoNotChangeTheBytes) {
  const Executor pool(3);
  const Texture input = picture({300, 500}, Alpha::varied);
  for (const char* words : {"--to tpc", "--game voodoo --format ap88 --dither diffusion", "--to png --resize 99x77"}) {
    EXPECT_EQ(convert(input, options_of(words), {}, pool).file, convert(input, options_of(words)).file) << words;
  }
}

}  // namespace
}  // namespace retrotex::testing
