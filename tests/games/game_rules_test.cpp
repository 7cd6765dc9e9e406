#include "games/game_rules.hpp"

#include <gtest/gtest.h>

#include "support/findings.hpp"
#include "support/textures.hpp"

namespace retrotex::testing {
namespace {

using Codes = std::vector<std::string_view>;
using enum PixelFormat;

// Each finding's code, and after it the severity, so that one comparison says that there is nothing else.
Codes verdict(Game game, const Bytes& file, const std::string& loose_txi = {}) {
  ReadOptions options;
  if (!loose_txi.empty()) options.loose_txi = Txi(loose_txi);
  Codes codes;
  for (const Finding& finding : game_findings(Texture::read(file, options).info(), file, game)) {
    codes.insert(codes.end(), {finding.code, name_of(finding.severity)});
  }
  return codes;
}

Codes verdict(Game game, const TextureSpec& spec, const std::string& loose_txi = {}) {
  return verdict(game, random_file(spec), loose_txi);
}

Codes error(std::string_view code) {
  return {code, "error"};
}

Codes warning(std::string_view code) {
  return {code, "warning"};
}

const Codes clean;

// One texel, after any palette.
Bytes tga(std::uint8_t type, std::uint8_t bits, std::uint8_t descriptor, const std::vector<std::uint8_t>& rest) {
  const std::uint8_t mapped = type == 1 ? 1 : 0;
  const auto palette_bits = static_cast<std::uint8_t>(24 * mapped);
  return joined(
      {Bytes({0, mapped, type, 0, 0, mapped, 0, palette_bits, 0, 0, 0, 0, 1, 0, 1, 0, bits, descriptor}), Bytes(rest)});
}

TEST(GameRules, WhatEachGamePrefersIsClean) {
  EXPECT_EQ(verdict(Game::kotor, {.txi = "envmaptexture cm_baremetal\r\n"}), clean);
  EXPECT_EQ(verdict(Game::kotor2, {.layout = Layout::cube}), clean);
  EXPECT_EQ(verdict(Game::kotor, {.layout = Layout::flipbook, .txi = "fps 7.5\r\n"}), clean);
  EXPECT_EQ(verdict(Game::kotor, {.kind = Kind::tga, .format = rgba}), clean);
  EXPECT_EQ(verdict(Game::nwn, {.kind = Kind::bioware_dds, .format = dxt5}), clean);
  EXPECT_EQ(verdict(Game::nwnee, {.kind = Kind::dds, .format = bc5}), clean);
  EXPECT_EQ(verdict(Game::voodoo, {.kind = Kind::three_df, .format = rgb565, .size = {256, 32}}), clean);
}

TEST(GameRules, KindsThatAGameDoesNotLoadAreNamed) {
  EXPECT_EQ(verdict(Game::kotor, {.kind = Kind::dds}), error("standard-dds-in-kotor"));
  EXPECT_EQ(verdict(Game::nwn, {.kind = Kind::dds}), warning("standard-dds-in-nwn"));
  EXPECT_EQ(verdict(Game::nwnee, {.kind = Kind::tpc}), warning("ignored-kind"));
  EXPECT_EQ(verdict(Game::kotor, {.kind = Kind::png, .format = rgba}), warning("ignored-kind"));
  EXPECT_EQ(verdict(Game::voodoo, {.kind = Kind::dds}), warning("ignored-kind"));
  EXPECT_EQ(verdict(Game::nwnee, {.kind = Kind::dds, .format = dxt3}), warning("unlisted-format"));
}

TEST(GameRules, AVoodooHasLimitsThatTheVoodoo5Lifts) {
  const TextureSpec wide{.kind = Kind::three_df, .format = i8, .size = {512, 64}, .levels = 1};
  const TextureSpec deep{.kind = Kind::three_df, .format = argb8888};
  EXPECT_EQ(verdict(Game::voodoo, wide), error("voodoo-size"));
  EXPECT_EQ(verdict(Game::voodoo, deep), error("voodoo-format"));
  EXPECT_EQ(verdict(Game::voodoo5, wide), clean);
  EXPECT_EQ(verdict(Game::voodoo5, deep), clean);
}

TEST(GameRules, AHeaderThatGlideRejectsIsAnErrorOnAVoodoo) {
  const Bytes reworded = Bytes::copy_of("3df v1.1\ncolor format: i8\nlod range: 1 1\naspect ratio: 1 1\nx");
  EXPECT_EQ(verdict(Game::voodoo, reworded), error("glide-rejects-header"));
}

TEST(GameRules, AShortCompressedChainIsAnErrorOnlyWhereKotorWouldReadOn) {
  for (const Kind kind : {Kind::tpc, Kind::bioware_dds}) {
    EXPECT_EQ(verdict(Game::kotor, {.kind = kind, .levels = 1}), error("short-chain"));
    EXPECT_EQ(verdict(Game::kotor, {.kind = kind, .levels = 1}, "mipmap 0"), clean);
  }
  EXPECT_EQ(verdict(Game::kotor, {.format = rgba, .levels = 1}), clean);
  EXPECT_EQ(verdict(Game::nwn, {.kind = Kind::bioware_dds, .levels = 1}), clean);
}

TEST(GameRules, ABrokenHeaderIsAnErrorInEveryGame) {
  EXPECT_EQ(verdict(Game::nwn, with_field(random_file({.kind = Kind::bioware_dds}), 12, 64)),
            error("wrong-level-size"));
  EXPECT_EQ(verdict(Game::nwnee, prefix_of(random_file({.kind = Kind::dds}), 256)), error("missing-levels"));
}

TEST(GameRules, SidesThatAreNotPowersOfTwoAreDoubtfulInDxtAnd24Bits) {
  EXPECT_EQ(verdict(Game::kotor, {.size = {12, 12}}), warning("dxt-not-power-of-two"));
  EXPECT_EQ(verdict(Game::kotor, {.format = rgb, .size = {10, 10}}), warning("rgb-not-power-of-two"));
  EXPECT_EQ(verdict(Game::kotor, {.format = rgba, .size = {10, 10}}), clean);
  const TextureSpec strip{.kind = Kind::tga, .format = rgb, .size = {8, 48}};
  EXPECT_EQ(verdict(Game::kotor, strip), warning("rgb-not-power-of-two"));
  EXPECT_EQ(verdict(Game::kotor, strip, "cube 1"), clean);
}

TEST(GameRules, KotorMisreadsSomeTpcHeaders) {
  const Bytes grey_file = random_file({.format = grey, .levels = 1});
  EXPECT_EQ(verdict(Game::kotor, grey_file), clean);
  EXPECT_EQ(verdict(Game::kotor, with_field(grey_file, 0, 256)), error("grey-with-size"));
  EXPECT_EQ(verdict(Game::kotor, with_field(random_file({.format = rgba}), 12, 12, 1)), error("xbox-swizzle"));
  EXPECT_EQ(refusal_of([] { Texture::read(with_field(random_file({}), 8, 0, 2), {.name = "a.tpc"}); }).code,
            "bad-size");
}

TEST(GameRules, BumpMapsShouldNotBeCompressed) {
  EXPECT_EQ(verdict(Game::kotor, {.kind = Kind::bioware_dds}, "isbumpmap 1"), error("bump-map-in-dds"));
  EXPECT_EQ(verdict(Game::kotor, {.txi = "isbumpmap 1"}), warning("compressed-bump-map"));
  EXPECT_EQ(verdict(Game::kotor, {.format = rgba, .txi = "isbumpmap 1"}), clean);
}

TEST(GameRules, KotorPlaysOnlySomeFlipbooksAndCubes) {
  EXPECT_EQ(verdict(Game::kotor, {.format = dxt5, .layout = Layout::flipbook, .txi = "fps 4"}),
            (Codes{"dxt5-flipbook", "note"}));
  EXPECT_EQ(
      verdict(Game::kotor, {.size = {16, 8}, .layout = Layout::flipbook}, "proceduretype cycle\nnumx 2\nnumy 2\nfps 4"),
      error("unplayable-frames"));
  EXPECT_EQ(verdict(Game::kotor, {.layout = Layout::cube, .txi = "mipmap 0"}), error("cube-without-mips"));
}

TEST(GameRules, ADdsIsSkippedForGridsRangesAndProcedures) {
  for (const char* txi : {"numx 2", "filerange 6", "proceduretype water"}) {
    EXPECT_EQ(verdict(Game::kotor, {.kind = Kind::bioware_dds}, txi), error("skipped-dds")) << txi;
    EXPECT_EQ(verdict(Game::nwnee, {.kind = Kind::dds}, txi), warning("skipped-dds")) << txi;
  }
  EXPECT_EQ(verdict(Game::nwnee, {.kind = Kind::dds, .layout = Layout::cube}), warning("skipped-dds"));
}

TEST(GameRules, AnOblongTpcRisksOnlyAFirstEmbeddedLineAfterItsMips) {
  EXPECT_EQ(verdict(Game::kotor, {.size = {16, 4}, .txi = "decal 1"}), warning("txi-after-oblong-mips"));
  EXPECT_EQ(verdict(Game::kotor, {.size = {16, 4}, .txi = "\r\ndecal 1"}), clean);
  EXPECT_EQ(verdict(Game::kotor, {.size = {16, 4}}, "decal 1"), clean);
  EXPECT_EQ(verdict(Game::kotor, {.size = {16, 4}, .levels = 1, .txi = "mipmap 0"}), clean);
}

TEST(GameRules, KotorRefusesOrMisreadsSomeTgasThatNwnIsNotKnownTo) {
  const Bytes plain = tga(2, 24, 0, {1, 2, 3});
  const std::vector<std::pair<Bytes, std::string_view>> cases{
      {tga(2, 16, 0, {1, 2}), "tga-not-loaded"},
      {tga(11, 8, 0, {0, 7}), "tga-not-loaded"},
      {tga(1, 8, 0, {1, 2, 3, 0}), "tga-palette-ignored"},
      {tga(2, 24, 0x20, {1, 2, 3}), "tga-origin-ignored"},
      {tga(2, 24, 0x10, {1, 2, 3}), "tga-origin-ignored"},
      {with_field(with_field(plain, 5, 256, 2), 7, 24, 1), "tga-absent-palette"},
  };
  for (const auto& [file, code] : cases) {
    EXPECT_EQ(verdict(Game::kotor, file), error(code));
    EXPECT_EQ(verdict(Game::nwn, file), code == "tga-origin-ignored" ? warning(code) : clean);
  }
  EXPECT_EQ(verdict(Game::kotor, with_field(plain, 7, 24, 1)), clean);
  EXPECT_EQ(verdict(Game::kotor, tga(10, 24, 0, {0, 1, 2, 3})), clean);
}

TEST(GameRules, ATxiMustAgreeWithTheLayout) {
  const std::string cycle = "proceduretype cycle\nfps 4\n";
  const Codes mismatch = error("layout-mismatch");
  EXPECT_EQ(verdict(Game::kotor, {.txi = ""}, "cube 1"), mismatch);
  EXPECT_EQ(verdict(Game::kotor, {.layout = Layout::cube}, "decal 1"), mismatch);
  EXPECT_EQ(verdict(Game::kotor, {.layout = Layout::flipbook}, "decal 1"), mismatch);
  EXPECT_EQ(verdict(Game::kotor, {.txi = ""}, cycle + "numx 2\nnumy 2"), mismatch);

  const TextureSpec square{.kind = Kind::tga, .format = rgba};
  EXPECT_EQ(verdict(Game::kotor, square, cycle + "numx 3"), mismatch);
  EXPECT_EQ(verdict(Game::kotor, square, cycle + "numx 4"), clean);
  EXPECT_EQ(verdict(Game::nwn, square, "cube 1"), warning("layout-mismatch"));
  EXPECT_EQ(verdict(Game::kotor, square, "cube 1\nfilerange 6"), clean);
  EXPECT_EQ(verdict(Game::kotor, {.kind = Kind::tga, .format = rgba, .size = {8, 48}}, "cube 1"), clean);
}

TEST(GameRules, ANameHasAtMost16BytesInBiowaresGames) {
  EXPECT_TRUE(name_findings("sixteen_letters_", Game::kotor).empty());
  EXPECT_TRUE(has_finding(name_findings("seventeen_letters", Game::nwnee), "long-name"));
  EXPECT_TRUE(name_findings("seventeen_letters", Game::voodoo).empty());
}

}  // namespace
}  // namespace retrotex::testing
