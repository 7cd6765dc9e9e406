#include "imaging/sheet.hpp"

#include <gtest/gtest.h>

#include "imaging/drawing.hpp"
#include "support/pictures.hpp"

namespace retrotex {
namespace {

using namespace testing;

// Each texel's colour is its direction, by OpenGL's table for cube maps, so the faces meet.
std::vector<Image> direction_cube(std::uint32_t side) {
  std::vector<Image> faces;
  for (std::size_t face = 0; face < 6; ++face) {
    faces.push_back(drawn({side, side}, [&](std::uint32_t x, std::uint32_t y) {
      const double s = (2.0 * x + 1) / side - 1, t = 1 - (2.0 * y + 1) / side;
      const std::array<std::array<double, 3>, 6> directions{
          {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
      const auto value = [&](int axis) { return static_cast<std::uint8_t>(128 + 127 * directions.at(face).at(axis)); };
      return Rgba{value(0), value(1), value(2), 255};
    }));
  }
  return faces;
}

TEST(Sheet, FramesStartAtTheBottomForTheGameAndAtTheTopForTga2tpc) {
  std::vector<Image> frames;
  for (std::uint32_t frame = 0; frame < 6; ++frame) frames.push_back(greys({1, 2}, {frame, 10 + frame}));
  EXPECT_EQ(join_sheet(frames, {Layout::flipbook, {3, 2}, Sheet::game}),
            greys({3, 4}, {3, 4, 5, 13, 14, 15, 0, 1, 2, 10, 11, 12}));
  EXPECT_EQ(join_sheet(frames, {Layout::flipbook, {3, 2}, Sheet::tga2tpc}),
            greys({3, 4}, {0, 1, 2, 10, 11, 12, 3, 4, 5, 13, 14, 15}));
}

TEST(Sheet, TheGamesStripTurnsAndReordersTheFaces) {
  std::vector<Image> faces;
  for (std::uint32_t tens = 0; tens < 60; tens += 10)
    faces.push_back(greys({2, 2}, {tens + 1, tens + 2, tens + 3, tens + 4}));
  EXPECT_EQ(join_sheet(faces, {}), greys({2, 12}, {51, 52, 53, 54, 44, 43, 42, 41, 34, 33, 32, 31,
                                                   21, 22, 23, 24, 3,  1,  4,  2,  12, 14, 11, 13}));
}

TEST(Sheet, TheSideFacesStandWithZUpInTheGamesStrip) {
  const Image strip = join_sheet(direction_cube(8), {});
  for (std::uint32_t cell = 2; cell < 6; ++cell) {
    for (std::uint32_t x = 0; x < 8; ++x) EXPECT_GT(strip.at(x, cell * 8).blue, 230);
  }
}

TEST(Sheet, CuttingUndoesJoining) {
  const Image sheet = noise_picture({6, 36});
  for (const Sheet style : {Sheet::game, Sheet::tga2tpc}) {
    for (const SheetLayout& layout : {SheetLayout{.style = style}, SheetLayout{Layout::flipbook, {2, 4}, style}}) {
      EXPECT_EQ(join_sheet(cut_sheet(sheet.view().flipped(), layout), layout), Image::copy_of(sheet.view().flipped()));
    }
  }
}

TEST(Sheet, SeamsTellTheStyleOfACube) {
  for (const Sheet style : {Sheet::game, Sheet::tga2tpc}) {
    for (const std::uint32_t side : {8, 64}) {
      EXPECT_EQ(cube_style_from_seams(join_sheet(direction_cube(side), {.style = style}).view()), style);
    }
  }
}

TEST(Sheet, FlatOrRandomFacesHaveNoClearStyle) {
  EXPECT_FALSE(cube_style_from_seams(Image({8, 48}, red).view()));
  for (std::uint32_t seed = 1; seed < 200; ++seed) {
    const std::uint32_t side = 1U << seed % 5;
    const Image noise = noise_picture({side, 6 * side}, seed);
    const Image flat_faces = drawn(noise.size(), [&](std::uint32_t, std::uint32_t y) { return noise.at(0, y / side); });
    EXPECT_FALSE(cube_style_from_seams(noise.view()));
    EXPECT_FALSE(cube_style_from_seams(flat_faces.view()));
  }
}

}  // namespace
}  // namespace retrotex
