#include "retrotex/preview.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstdlib>

#include "support/pictures.hpp"
#include "support/textures.hpp"

namespace retrotex::testing {
namespace {

constexpr int face_side = 8;

// Each texel's colour is the direction in which it lies, by OpenGL's table of faces.
Texture direction_cube(Kind kind) {
  TextureData cube = random_texture(
      {.kind = kind, .format = PixelFormat::rgba, .size = {face_side, face_side}, .levels = 1, .layout = Layout::cube});
  cube.encoding = Encoding::of(PixelFormat::rgba);
  for (std::size_t face = 0; face < 6; ++face) {
    Image stored({face_side, face_side});
    for (int row = 0; row < face_side; ++row) {
      for (int column = 0; column < face_side; ++column) {
        const int s = 2 * column + 1 - face_side, t = 2 * row + 1 - face_side, out = face_side;
        const std::array<std::array<int, 3>, 6> directions{
            {{out, -t, -s}, {-out, -t, s}, {s, out, t}, {s, -out, -t}, {s, -t, out}, {-s, -t, -out}}};
        const auto channel = [&](std::size_t axis) { return static_cast<std::uint8_t>(128 + directions[face][axis]); };
        stored.edit().row(row)[column] = {channel(0), channel(1), channel(2), 255};
      }
    }
    cube.surfaces[face] = stored.bytes();
  }
  return Texture(cube);
}

int largest_step_between_neighbours(const Image& net) {
  int largest = 0;
  for (std::uint32_t y = 1; y < net.size().height; ++y) {
    for (std::uint32_t x = 1; x < net.size().width; ++x) {
      const Rgba here = net.at(x, y);
      for (const Rgba there : {net.at(x - 1, y), net.at(x, y - 1)}) {
        if (here.alpha == 0 || there.alpha == 0) continue;
        largest = std::max(largest, std::abs(here.red - there.red) + std::abs(here.green - there.green) +
                                        std::abs(here.blue - there.blue));
      }
    }
  }
  return largest;
}

TEST(CubeNet, HasNoSeamsAndHasTheSkyAtTheTop) {
  const Image tpc = cube_net(direction_cube(Kind::tpc));
  const Image dds = cube_net(direction_cube(Kind::dds));
  EXPECT_EQ(tpc.size(), (Size{32, 24}));
  EXPECT_EQ(largest_step_between_neighbours(tpc), 2);
  EXPECT_EQ(largest_step_between_neighbours(dds), 2);
  EXPECT_EQ(tpc.at(12, 4).blue, 128 + face_side);
  EXPECT_EQ(dds.at(12, 4).green, 128 + face_side);
  EXPECT_EQ(tpc.at(0, 0).alpha, 0);
}

TEST(CubeNet, NeedsACube) {
  EXPECT_THROW(cube_net(Texture::from_image(Image({4, 4}, red))), Error);
}

TEST(Thumbnail, IsTheNearestMipWhereOneFits) {
  const Texture texture = Texture::read(random_file({.size = {64, 32}}));
  EXPECT_EQ(thumbnail(texture, 16), texture.decode(0, 2));
  EXPECT_EQ(thumbnail(texture, 128), texture.decode());
  EXPECT_EQ(thumbnail(texture, 20).size(), (Size{20, 10}));
}

TEST(Thumbnail, OfAThinPictureKeepsOneRow) {
  EXPECT_EQ(thumbnail(Texture::from_image(Image({1000, 1}, red)), 16), Image({16, 1}, red));
}

TEST(Thumbnail, IsOpaqueWhereAlphaIsNotTransparency) {
  const Image faint({4, 4}, Rgba{255, 0, 0, 9});
  EXPECT_EQ(thumbnail(Texture::from_image(faint), 4), faint);
  EXPECT_EQ(thumbnail(Texture::from_image(faint, Txi("envmaptexture CM_Baremetal")), 4), Image({4, 4}, red));
  EXPECT_EQ(thumbnail(Texture::from_image(Image({4, 4}, Rgba{255, 0, 0, 0})), 4), Image({4, 4}, red));
}

TEST(FramesOfSheet, StartAtTheBottomAsInTheGame) {
  const Texture sheet = Texture::from_image(red_over_blue({4, 8}), Txi("proceduretype CYCLE\nnumy 2\n"));
  const std::optional<Texture> frames = frames_of_sheet(sheet);
  ASSERT_TRUE(frames);
  EXPECT_EQ(frames->decode(0), Image({4, 4}, blue));
  EXPECT_EQ(frames->decode(1), Image({4, 4}, red));
  EXPECT_EQ(thumbnail(sheet, 16), Image({4, 4}, blue));
}

TEST(FramesOfSheet, NeedACycleWhoseGridDividesThePicture) {
  for (const char* txi :
       {"numy 2", "proceduretype cycle", "proceduretype cycle\nnumy 3", "proceduretype cycle\nnumx 1e30"}) {
    EXPECT_FALSE(frames_of_sheet(Texture::from_image(red_over_blue({4, 8}), Txi(txi)))) << txi;
  }
}

TEST(Thumbnail, OfAPltBlendsNoLayers) {
  std::vector<std::uint8_t> texels;
  for (int texel = 0; texel < 64; ++texel) texels.insert(texels.end(), {200, static_cast<std::uint8_t>(texel % 2 * 8)});
  TextureData data = random_texture({Kind::plt, PixelFormat::shade_layer, {8, 8}});
  data.surfaces = {Bytes(std::move(texels))};
  const Texture plt(std::move(data));
  EXPECT_EQ(thumbnail(plt, 4), Image({4, 4}, plt.decode().at(1, 0)));
}

}  // namespace
}  // namespace retrotex::testing
