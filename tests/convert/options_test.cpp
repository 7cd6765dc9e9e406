#include "convert/converting.hpp"

namespace retrotex::testing {
namespace {

TEST(Options, AreReadInAnyLetterCase) {
  const ConvertOptions options = options_of("--to TPC --format DXT5 --resize 64X32 --mips All --gamma 2.2 --flip");
  const ConvertOptions expected{.kind = Kind::tpc,
                                .format = PixelFormat::dxt5,
                                .mips = all_levels,
                                .gamma = 2.2F,
                                .resize = Size{64, 32},
                                .flip = true};
  EXPECT_EQ(options, expected);
}

TEST(Options, BadValuesAreUsageErrors) {
  for (const char* words : {"--to jpg", "--format masked", "--mips 0", "--mips -1", "--mips 3x", "--resize 64",
                            "--resize 0x4", "--resize 16385x4", "--gamma 0", "--gamma 2,2", "--gamma nan",
                            "--max-size 0", "--alpha-mean inf", "--level one", "--colour red"}) {
    EXPECT_THROW(options_of(words), UsageError) << words;
  }
}

TEST(Options, ThoseThatCannotApplyAreUsageErrors) {
  for (const char* words :
       {"--to png --mips all", "--to png --format dxt1", "--to tpc --format dxt3", "--to dds --alpha-mean 0.5",
        "--to png --dither ordered", "--to tpc --dither ordered", "--format dxt1 --dither diffusion",
        "--format rgba --dither ordered", "--to tga --gamma 2.2", "--to tga --quality best", "--game kotor --to dds",
        "--game kotor --to 3df", "--game voodoo --format argb8888", "--game nwn --format bc5",
        "--game nwnee --to dds --format rgba", "--to tpc --format dxt1 --alpha cutout",
        "--resize 64x64 --max-size 32"}) {
    EXPECT_THROW(validate(options_of(words)), UsageError) << words;
  }
  EXPECT_NO_THROW(validate(options_of("--game nwnee --to png")));
  EXPECT_NO_THROW(validate(options_of("--game kotor --to png")));
}

TEST(Options, OneThatCannotApplyToThisInputsKindFailsThatInput) {
  EXPECT_EQ(refusal(picture({8, 8}), "--mips all").code, "option-cannot-apply");
}

Kind kind_for(Kind input, const std::string& words, std::optional<Kind> like = {}, std::string_view extension = {}) {
  return target_kind(input, options_of(words), like, extension);
}

TEST(TargetKind, RanksTheOptionTheExtensionTheOriginalTheGameAndTheInput) {
  EXPECT_EQ(kind_for(Kind::png, "--to dds", Kind::tpc), Kind::dds);
  EXPECT_EQ(kind_for(Kind::png, "--game kotor", Kind::tpc, "TGA"), Kind::tga);
  EXPECT_EQ(kind_for(Kind::png, "--game kotor", Kind::tga), Kind::tga);
  EXPECT_EQ(kind_for(Kind::png, "--game nwn", Kind::tpc), Kind::bioware_dds);
  EXPECT_EQ(kind_for(Kind::three_df, ""), Kind::three_df);
  EXPECT_THROW(kind_for(Kind::png, "--to tpc", {}, "png"), UsageError);
}

TEST(TargetKind, DdsIsStandardUnlessSomethingSaysBioware) {
  EXPECT_EQ(kind_for(Kind::tpc, "", {}, "dds"), Kind::dds);
  EXPECT_EQ(kind_for(Kind::bioware_dds, "", {}, "dds"), Kind::bioware_dds);
  EXPECT_EQ(kind_for(Kind::png, "", Kind::bioware_dds, "dds"), Kind::bioware_dds);
  EXPECT_EQ(kind_for(Kind::png, "--game kotor", {}, "dds"), Kind::bioware_dds);
  EXPECT_EQ(kind_for(Kind::bioware_dds, "--game nwnee", {}, "dds"), Kind::dds);
}

}  // namespace
}  // namespace retrotex::testing
