#include <gtest/gtest.h>

#include <limits>

#include "retrotex/inspect.hpp"
#include "support/findings.hpp"
#include "support/pictures.hpp"
#include "support/textures.hpp"

namespace retrotex::testing {
namespace {

Finding only(const Findings& findings) {
  EXPECT_EQ(findings.size(), 1U);
  return findings.empty() ? Finding{} : findings.front();
}

Findings check(const TextureSpec& spec, std::optional<Game> game = {}) {
  return check_texture(Texture::read(random_file(spec)), game);
}

TEST(CheckTexture, AnAlphaMeanFarFromTheTexelsIsANote) {
  const Finding left_at_one = only(check({.format = PixelFormat::rgba, .size = {128, 128}}));
  EXPECT_EQ(left_at_one.code, "alpha-mean-differs");
  EXPECT_EQ(left_at_one.severity, Severity::note);
  EXPECT_EQ(left_at_one.offset, 4U);
  EXPECT_TRUE(check({.format = PixelFormat::rgba, .size = {128, 128}, .alpha_mean = 0.5F}).empty());
  EXPECT_EQ(only(check({.kind = Kind::bioware_dds, .alpha_mean = 0.5F})).offset, 16U);
}

TEST(CheckTexture, AnAlphaMeanOutsideItsRangeIsAWarning) {
  for (const float mean : {-0.5F, 255.F, std::numeric_limits<float>::quiet_NaN()}) {
    EXPECT_EQ(only(check({.alpha_mean = mean})).code, "alpha-mean-invalid");
  }
}

TEST(CheckTexture, ASalvagedTextureIsCheckedWithoutItsFile) {
  for (const Kind kind : {Kind::tpc, Kind::tga}) {
    const Texture salvaged = Texture::read(prefix_of(random_file({kind, PixelFormat::grey}), 200), {.salvage = true});
    const Findings findings = check_texture(salvaged, Game::kotor);
    EXPECT_TRUE(has_finding(findings, kind == Kind::tpc ? "salvaged" : "picture-salvaged"));
  }
}

TEST(CheckTexture, AWhollyTransparentPictureIsNoted) {
  EXPECT_EQ(only(check_texture(Texture::from_image(Image({4, 4}, Rgba{9, 9, 9, 0})))).code, "alpha-all-zero");
}

TEST(CheckTexture, MissingLevelsBecomeOneError) {
  const Texture texture = Texture::read(prefix_of(random_file({.kind = Kind::dds, .format = PixelFormat::bc4}), 256));
  EXPECT_EQ(only(texture.info().findings).severity, Severity::warning);
  for (const std::optional<Game> game : {std::optional<Game>(), std::optional(Game::nwnee)}) {
    const Finding finding = only(check_texture(texture, game));
    EXPECT_EQ(finding.code, "missing-levels");
    EXPECT_EQ(finding.severity, Severity::error);
  }
}

TEST(CheckTexture, AShortChainIsGivenOnceAndWeighedByTheGame) {
  const TextureSpec top_only{.kind = Kind::bioware_dds, .levels = 1};
  EXPECT_EQ(only(check(top_only)).severity, Severity::warning);
  EXPECT_EQ(only(check(top_only, Game::kotor)).severity, Severity::error);
}

TEST(CheckTexture, TheTxiIsCheckedOnceWithOrWithoutAGame) {
  EXPECT_EQ(only(check({.txi = "decall 1"})).code, "unknown-txi-word");
  EXPECT_EQ(only(check({.txi = "decall 1"}, Game::kotor)).code, "unknown-txi-word");
  const Texture square = Texture::from_image(Image({4, 4}, red), Txi("cube 1"));
  EXPECT_EQ(only(check_texture(square)).severity, Severity::warning);
}

SetMember texture(const std::string& name, Kind kind, const std::string& txi = {}, const std::string& place = {}) {
  return {name, name + '.' + std::string(extension_of(kind)), place, Txi(txi)};
}

SetMember lone_txi(const std::string& name, const std::string& text = {}) {
  return {name, name + ".txi", "", Txi(text)};
}

std::vector<Findings> check_all(const std::vector<SetMember>& members, const SetContext& context = {}) {
  return check_set(members, context);
}

TEST(CheckSet, EachLoserOfAClashNamesTheWinner) {
  const auto findings = check_all({texture("a", Kind::tga), texture("a", Kind::bioware_dds), texture("A", Kind::tpc)});
  EXPECT_EQ(only(findings[0]).code, "name-clash");
  EXPECT_EQ(only(findings[0]).message, "A.tpc has the same name and wins: the game loads A.tpc, not a.tga");
  EXPECT_EQ(only(findings[1]).severity, Severity::warning);
  EXPECT_TRUE(findings[2].empty());
}

TEST(CheckSet, TheGameDecidesTheWinner) {
  const auto findings = check_all({texture("a", Kind::tpc), texture("a", Kind::tga)}, {.game = Game::nwn});
  EXPECT_TRUE(only(findings[0]).message.starts_with("a.tga has the same name and wins"));
  EXPECT_TRUE(findings[1].empty());
}

TEST(CheckSet, ATgaBesideADdsIsUsualOutsideKotor) {
  const std::vector<SetMember> pair{texture("a", Kind::tga), texture("a", Kind::bioware_dds)};
  EXPECT_EQ(only(check_all(pair)[0]).severity, Severity::note);
  EXPECT_EQ(only(check_all(pair, {.game = Game::nwnee})[0]).severity, Severity::note);
  EXPECT_EQ(only(check_all(pair, {.game = Game::kotor})[0]).severity, Severity::warning);
}

TEST(CheckSet, LetterCaseClashesButOnlyWithinOnePlace) {
  const auto findings = check_all({texture("A", Kind::tga), texture("a", Kind::tga), texture("a", Kind::tga, "", "b")});
  EXPECT_TRUE(findings[0].empty());
  EXPECT_EQ(only(findings[1]).severity, Severity::warning);
  EXPECT_TRUE(findings[2].empty());
}

TEST(CheckSet, AnUnresolvedNameIsAWarningOnlyAgainstAnInstall) {
  const std::vector<SetMember> members{texture("a", Kind::tpc, "envmaptexture CM_Chrome"), lone_txi("b")};
  for (const bool complete : {false, true}) {
    const auto findings = check_all(members, {.complete = complete});
    EXPECT_EQ(only(findings[0]).code, "missing-texture");
    EXPECT_EQ(only(findings[1]).code, "txi-without-texture");
    for (const Findings& each : findings) EXPECT_EQ(only(each).severity, complete ? Severity::warning : Severity::note);
  }
  for (const Findings& each : check_all(members, {.other_names = {"cm_chrome", "B"}, .complete = true})) {
    EXPECT_TRUE(each.empty());
  }
}

TEST(CheckSet, FileRangesAndProceduresNeedNoTextureOfTheirOwnName) {
  const auto findings = check_all({lone_txi("sky", "cube 1\nfilerange 6"), texture("Sky0", Kind::tga),
                                   lone_txi("waves", "proceduretype water\ndefaultwidth 32"),
                                   texture("a", Kind::tga, "envmaptexture sky\nbumpmaptexture waves"),
                                   texture("b", Kind::tga, "envmaptexture default")});
  for (const Findings& each : findings) EXPECT_TRUE(each.empty());
}

TEST(CheckSet, ThirtyThousandOfOneNameGiveOneShortFindingEach) {
  const auto findings = check_all(std::vector<SetMember>(30'000, texture("a", Kind::tga)));
  EXPECT_LT(only(findings.back()).message.size(), 100U);
}

}  // namespace
}  // namespace retrotex::testing
