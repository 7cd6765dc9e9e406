#include "convert/converting.hpp"

namespace retrotex::testing {
namespace {

const Image quarter_alpha({8, 8}, Rgba{255, 0, 0, 51});

TEST(HeaderFloat, IsComputedForANewFile) {
  EXPECT_EQ(converted(picture(quarter_alpha), "--to bioware-dds").info.alpha_mean, 0.2F);
  EXPECT_EQ(converted(picture(quarter_alpha), "--to tpc --format dxt1").info.alpha_mean, 1.F);
}

TEST(HeaderFloat, RanksTheOptionThenTheTxi) {
  EXPECT_EQ(converted(picture(quarter_alpha, "# AlphaBlending 0.75\r\n"), "--to tpc").info.alpha_mean, 0.75F);
  EXPECT_EQ(converted(picture(quarter_alpha, "alphamean 0.5\ndecal 1"), "--to tpc").info.alpha_mean, 0.5F);
  const Output output =
      converted(picture(quarter_alpha, "alphamean 0.5\r\ndecal 1\r\n"), "--to tpc --alpha-mean 0.125");
  EXPECT_EQ(output.info.alpha_mean, 0.125F);
  EXPECT_EQ(output.txi(), "decal 1\r\n");
}

TEST(HeaderFloat, ChangesNoOtherByte) {
  const Bytes file = with_text(random_file({.kind = Kind::bioware_dds, .format = PixelFormat::dxt5}), 9, "xyz");
  EXPECT_EQ(converted(Texture::read(file), "--alpha-mean 0.5").file, with_field(file, 16, 0x3F000000));
}

TEST(HeaderFloat, TravelsInTheTxiOnlyWhereEncodingWouldNotComputeIt) {
  EXPECT_FALSE(converted(converted(picture({16, 16}, Alpha::varied), "--to tpc"), "--to png").info.loose_txi);
  for (const char* txi : {"", "decal 1", "decal 1\r\n", "alphamean 0.9\r\n"}) {
    const Output exported = converted(random_stored({.txi = txi, .alpha_mean = 0.123456789F}), "--to png");
    EXPECT_EQ(exported.info.loose_txi->entries().back().word, "alphamean");
    const Output back = converted(exported, "--to tpc");
    EXPECT_EQ(back.info.alpha_mean, 0.123456789F);
    EXPECT_EQ(back.txi(), txi);
  }
}

TEST(TxiTravel, IsEmbeddedInATpcAndLooseElsewhere) {
  const Texture input = picture({8, 8}, Alpha::opaque,
                                "\xEF\xBB\xBF"
                                "DECAL\t1\nfps 7.5");
  const Output tpc = converted(input, "--to tpc");
  EXPECT_EQ(tpc.info.embedded_txi->text(), "DECAL\t1\r\nfps 7.5");
  EXPECT_FALSE(tpc.info.loose_txi);
  EXPECT_EQ(converted(input, "--to bioware-dds").info.loose_txi, tpc.info.embedded_txi);
  EXPECT_EQ(converted(tpc, "--to tga").info.loose_txi, tpc.info.embedded_txi);
}

TEST(TxiTravel, ALooseTxiBeatsATrailerAndNeitherIsLost) {
  const Texture input = Texture::read(random_file({.txi = "decal 1"}), {.loose_txi = Txi("clamp 3")});
  EXPECT_EQ(converted(input, "--to png").txi(), "clamp 3");
  const Output flipped = converted(input, "--flip");
  EXPECT_EQ(flipped.txi(), "clamp 3");
  EXPECT_EQ(flipped.info.embedded_txi->text(), "decal 1");
}

TEST(ShortChains, GetMipmapZeroWhenCompressed) {
  for (const char* options : {"--to tpc --mips 2", "--game nwn --mips none"}) {
    const Output output = converted(picture({16, 16}), options);
    EXPECT_EQ(output.txi(), "mipmap 0\r\n");
    EXPECT_TRUE(output.tells("txi-adjusted"));
  }
  EXPECT_EQ(converted(picture({16, 16}), "--to tpc --format rgba --mips none").txi(), "");
  EXPECT_EQ(converted(picture({16, 16}), "--to dds --mips none").txi(), "");
}

TEST(ShortChains, AreCompletedForAGame) {
  const Texture flat = random_stored({.kind = Kind::dds, .format = PixelFormat::dxt5, .levels = 1});
  EXPECT_EQ(converted(flat, "--game kotor").info.levels, 5);
  EXPECT_EQ(converted(flat, "--to tpc").txi(), "mipmap 0\r\n");
}

TEST(ShortChains, TheOptionOutranksTheTxi) {
  const Texture input = picture({16, 16}, Alpha::opaque, "mipmap 0\r\ndecal 1\r\n");
  EXPECT_EQ(converted(input, "--to tpc").info.levels, 1);
  const Output output = converted(input, "--to tpc --mips all");
  EXPECT_EQ(output.info.levels, 5);
  EXPECT_EQ(output.txi(), "decal 1\r\n");
}

}  // namespace
}  // namespace retrotex::testing
