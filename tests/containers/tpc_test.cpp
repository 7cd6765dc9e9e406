#include "containers/tpc.hpp"

#include "containers/reading.hpp"

namespace retrotex::testing {
namespace {

using namespace std::string_literals;
using enum PixelFormat;

const std::string shiny = "envmaptexture CM_Baremetal\r\n";
const std::string two_by_two = "proceduretype cycle\r\nnumx 2\r\nnumy 2\r\nfps 8\r\n";

Bytes header(std::uint32_t data_size, Size sheet, std::uint32_t encoding, std::uint32_t level_count) {
  const Bytes zeros = Bytes::copy_of(std::string(128, '\0'));
  const Bytes sized = with_field(with_field(zeros, 0, data_size), 4, 0x3F800000);
  return with_field(with_field(sized, 8, sheet.height << 16 | sheet.width), 12, level_count << 8 | encoding);
}

Bytes tpc(const Bytes& start, std::size_t texel_bytes, std::string_view txi = "") {
  return with_suffix(joined({start, random_bytes(texel_bytes)}), txi);
}

std::string txi_of(const TextureData& texture) {
  return texture.info.embedded_txi.value_or(Txi("none")).text();
}

// Four frames of 16x16 DXT1 with five levels.
Bytes flipbook(std::string_view txi = two_by_two) {
  return tpc(header(736, {32, 32}, 2, 1), 736, txi);
}

TEST(Tpc, TheSizeFieldHasThreeMeaningsAndWeWriteEachAsWeReadIt) {
  const std::vector<std::pair<Bytes, std::string>> cases{
      {tpc(header(32, {8, 8}, 2, 4), 56), "dxt1 plain bottom-first 8 8 4 1 1 1 56 1.000000 "},
      {tpc(header(64, {8, 48}, 4, 4), 672, "cube 1"), "dxt5 cube bottom-first 8 8 4 6 1 1 672 1.000000 cube 1"},
      {flipbook(), "dxt1 flipbook bottom-first 16 16 5 4 2 2 736 1.000000 " + two_by_two},
      {tpc(header(0, {3, 2}, 2, 2), 21), "rgb plain bottom-first 3 2 2 1 1 1 21 1.000000 "},
      {tpc(header(0, {2, 12}, 1, 2), 30), "grey cube bottom-first 2 2 2 6 1 1 30 1.000000 "},
  };
  for (const auto& [file, summary] : cases) {
    const TextureData texture = read_checked(file);
    EXPECT_EQ(summary_of(texture.info), "tpc " + summary);
    EXPECT_EQ(codes_of(texture.info), Codes{});
    EXPECT_EQ(file_of(texture), file);
  }
}

TEST(Tpc, RowsRunFromTheBottom) {
  EXPECT_EQ(Texture::read(with_suffix(header(0, {1, 2}, 4, 1), "\0\0\xFF\xFF\xFF\0\0\xFF"s)).decode(),
            red_over_blue({1, 2}));
}

TEST(Tpc, ANonSquareChainGoesOnToOneTexelBeforeTheTxi) {
  EXPECT_EQ(txi_of(read_checked(tpc(header(256, {32, 8}, 4, 6), 400))), "");
  EXPECT_EQ(txi_of(read_checked(tpc(header(256, {32, 8}, 4, 6), 400, shiny))), shiny);
}

TEST(Tpc, AnyTextIsKeptByteForByte) {
  for (const std::string& text : {"decal 1\0\0"s, "\0"s, "\r\n"s,
                                  "\xEF\xBB\xBF"
                                  "decal 1"s,
                                  "# caf\xE9\ndecal 1\x1A"s, "decal"s, "decal 1\r\n\0\1\2"s, "x \xD0\x96"s}) {
    const TextureData texture = read_checked(tpc(header(32, {8, 8}, 2, 1), 32, text));
    EXPECT_EQ(txi_of(texture), text);
    EXPECT_EQ(codes_of(texture.info), Codes{});
  }
}

TEST(Tpc, FlatTexelsThatSpellLettersAreNotText) {
  const TextureData texture = read_checked(with_suffix(header(0, {2, 2}, 1, 2), "aaaaaisbumpmap 1"));
  EXPECT_EQ(txi_of(texture), "isbumpmap 1");
}

TEST(Tpc, AFlatBlockThatSpellsLettersIsNotText) {
  EXPECT_EQ(txi_of(read_checked(tpc(header(8, {2, 2}, 2, 2), 8, "kckbUUUU" + shiny))), shiny);
}

TEST(Tpc, SalvageGivesCutLayersTheLinesThatTheyNeed) {
  const auto rewritten_txi = [](const Bytes& file) {
    return txi_of(read_checked(file_of(read_checked(file, salvage))));
  };
  EXPECT_EQ(rewritten_txi(prefix_of(flipbook(), 700)), "proceduretype cycle\r\nnumx 2\r\nnumy 2\r\n");
  EXPECT_EQ(rewritten_txi(tpc(header(0, {2, 12}, 1, 2), 29)), "cube 1\r\n");
}

TEST(Tpc, LevelsThatTheHeaderDoesNotCountAreNotText) {
  EXPECT_EQ(txi_of(read_checked(with_suffix(header(0, {16, 16}, 1, 1), std::string(341, 'a') + shiny))), shiny);
  for (const std::string& text : {""s, shiny}) {
    const TextureData texture = read_checked(tpc(header(32, {8, 8}, 2, 1), 56, text));
    EXPECT_EQ(txi_of(texture), text);
    EXPECT_EQ(texture.info.levels, 1U);
    EXPECT_EQ(codes_of(texture.info), Codes{"bad-level-count"});
  }
}

TEST(Tpc, TextWhereALevelShouldBeIsNotTexels) {
  for (const std::uint32_t stored_levels : {1, 3}) {
    const TextureData texture = read_checked(tpc(header(32, {8, 8}, 2, 4), 24 + 8 * stored_levels, shiny));
    EXPECT_EQ(txi_of(texture), shiny);
    EXPECT_EQ(texture.info.levels, stored_levels);
    EXPECT_EQ(codes_of(texture.info), Codes{"missing-levels"});
  }
}

TEST(Tpc, AFileCutInALaterLevelHasNoTxi) {
  const TextureData texture = read_checked(tpc(header(32, {8, 8}, 2, 4), 40, "UUU"));
  EXPECT_EQ(txi_of(texture), "");
  EXPECT_EQ(texture.info.levels, 2U);
}

TEST(Tpc, ACountOfZeroIsOneAndACountTooHighIsCapped) {
  EXPECT_EQ(read_checked(tpc(header(32, {8, 8}, 2, 0), 32)).info.levels, 1U);
  for (const std::size_t texel_bytes : {56, 64}) {
    const TextureData texture = read_checked(tpc(header(32, {8, 8}, 2, 5), texel_bytes, shiny));
    EXPECT_EQ(texture.info.levels, 4U);
    EXPECT_EQ(txi_of(texture), shiny);
    EXPECT_EQ(codes_of(texture.info), Codes{"bad-level-count"});
  }
}

TEST(Tpc, StrayBytesAreNeitherTexelsNorText) {
  const Bytes file = tpc(header(32, {8, 8}, 2, 4), 56, "\1\xFF\0U"s);
  EXPECT_EQ(txi_of(read_checked(file)), "");
  EXPECT_EQ(codes_of(file), Codes{"trailing-bytes"});
  EXPECT_EQ(txi_of(read_checked(with_suffix(file, shiny))), shiny);
  EXPECT_EQ(codes_of(with_suffix(file, shiny)), Codes{"bytes-before-txi"});
}

TEST(Tpc, SizesAreComputedRatherThanTrusted) {
  const auto outcome = [](const Bytes& file) { return std::pair(read_checked(file).info.format, codes_of(file)); };
  EXPECT_EQ(outcome(tpc(header(16, {4, 4}, 2, 3), 24)), std::pair(dxt1, Codes{"unusual-data-size"}));
  EXPECT_EQ(outcome(tpc(header(16, {4, 4}, 1, 1), 16)), std::pair(grey, Codes{"unusual-data-size"}));
  EXPECT_EQ(outcome(tpc(header(64, {4, 4}, 4, 1), 64)), std::pair(rgba, Codes{"unusual-data-size"}));
  EXPECT_EQ(outcome(tpc(header(56, {8, 8}, 2, 4), 56)), std::pair(dxt1, Codes{"wrong-data-size"}));
}

TEST(Tpc, SwizzledTexelsArePutInRows) {
  std::string texels;
  for (char index = 0; index < 16; ++index) texels += {index, 1, 2, 3};
  const TextureData texture = read_checked(with_suffix(header(0, {8, 2}, 12, 1), texels));
  EXPECT_EQ(codes_of(texture.info), Codes{"xbox-swizzle"});
  const Image image = Texture(texture).decode();
  const std::vector<std::uint8_t> bottom_row{0, 1, 4, 5, 8, 9, 12, 13};
  for (std::uint32_t x = 0; x < 8; ++x) {
    EXPECT_EQ(image.at(x, 1), (Rgba{2, 1, bottom_row[x], 3}));
    EXPECT_EQ(image.at(x, 0).blue, bottom_row[x] + 2);
  }
}

TEST(Tpc, ASheetSixTimesAsHighNeedNotBeACube) {
  for (const PixelFormat format : {dxt1, rgba}) {
    for (const std::uint32_t levels : {0, 1}) {
      EXPECT_EQ(read_checked(random_file({Kind::tpc, format, {8, 48}, levels})).info.layout, Layout::plain);
    }
  }
  EXPECT_EQ(read_checked(random_file({Kind::tpc, dxt1, {8, 8}, 0, Layout::flipbook, {1, 6}})).info.layout,
            Layout::flipbook);
  EXPECT_EQ(read_checked(tpc(header(0, {2, 12}, 1, 1), 24), {.loose_txi = Txi("cube 1")}).info.layout, Layout::cube);
}

TEST(Tpc, FramesAreCutByNumxAndNumyAlone) {
  EXPECT_EQ(read_checked(flipbook("numx 2\nnumy 2\ndefaultwidth 8\ndefaultheight 8\n")).info.size, (Size{16, 16}));
}

TEST(Tpc, APlainSheetWithAGridInItsTxiStaysPlain) {
  EXPECT_EQ(read_checked(tpc(header(512, {32, 32}, 2, 6), 696, two_by_two)).info.layout, Layout::plain);
  EXPECT_EQ(read_checked(tpc(header(512, {32, 32}, 2, 1), 512, "numx 2\nnumy 2")).info.layout, Layout::plain);
}

TEST(Tpc, TheGridComesFromTheEmbeddedTxiElseFromTheLooseOne) {
  EXPECT_EQ(read_checked(flipbook(), {.loose_txi = Txi("numx 4\nnumy 1")}).info.grid, (Size{2, 2}));
  EXPECT_EQ(read_checked(flipbook(""), {.loose_txi = Txi(two_by_two)}).info.grid, (Size{2, 2}));
}

TEST(Tpc, FramesWithoutTheirGridAreRefusedRatherThanScrambled) {
  for (const char* text : {"", "numx 4\nnumy 4", "numx 0\nnumy -2", "numx 1e30"}) {
    EXPECT_TRUE(is_refused(flipbook(text), "flipbook-grid", "numx 2 and numy 2"));
    EXPECT_EQ(read_checked(flipbook(text), salvage).surfaces, read_checked(flipbook()).surfaces);
  }
  EXPECT_TRUE(is_refused(prefix_of(flipbook(), 800), "missing-pixels", "736 bytes"));
  EXPECT_EQ(read_checked(prefix_of(flipbook(), 800), salvage).surface(2, 0), read_checked(flipbook()).surface(2, 0));
}

TEST(Tpc, ADamagedHeaderIsExplainedWhereTheNameSaysTpc) {
  const ReadOptions named{.name = "a.tpc"};
  EXPECT_TRUE(is_refused(tpc(header(32, {8, 8}, 3, 1), 32), "bad-header", "encoding byte is 3", named));
  EXPECT_TRUE(is_refused(tpc(header(32, {8, 8}, 12, 1), 32), "bad-header", "", named));
  EXPECT_TRUE(is_refused(tpc(header(32, {0, 8}, 2, 1), 32), "bad-size", "", named));
  EXPECT_TRUE(is_refused(tpc(header(0, {20000, 1}, 1, 1), 32), "over-limit", "", named));
}

TEST(Tpc, FramesPastTheLimitAreRefused) {
  const auto flipbook_of = [](std::uint32_t down) {
    return tpc(header(8 * 256 * down, {256, down}, 2, 1), 8 * 256 * down, "numx 256\nnumy " + std::to_string(down));
  };
  EXPECT_EQ(read_texture(flipbook_of(256), {}).info.layers, 65536);
  EXPECT_TRUE(is_refused(flipbook_of(257), "over-limit"));
}

TEST(Tpc, ATxiPastTheLimitIsRefused) {
  const Bytes file = tpc(header(8, {1, 1}, 2, 1), 8, "decal 1" + std::string(16 << 20, '\n'));
  EXPECT_EQ(refusal_of([&] { read_texture(file, {}); }).code, "over-limit");
}

TEST(Tpc, WhatWouldBeReadBackDifferentlyIsNotWritten) {
  const auto refusal = [](const TextureSpec& spec) { return refusal_of([&] { random_file(spec); }).code; };
  EXPECT_EQ(refusal({.format = rgba, .layout = Layout::flipbook}), "tpc-would-be-misread");
  EXPECT_EQ(refusal({.format = rgba, .size = {8, 48}, .levels = 2}), "tpc-would-be-misread");
  EXPECT_EQ(refusal({.txi = "\1\2\3"}), "tpc-would-be-misread");
  EXPECT_EQ(refusal({.size = {16384, 1}, .layout = Layout::flipbook, .grid = {4, 1}}), "over-limit");
}

TEST(Tpc, ANewTxiLeavesTheHeaderAndTexelsAlone) {
  const Bytes texels = tpc(with_text(header(64, {8, 8}, 4, 4), 100, "x"), 112);
  EXPECT_EQ(with_embedded_txi(texels, Txi(shiny)), with_suffix(texels, shiny));
  EXPECT_EQ(with_embedded_txi(with_suffix(texels, shiny), Txi()), texels);
  EXPECT_EQ(with_embedded_txi(flipbook("fps 1"), Txi(two_by_two)), flipbook());
}

TEST(Tpc, ANewTxiMayNotChangeHowTexelsAreRead) {
  const auto refusal = [](const Bytes& file, const std::string& text) {
    return refusal_of([&] { with_embedded_txi(file, Txi(text)); }).code;
  };
  EXPECT_EQ(refusal(flipbook(), "fps 8"), "tpc-would-be-misread");
  EXPECT_EQ(refusal(flipbook(), "numx 4\nnumy 1"), "tpc-would-be-misread");
  EXPECT_EQ(refusal(tpc(header(512, {32, 32}, 2, 1), 512), two_by_two), "tpc-would-be-misread");
}

}  // namespace
}  // namespace retrotex::testing
