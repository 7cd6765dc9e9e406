#include "convert/converting.hpp"
#include "imaging/sheet.hpp"

namespace retrotex::testing {
namespace {

const std::string four_frames = "proceduretype cycle\r\nnumx 2\r\nnumy 2\r\nfps 8\r\n";

/// Faces whose colour is their direction, so that they meet only when they are in the right places.
Image seamless_strip(Sheet style) {
  std::vector<Image> faces;
  for (std::size_t face = 0; face < 6; ++face) {
    const MutableImageView rows = faces.emplace_back(Size{16, 16}).edit().flipped();
    for (int y = 0; y < 16; ++y) {
      for (int x = 0; x < 16; ++x) {
        const int s = 16 * x - 120;
        const int t = 16 * y - 120;
        const std::array<std::array<int, 3>, 6> directions{
            {{127, -t, -s}, {-127, -t, s}, {s, 127, t}, {s, -127, -t}, {s, -t, 127}, {-s, -t, -127}}};
        const auto channel = [&](std::size_t axis) { return static_cast<std::uint8_t>(128 + directions[face][axis]); };
        rows.row(y)[x] = {channel(0), channel(1), channel(2), 255};
      }
    }
  }
  return join_sheet(faces, {Layout::cube, {1, 6}, style});
}

void expect_same_layers(const Texture& actual, const Texture& expected, std::uint32_t level = 0) {
  ASSERT_EQ(actual.info().layers, expected.info().layers);
  for (std::uint32_t layer = 0; layer < expected.info().layers; ++layer) {
    EXPECT_EQ(actual.decode(layer, level), expected.decode(layer, level)) << "layer " << layer;
  }
}

TEST(Cubes, AStripWithCubeOneBecomesSixFaces) {
  const Output cube = converted(picture({8, 48}, Alpha::opaque, "cube 1"), "--to tpc");
  EXPECT_EQ(cube.info.layers, 6);
  EXPECT_EQ(cube.info.levels, 4);
  EXPECT_EQ(cube.info.size, (Size{8, 8}));
}

TEST(Cubes, SeamsDecideTheLayoutAndTheChoiceIsReported) {
  const Output from_game = converted(picture(seamless_strip(Sheet::game), "cube 1"), "--to tpc");
  const Output from_tga2tpc = converted(picture(seamless_strip(Sheet::tga2tpc), "cube 1"), "--to tpc");
  EXPECT_EQ(from_game.file, from_tga2tpc.file);
  EXPECT_TRUE(from_tga2tpc.tells("sheet-chosen"));
  EXPECT_NE(converted(picture(seamless_strip(Sheet::tga2tpc), "cube 1"), "--to tpc --sheet game").file, from_game.file);
}

TEST(Cubes, AnOriginalWhoseFacesAreOutOfOrderStillComesBack) {
  const Output original = converted(picture(seamless_strip(Sheet::tga2tpc), "cube 1"), "--to tpc --sheet game");
  EXPECT_EQ(converted(converted(original, "--to png"), "", {.like = original.texture}).file, original.file);
}

TEST(Cubes, PassThroughStandardDdsUnflipped) {
  const Texture cube = random_stored({.format = PixelFormat::dxt5, .layout = Layout::cube});
  const Output standard = converted(cube, "--to dds");
  EXPECT_EQ(standard.texture.surface(3, 1), cube.surface(3, 1));
  const Texture reopened = Texture::read(standard.file);
  EXPECT_EQ(converted(reopened, "--to png").texture.decode(), converted(cube, "--to png").texture.decode());
  EXPECT_EQ(converted(reopened, "--to png").txi(), "cube 1\r\n");
  EXPECT_EQ(converted(reopened, "--to tpc --alpha-mean 1").file, cube.data().file);
}

TEST(Cubes, WhatTheGameWouldMisreadIsRefused) {
  const Texture strip = picture({8, 48}, Alpha::opaque, "cube 1");
  EXPECT_EQ(refusal(strip, "--to tpc --mips 2").code, "chain-needed");
  EXPECT_EQ(refusal(strip, "--to bioware-dds").code, "layout-not-held");
  EXPECT_EQ(refusal(strip, "--to tpc --resize 8x16").code, "size-not-held");
  EXPECT_EQ(refusal(picture({8, 48}), "--game kotor").code, "unmarked-cube");
  EXPECT_EQ(refusal(picture({8, 8}, Alpha::opaque, "cube 1"), "--to tpc").code, "sheet-mismatch");
}

TEST(Cubes, APlainTpcSixTimesAsHighAsWideStaysPlain) {
  for (const PixelFormat format : {PixelFormat::rgb, PixelFormat::dxt1}) {
    const Texture tall = random_stored({.format = format, .size = {4, 24}, .levels = 1});
    const Output exported = converted(tall, "--to png");
    EXPECT_EQ(converted(exported, "", {.like = tall}).file, tall.data().file);
    const Output flipped = converted(tall, "--flip");
    EXPECT_EQ(flipped.info.layout, Layout::plain);
    EXPECT_EQ(flipped.texture.decode(), Image::copy_of(tall.decode().view().flipped()));
    EXPECT_EQ(refusal(exported, "--game kotor", {.like = tall}).code, "unmarked-cube");
  }
}

TEST(Sheets, RoundTripInEitherLayout) {
  const Texture cube = random_stored({.format = PixelFormat::rgba, .layout = Layout::cube});
  const Texture flipbook = random_stored({.format = PixelFormat::dxt5, .layout = Layout::flipbook, .grid = {4, 2}});
  for (const std::string style : {"game", "tga2tpc"}) {
    const Output strip = converted(cube, "--to tga --sheet " + style);
    expect_same_layers(converted(strip, "--to tpc --format rgba --sheet " + style), cube);
    const Output sheet = converted(flipbook, "--to png --sheet " + style);
    EXPECT_EQ(sheet.info.size, (Size{64, 32}));
    expect_same_layers(converted(sheet, "--sheet " + style, {.like = flipbook}), flipbook, 2);
  }
}

TEST(Sheets, PictureToPictureCutsNothing) {
  const Texture strip = picture(seamless_strip(Sheet::tga2tpc), "cube 1");
  EXPECT_EQ(converted(strip, "--to tga").texture.decode(), strip.decode());
}

TEST(Flipbooks, StartBottomLeftAndAreCutByNumxAndNumy) {
  const Image sheet = painted(Image({32, 32}, blue), 0, 16, {16, 16}, red);
  const Output output = converted(picture(sheet, four_frames + "defaultwidth 4\r\n"), "--to tpc --mip-filter lanczos");
  EXPECT_EQ(output.info.size, (Size{16, 16}));
  for (std::uint32_t level = 0; level < 5; ++level) {
    EXPECT_EQ(output.texture.decode(0, level), Image(output.texture.level_size(level), red));
    EXPECT_EQ(output.texture.decode(1, level), Image(output.texture.level_size(level), blue));
  }
}

TEST(Flipbooks, KeepTheirBlocksAsADdsSheet) {
  const Texture flipbook = random_stored({.format = PixelFormat::dxt5, .layout = Layout::flipbook, .grid = {4, 2}});
  for (const std::string kind : {"dds", "bioware-dds"}) {
    const Output sheet = converted(flipbook, "--to " + kind);
    EXPECT_EQ(sheet.texture.decode(), converted(flipbook, "--to png").texture.decode());
    EXPECT_EQ(converted(sheet, "--to tpc").texture.surface(5, 2), flipbook.surface(5, 2));
  }
}

TEST(Flipbooks, WhatTheGameWouldMisreadIsRefused) {
  EXPECT_EQ(refusal(picture({33, 32}, Alpha::opaque, four_frames), "--to tpc").code, "sheet-mismatch");
  EXPECT_EQ(refusal(picture({64, 32}, Alpha::opaque, four_frames), "--to tpc").code, "size-not-held");
  EXPECT_EQ(refusal(picture({32, 32}, Alpha::opaque, four_frames), "--to tpc --format rgba").code, "layout-not-held");
  EXPECT_EQ(refusal(picture({512, 512}, Alpha::opaque, "numx 512\nnumy 512"), "--to tpc").code, "over-limit");
  EXPECT_EQ(converted(picture({64, 32}, Alpha::opaque, four_frames), "--game kotor").info.size, (Size{32, 32}));
}

}  // namespace
}  // namespace retrotex::testing
