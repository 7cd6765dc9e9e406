#include <array>

#include "containers/reading.hpp"

namespace retrotex::testing {
namespace {

using namespace std::string_literals;
using enum PixelFormat;
using Masks = std::array<std::uint32_t, 4>;

Bytes words(std::initializer_list<std::uint32_t> values) {
  Bytes bytes;
  for (const std::uint32_t value : values) bytes = with_field(bytes, bytes.size(), value);
  return bytes;
}

// One level, and no pixel format yet.
Bytes header(Size size) {
  const Bytes start = joined({Bytes::copy_of("DDS "), words({124, 0x1007, size.height, size.width})});
  return with_field(with_field(with_suffix(start, std::string(108, '\0')), 76, 32), 108, 0x1000);
}

Bytes four_cc_file(std::string_view four_cc, const Bytes& body = random_bytes(16)) {
  return joined({with_text(with_field(header({4, 4}), 80, 4), 84, four_cc), body});
}

Bytes dx10_file(std::uint32_t format, const Bytes& body = random_bytes(16)) {
  return four_cc_file("DX10", joined({words({format, 3, 0, 1, 0}), body}));
}

Bytes masked_file(std::uint32_t flags, std::uint32_t bits, Masks masks, std::string_view texels, Size size = {1, 1}) {
  const Bytes fields = words({flags, 0, bits, masks[0], masks[1], masks[2], masks[3]});
  return with_suffix(with_text(header(size), 80, fields.text()), texels);
}

TEST(StandardDds, MasksDecideTheChannelsAndTheName) {
  struct Case {
    std::uint32_t flags, bits;
    Masks masks;
    PixelFormat format;
    Rgba colour;
  };
  const std::vector<Case> cases{
      {0x41, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}, rgba, {0x33, 0x22, 0x11, 0x44}},
      {0x41, 32, {0xFF00, 0xFF000000, 0xFF0000, 0xFF}, rgba, {0x22, 0x44, 0x33, 0x11}},
      {0x40, 32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}, masked, {0x11, 0x22, 0x33, 0xFF}},
      {0x40, 24, {0xFF, 0xFF00, 0xFF0000, 0}, rgb, {0x11, 0x22, 0x33, 0xFF}},
      {0x40, 16, {0xF800, 0x7E0, 0x1F, 0}, masked, {33, 65, 140, 0xFF}},
      {0x41, 16, {0xF, 0xF00, 0xF0, 0xF000}, masked, {0x11, 0x22, 0x11, 0x22}},
      {0x40, 16, {0xFF, 0xFF00, 0, 0}, masked, {0x11, 0x22, 0, 0xFF}},
      {0x40, 32, {0xFFFF, 0xFFFF0000, 0, 0}, masked, {0x22, 0x44, 0, 0xFF}},
      {0x02, 8, {0, 0, 0, 0xFF}, masked, {0, 0, 0, 0x11}},
      {0x40, 8, {0xFF, 0, 0, 0}, grey, {0x11, 0x11, 0x11, 0xFF}},
      {0x20000, 8, {0xFF, 0, 0, 0}, grey, {0x11, 0x11, 0x11, 0xFF}},
      {0x20000, 8, {0xFF000000, 0xFF000000, 0xFF000000, 0}, grey, {0x11, 0x11, 0x11, 0xFF}},
      {0x20001, 16, {0xFF00, 0, 0, 0xFF}, grey_alpha, {0x22, 0x22, 0x22, 0x11}},
      {0x20001, 16, {0xFF0000, 0xFF0000, 0xFF0000, 0xFF000000}, grey_alpha, {0x11, 0x11, 0x11, 0x22}},
      {0x20001, 8, {0xF, 0, 0, 0xF0}, masked, {0x11, 0x11, 0x11, 0x11}},
  };
  for (const Case& row : cases) {
    SCOPED_TRACE(&row - cases.data());
    const TextureData texture =
        read_checked(masked_file(row.flags, row.bits, row.masks, "\x11\x22\x33\x44"s.substr(0, row.bits / 8)));
    EXPECT_EQ(texture.info.format, row.format);
    EXPECT_EQ(Texture(texture).decode().at(0, 0), row.colour);
    EXPECT_EQ(read_checked(file_of(texture)).encoding.packed, texture.encoding.packed);
  }
}

TEST(StandardDds, BrokenMasksAreRefused) {
  EXPECT_TRUE(is_refused(masked_file(0x40, 16, {0xF0F, 0xF0, 0xF000, 0}, "ab"), "bad-header", "0xf0f"));
  EXPECT_TRUE(is_refused(masked_file(0x40, 16, {0xFF0000, 0xFF00, 0xFF, 0}, "ab"), "bad-header"));
  EXPECT_TRUE(is_refused(masked_file(0x40, 16, {}, "ab"), "bad-header"));
}

