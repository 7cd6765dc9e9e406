#include "convert/converting.hpp"
#include "support/any_texture.hpp"

namespace retrotex::testing {
namespace {

using enum PixelFormat;

const std::vector<std::string> all_kinds{"png", "tga", "3df", "dds", "bioware-dds", "tpc"};

/// A 4x4 DXT1 file of one level, whose top-left texel uses selector 3 of a three-colour block.
Texture with_selector3(Kind kind) {
  TextureData data = random_texture({.kind = kind, .size = {4, 4}, .levels = 1, .txi = "mipmap 0"});
  data.surfaces[0] = Bytes({0x00, 0x00, 0x00, 0xF8, 0x57, 0x55, 0x55, 0x55});
  return Texture::read(file_of(data));
}

TEST(Kinds, RedStaysOnTopThroughEveryPair) {
  const Image image = red_over_blue({8, 16});
  for (const std::string& first : all_kinds) {
    for (const std::string& second : all_kinds) {
      const Output output = converted(converted(picture(image), "--to " + first), "--to " + second);
      EXPECT_EQ(output.texture.decode(), image) << first << " to " << second;
    }
  }
}

TEST(Kinds, TheSameKindGivesTheSameBytes) {
  const Bytes file = joined({random_file({.kind = Kind::bioware_dds}), Bytes::copy_of("stray bytes")});
  for (const char* options : {"", "--mips all", "--format dxt1", "--max-size 16", "--quality best"}) {
    const Output output = converted(Texture::read(file), options);
    EXPECT_EQ(output.file, file) << options;
    EXPECT_EQ(output.method, Method::copied);
  }
}

TEST(Kinds, BlocksPassThroughAllThreeGameKindsUnchanged) {
  const Texture original = random_stored({.format = dxt5, .size = {32, 8}, .txi = "decal 1\r\n", .alpha_mean = 0.3F});
  const Output standard = converted(original, "--to dds");
  const Output back = converted(converted(standard, "--to bioware-dds"), "--to tpc");
  EXPECT_EQ(standard.method, Method::rewrapped);
  for (std::uint32_t level = 0; level < 6; ++level)
    EXPECT_EQ(standard.texture.decode(0, level), original.decode(0, level));
  EXPECT_EQ(back.file, original.data().file);
}

TEST(Kinds, UncompressedTexelsStayExact) {
  for (const TextureSpec& spec : {TextureSpec{Kind::three_df, argb4444}, {Kind::dds, bc4}, {Kind::dds, rgb}}) {
    const Texture original = random_stored(spec);
    EXPECT_EQ(converted(original, "--to tpc").texture.decode(0, 1), original.decode(0, 1)) << name_of(spec.format);
    EXPECT_EQ(converted(original, "--to 3df").texture.decode(0, 1), original.decode(0, 1)) << name_of(spec.format);
  }
}

TEST(Flipping, TwiceChangesNothing) {
  expect_property([] {
    const auto [kind, format] =
        *rc::gen::element(std::pair{Kind::dds, dxt1}, std::pair{Kind::dds, dxt3}, std::pair{Kind::dds, bc5},
                          std::pair{Kind::bioware_dds, dxt5}, std::pair{Kind::tpc, dxt1}, std::pair{Kind::tpc, rgb},
                          std::pair{Kind::three_df, ap88}, std::pair{Kind::tga, rgba});
    const Size size{4U << *rc::gen::inRange(0, 4), 4U << *rc::gen::inRange(0, 4)};
    const Texture original =
        random_stored({.kind = kind, .format = format, .size = size, .seed = *rc::gen::inRange(0U, 1000U)});
    const Output flipped = converted(original, "--flip");
    RC_ASSERT(flipped.texture.decode() == Image::copy_of(original.decode().view().flipped()));
    RC_ASSERT(converted(flipped, "--flip").file == original.data().file);
  });
}

TEST(Flipping, TwiceKeepsTheTexelsOfEveryKindFormatAndLayout) {
  expect_property(
      [] {
        const Texture original = random_stored(any_spec());
        const Output flipped = converted(original, "--flip");
        RC_PRE(!flipped.tells("recompressed"));
        // A compressed cube or flipbook may gain the levels that KOTOR needs.
        const Texture back = converted(flipped, "--flip");
        for (std::uint32_t layer = 0; layer < original.info().layers; ++layer) {
          for (std::uint32_t level = 0; level < original.info().levels; ++level) {
            RC_ASSERT(back.surface(layer, level) == original.surface(layer, level));
          }
        }
      },
      300);
}

TEST(Flipping, ReencodesAndSaysSoWhereBlocksWouldSplit) {
  const Texture original = converted(picture({12, 12}), "--to dds");
  const Output flipped = converted(original, "--flip");
  EXPECT_TRUE(flipped.tells("recompressed"));
  EXPECT_EQ(flipped.texture.decode(), Image::copy_of(original.decode().view().flipped()));
}

TEST(Levels, AreDroppedAndAddedWithoutTouchingTheOthers) {
  const Texture original = random_stored({.kind = Kind::dds, .size = {64, 32}, .levels = 4});
  const Output smaller = converted(original, "--max-size 20");
  EXPECT_EQ(smaller.info.size, (Size{16, 8}));
  EXPECT_EQ(smaller.info.levels, 2);
  EXPECT_EQ(smaller.texture.surface(0, 1), original.surface(0, 3));
  EXPECT_EQ(converted(original, "--mips 2").info.levels, 2);
  const Output longer = converted(original, "--mips all");
  EXPECT_EQ(longer.info.levels, 7);
  EXPECT_EQ(longer.texture.surface(0, 3), original.surface(0, 3));
  EXPECT_EQ(converted(original, "--max-size 2").info.size, (Size{2, 1}));
}

TEST(Levels, AFilterRemakesTheMipsAndKeepsTheTop) {
  const Texture original = random_stored({.kind = Kind::dds, .format = dxt5});
  const Output output = converted(original, "--mip-filter lanczos");
  EXPECT_EQ(output.texture.surface(), original.surface());
  EXPECT_NE(output.texture.surface(0, 1), original.surface(0, 1));
}

TEST(Levels, OneSurfaceCanBeExported) {
  const Texture cube = random_stored({.layout = Layout::cube});
  const Output face = converted(cube, "--to png --layer 4 --level 1");
  EXPECT_EQ(face.texture.decode(), cube.decode(4, 1));
  EXPECT_FALSE(face.info.loose_txi);
  EXPECT_EQ(refusal(cube, "--to png --layer 6").code, "no-such-surface");
}

TEST(Selector3, BlackStaysBlackInStandardDds) {
  const Texture original = with_selector3(Kind::tpc);
  const Output output = converted(original, "--to dds");
  EXPECT_EQ(output.texture.decode(), original.decode());
  EXPECT_TRUE(output.tells("blocks-reencoded"));
}

TEST(Selector3, HolesBecomeDxt5ForTheGames) {
  for (const char* options : {"--to tpc", "--to bioware-dds", "--game nwnee"}) {
    const Output output = converted(with_selector3(Kind::dds), options);
    EXPECT_EQ(output.info.format, dxt5);
    EXPECT_EQ(output.texture.decode(), painted(Image({4, 4}, red), 0, 0, {1, 1}, {255, 0, 0, 0}));
    EXPECT_TRUE(output.tells("holes-to-dxt5"));
  }
}

TEST(DxtFormats, ShareTheirColourBlocks) {
  const Texture original = converted(picture({32, 32}, Alpha::varied), "--to dds --format dxt3");
  const Texture opaque = converted(original, "--to png --alpha drop");
  const Output for_game = converted(original, "--to tpc");
  EXPECT_EQ(for_game.info.format, dxt5);
  EXPECT_EQ(converted(for_game, "--to png --alpha drop").texture.decode(), opaque.decode());
  const Output dropped = converted(for_game, "--alpha drop");
  EXPECT_EQ(dropped.info.format, dxt1);
  EXPECT_EQ(dropped.info.alpha_mean, 1.F);
  EXPECT_EQ(dropped.texture.decode(), opaque.decode());
}

}  // namespace
}  // namespace retrotex::testing
