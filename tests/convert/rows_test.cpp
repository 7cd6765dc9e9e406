#include "containers/dds.hpp"
#include "convert/converting.hpp"
#include "retrotex/inspect.hpp"
#include "support/properties.hpp"

namespace retrotex::testing {
namespace {

using enum RowOrder;
using enum RowOrderSource;

const Image art = natural_picture({32, 32});
const ConvertContext into_hak{.dds_row_order = bottom_first};

Bytes without_mark(const Bytes& file) {
  return with_text(file, 48, std::string(12, '\0'));
}

/// As other programs, and retrotex 0.1.0, write them.
Bytes unmarked_dds(RowOrder order) {
  return without_mark(converted(picture(art), order == top_first ? "--to dds" : "--game nwnee").file);
}

Texture read_as(const Bytes& file, RowOrderSource source, RowOrder order = bottom_first) {
  return Texture::read(file, {.dds_row_order = source == guess ? top_first : order, .dds_row_source = source});
}

TEST(DdsMark, RanksBelowTheOptionAndAboveAllElse) {
  const Bytes file = converted(picture(art), "--to dds").file;
  for (const RowOrderSource source : {place, game, guess}) {
    const TextureInfo info = read_as(file, source).info();
    EXPECT_EQ(info.row_order, top_first);
    EXPECT_EQ(info.row_order_source, mark);
    EXPECT_TRUE(info.findings.empty());
    EXPECT_EQ(read_as(without_mark(file), source).info().row_order_source, source);
  }
  EXPECT_EQ(read_as(file, option).info().row_order, bottom_first);
}

TEST(DdsMark, LeavesTheSignaturesOfOtherProgramsAndAllOtherFiles) {
  const Bytes is_signed = with_text(with_text(unmarked_dds(top_first), 32, "GIMP-DDS1234"), 68, "NVTT1234");
  const Bytes marked = with_dds_mark(is_signed, bottom_first);
  EXPECT_EQ(dds_mark(marked), bottom_first);
  EXPECT_EQ(without_mark(marked), is_signed);
  const Bytes rewritten = converted(Texture::read(marked), "--format dxt5").file;
  EXPECT_EQ(rewritten.slice(32, 44), marked.slice(32, 44));
  const Bytes tpc = random_file({});
  EXPECT_EQ(with_dds_mark(tpc, bottom_first), tpc);
}

TEST(DdsMark, IsAddedToACopyOnlyWhereTheOrderIsKnownAndWouldBeLost) {
  const Bytes file = unmarked_dds(bottom_first);
  EXPECT_EQ(converted(read_as(file, place), "").file, with_dds_mark(file, bottom_first));
  EXPECT_EQ(converted(read_as(file, option), "--game nwnee").file, with_dds_mark(file, bottom_first));
  EXPECT_EQ(converted(read_as(file, place), "--game nwnee", into_hak).file, file);
  EXPECT_EQ(converted(read_as(file, guess), "").file, file);
  EXPECT_EQ(converted(read_as(file, guess), "", into_hak).file, file);
  EXPECT_FALSE(dds_mark(converted(read_as(file, guess), "--max-size 8").file));
}

TEST(Rows, AHakGetsTheBottomRowFirstWhateverTheInputOrOriginalWas) {
  const Texture top_first_dds = converted(picture(red_over_blue({8, 8})), "--to dds");
  const ConvertContext like_it{.like = top_first_dds, .dds_row_order = bottom_first};
  for (const Output& output : {converted(top_first_dds, "", into_hak), converted(top_first_dds, "--game nwnee"),
                               converted(picture(red_over_blue({8, 8})), "", like_it)}) {
    EXPECT_EQ(read_as(output.file, option).decode().at(0, 0), red);
    EXPECT_EQ(dds_mark(output.file), bottom_first);
  }
}

TEST(Rows, AnAssumptionIsToldOnlyWhereTheResultDependsOnIt) {
  const Bytes file = unmarked_dds(bottom_first);
  const auto tells = [&](RowOrderSource source, const std::string& options) {
    return converted(read_as(file, source), options).tells("dds-rows-assumed");
  };
  EXPECT_TRUE(tells(guess, "--to png"));
  EXPECT_TRUE(tells(game, "--game nwnee --to png"));
  EXPECT_TRUE(tells(game, "--game nwnee"));
  EXPECT_FALSE(tells(guess, "--format dxt5"));
  EXPECT_FALSE(tells(place, "--to png"));
  EXPECT_FALSE(tells(option, "--to png"));
  const ConvertContext like_it{.like = read_as(file, guess)};
  EXPECT_TRUE(converted(picture(natural_picture({32, 32}, 9)), "", like_it).tells("dds-rows-assumed"));
  EXPECT_FALSE(converted(picture(like_it.like->decode()), "", like_it).tells("dds-rows-assumed"));
}

TEST(Rows, APictureExportedUnderTheOtherOrderIsTurnedBack) {
  const Bytes file = unmarked_dds(bottom_first);
  const Image upside_down = read_as(file, guess).decode();
  const Output unedited = converted(picture(upside_down), "--game nwnee", {.like = read_as(file, game)});
  EXPECT_EQ(unedited.file, file);
  EXPECT_TRUE(unedited.tells("picture-turned"));

  const Texture upscale = converted(picture(painted(upside_down, 0, 0, {8, 8}, red)), "--resize 128x128");
  EXPECT_EQ(converted(upscale, "--game nwnee", {.like = read_as(file, game)}).texture.decode().at(8, 120), red);

  const Texture upright = picture(read_as(file, game).decode());
  EXPECT_EQ(converted(upright, "", {.like = read_as(file, guess)}).file, file);
  EXPECT_EQ(converted(upright, "", {.like = read_as(file, guess), .dds_row_order = bottom_first}).file, file);
}

TEST(Rows, NoPictureIsTurnedAgainstTheUsersWordOrOnSlightEvidence) {
  const Bytes file = unmarked_dds(bottom_first);
  const Texture upside_down = picture(read_as(file, guess).decode());
  EXPECT_FALSE(converted(upside_down, "", {.like = read_as(file, option)}).tells("picture-turned"));
  EXPECT_FALSE(
      converted(upside_down, "", {.like = Texture::read(with_dds_mark(file, bottom_first))}).tells("picture-turned"));
  EXPECT_EQ(converted(upside_down, "--game nwnee --flip", {.like = read_as(file, game)}).file, file);
  for (std::uint32_t seed = 2; seed < 40; ++seed) {
    EXPECT_FALSE(converted(picture(natural_picture({32, 32}, seed)), "", {.like = read_as(file, place)})
                     .tells("picture-turned"));
  }
}

TEST(Rows, CheckReportsADdsThatIsKnownToBeTopRowFirst) {
  const Bytes marked = converted(picture(art), "--to dds").file;
  EXPECT_TRUE(has_finding(check_texture(read_as(marked, game), Game::nwnee), "dds-upside-down"));
  EXPECT_FALSE(has_finding(check_texture(read_as(without_mark(marked), guess), Game::nwnee), "dds-upside-down"));
}

TEST(Rows, AnyChainOfKindsGamesAndPlacesKeepsTheTopOnTop) {
  const auto step =
      rc::gen::tuple(rc::gen::element<std::string>("", "--to dds", "--to png", "--to tpc", "--to tga", "--game nwnee",
                                                   "--game nwn", "--game kotor", "--to dds --format rgba"),
                     rc::gen::arbitrary<bool>(), rc::gen::arbitrary<bool>(), rc::gen::arbitrary<bool>());
  expect_property(
      [&] {
        const bool starts_in_hak = *rc::gen::arbitrary<bool>();
        Texture texture = picture(red_over_blue({8, 8}));
        if (starts_in_hak) texture = read_as(without_mark(converted(texture, "--game nwnee").file), place);
        Texture earlier = texture;
        for (int count = 0; count < 6; ++count) {
          const auto [options, goes_to_hak, has_original, is_read_for_nwnee] = *step;
          ConvertContext context = goes_to_hak ? into_hak : ConvertContext();
          if (has_original) context.like = earlier;
          const Output output = converted(texture, options, context);
          if (output.info.kind == Kind::dds && (goes_to_hak || options == "--game nwnee")) {
            RC_ASSERT(read_as(output.file, option).decode().at(0, 0).red == 255);
          }
          earlier = std::exchange(texture, read_as(output.file, goes_to_hak         ? place
                                                                : is_read_for_nwnee ? game
                                                                                    : guess));
          RC_ASSERT(texture.decode().at(0, 0).red == 255);
        }
      },
      300);
}

}  // namespace
}  // namespace retrotex::testing