TEST(StandardDds, BlockFormatsHaveSeveralNames) {
  const std::vector<std::tuple<PixelFormat, Codes, std::vector<std::uint32_t>>> names{
      {dxt1, {"DXT1"}, {70, 71, 72}},    {dxt3, {"DXT3"}, {73, 74, 75}},    {dxt5, {"DXT5"}, {76, 77, 78}},
      {bc4, {"ATI1", "BC4U"}, {79, 80}}, {bc5, {"ATI2", "BC5U"}, {82, 83}},
  };
  for (const auto& [format, four_ccs, numbers] : names) {
    for (const std::string_view four_cc : four_ccs) EXPECT_EQ(read_checked(four_cc_file(four_cc)).info.format, format);
    for (const std::uint32_t number : numbers) EXPECT_EQ(read_checked(dx10_file(number)).info.format, format);
  }
  EXPECT_EQ(read_checked(with_field(four_cc_file("DXT5"), 80, 0)).info.format, dxt5);
}

TEST(StandardDds, Dx10NumbersNameByteOrders) {
  const auto first_texel = [](std::uint32_t format) {
    return Texture::read(dx10_file(format, with_text(random_bytes(64), 0, "\1\2\3\4"))).decode().at(0, 0);
  };
  EXPECT_EQ(first_texel(28), (Rgba{1, 2, 3, 4}));
  EXPECT_EQ(first_texel(87), (Rgba{3, 2, 1, 4}));
  EXPECT_EQ(first_texel(88), (Rgba{3, 2, 1, 255}));
  EXPECT_EQ(first_texel(61), (Rgba{1, 1, 1, 255}));
}

TEST(StandardDds, OtherFormatsAndLayoutsAreRefusedByName) {
  const Bytes cube = random_file({Kind::dds, dxt1, {4, 4}, 1, Layout::cube});
  const std::vector<std::pair<Bytes, std::string_view>> cases{
      {dx10_file(95), "BC6H"},
      {dx10_file(81), "signed BC4"},
      {dx10_file(10), "floating-point"},
      {dx10_file(200), "DXGI format 200"},
      {four_cc_file("BC5S"), "signed BC5"},
      {four_cc_file("RXGB"), "RXGB"},
      {with_text(four_cc_file("DXT5"), 44, "YCG2"), "YCoCg"},
      {with_text(four_cc_file("DXT5"), 44, "AEXP"), "alpha exponent"},
      {four_cc_file("t\0\0\0"s), "floating-point"},
      {four_cc_file("ET\x1B"
                    "1"),
       "\"ET?1\""},
      {masked_file(0x8, 4, {}, "a"), "palette"},
      {masked_file(0x80000, 16, {0xFF, 0xFF00, 0, 0}, "ab"), "signed"},
      {masked_file(0x40, 64, {0xFF, 0xFF00, 0, 0}, "abcdefgh"), "64 bits"},
      {with_field(with_field(four_cc_file("DXT5"), 112, 0x200000), 24, 4), "volume"},
      {with_field(with_field(dx10_file(77), 132, 4), 24, 4), "volume"},
      {with_field(dx10_file(77), 140, 3), "array of 3"},
      {with_field(dx10_file(98), 144, 2), "premultiplied"},
      {with_field(cube, 112, 0x0E00), "partial cube of 2"},
  };
  for (const auto& [file, name] : cases) EXPECT_TRUE(is_refused(file, "unsupported-format", name));
  EXPECT_TRUE(is_refused(with_field(cube, 12, 2), "bad-header", "not square"));
}

TEST(StandardDds, ADx10HeaderCanNameACube) {
  EXPECT_EQ(read_checked(with_field(dx10_file(77, random_bytes(96)), 136, 4)).info.layers, 6U);
}

TEST(StandardDds, MissingFlagsAndOddSizesAreOnlyNoted) {
  for (const auto& [offset, value] : {std::pair{8, 0x1006}, {8, 0x7}, {4, 24}, {76, 0}}) {
    EXPECT_EQ(codes_of(with_field(four_cc_file("DXT5"), offset, value)), Codes{"unusual-header"});
  }
}

TEST(StandardDds, LevelsThatAreDeclaredButAbsentGiveAWarning) {
  const Bytes file = prefix_of(random_file({Kind::dds, dxt1, {8, 8}}), 128 + 32);
  const TextureData texture = read_checked(file);
  EXPECT_EQ(texture.info.levels, 1U);
  ASSERT_EQ(codes_of(texture.info), Codes{"missing-levels"});
  EXPECT_EQ(texture.info.findings[0].severity, Severity::warning);
  EXPECT_EQ(texture.file, file);
}

TEST(StandardDds, ACountWithoutItsFlagHoldsOnlyIfTheLevelsAreThere) {
  const Bytes file = with_field(with_field(random_file({Kind::dds, dxt1, {8, 8}}), 8, 0x1007), 108, 0x1000);
  EXPECT_EQ(read_checked(file).info.levels, 4U);
  EXPECT_EQ(codes_of(prefix_of(file, 128 + 32)), Codes{});
}

TEST(StandardDds, CubeFacesAreFoundWhateverTheCountSays) {
  const TextureData cube = random_texture({Kind::dds, dxt5, {8, 8}, 2, Layout::cube});
  EXPECT_EQ(read_checked(with_field(file_of(cube), 28, 4)).surfaces, cube.surfaces);

  const TextureData cut = read_checked(without_last(file_of(cube), 1));
  EXPECT_EQ(cut.info.levels, 1U);
  EXPECT_EQ(cut.surface(5, 0), cube.surface(5, 0));
  EXPECT_TRUE(is_refused(without_last(file_of(cube), 17), "missing-pixels", "layer 5"));

  const TextureData surplus = random_texture({Kind::dds, dxt5, {2, 2}, 4, Layout::cube});
  EXPECT_EQ(read_checked(file_of(surplus)).surface(5, 1), surplus.surface(5, 1));
  EXPECT_EQ(codes_of(file_of(surplus)), Codes{"bad-level-count"});
}

TEST(StandardDds, PaddedRowsAreSkipped) {
  const TextureData texture = read_checked(masked_file(0x20000, 8, {0xFF}, "abc.def.", {3, 2}));
  EXPECT_EQ(texture.surface(0, 0).text(), "abcdef");
  EXPECT_EQ(codes_of(texture.info), Codes{"padded-rows"});
}

TEST(StandardDds, TheCallerSaysWhichWayUpItIs) {
  const Bytes file = masked_file(0x20000, 8, {0xFF}, "ab", {1, 2});
  EXPECT_EQ(Texture::read(file).decode().at(0, 0).red, 'a');
  EXPECT_EQ(Texture::read(file, {.dds_row_order = RowOrder::bottom_first}).decode().at(0, 0).red, 'b');
}

TEST(StandardDds, WritesTheUsualHeader) {
  const Bytes expected =
      joined({Bytes::copy_of("DDS "), words({124, 0xA1007, 8, 12, 48, 0, 4}), Bytes::copy_of(std::string(44, '\0')),
              words({32, 4}), Bytes::copy_of("DXT1"), words({0, 0, 0, 0, 0, 0x401008, 0, 0, 0, 0})});
  EXPECT_EQ(random_file({Kind::dds, dxt1, {12, 8}}).slice(0, 128), expected);
}

TEST(Dxt1, Selector3IsAHoleInStandardDdsAndBlackInBioWares) {
  const Bytes block = words({0xFFFF0000, 0xFFFFFFFF});
  EXPECT_EQ(Texture::read(four_cc_file("DXT1", block)).decode().at(0, 0), (Rgba{0, 0, 0, 0}));
  EXPECT_EQ(Texture::read(joined({words({1, 1, 3, 8, 0}), block})).decode().at(0, 0), (Rgba{0, 0, 0, 255}));
}

TEST(BioWareDds, HasWidthFirstAndRowsFromTheBottom) {
  const Bytes red_block = words({0xF800, 0});
  const Bytes file = joined({words({4, 8, 3, 16, 0x3E800000, 0x001F, 0}), red_block, red_block, red_block, red_block});
  const Texture texture = Texture::read(file);
  EXPECT_EQ(summary_of(texture.info()), "bioware-dds dxt1 plain bottom-first 4 8 4 1 1 1 40 0.250000 ");
  EXPECT_EQ(texture.decode(), red_over_blue({4, 8}));
  EXPECT_EQ(file_of(texture.data()), file);
}

TEST(BioWareDds, OdditiesAreReported) {
  const Bytes file = random_file({Kind::bioware_dds, dxt5, {8, 2}});
  EXPECT_EQ(codes_of(with_field(file, 12, 16)), Codes{"wrong-level-size"});
  EXPECT_EQ(codes_of(with_suffix(file, "!")), Codes{"trailing-bytes"});
  EXPECT_EQ(codes_of(without_last(file, 17)), Codes{"short-chain"});
  EXPECT_EQ(read_checked(without_last(file, 17)).info.levels, 2U);
}

TEST(BioWareDds, ADamagedHeaderIsExplainedWhereTheNameSaysDds) {
  const Bytes file = random_file({Kind::bioware_dds});
  const ReadOptions named{.name = "a.DDS"};
  EXPECT_TRUE(is_refused(with_field(file, 8, 7), "bad-header", "3 or 4", named));
  EXPECT_TRUE(is_refused(with_field(file, 0, 0), "bad-size", "0x16", named));
  EXPECT_TRUE(is_refused(with_field(file, 4, 16385), "over-limit", "16384", named));
}

}  // namespace
}  // namespace retrotex::testing
