#include "containers/tga.hpp"

#include "containers/picture_checks.hpp"
#include "support/pictures.hpp"

namespace retrotex {
namespace {

using namespace testing;

constexpr Rgba black{0, 0, 0, 255};

// `data` is all that follows the header.
Bytes tga_file(const TgaHeader& header, const ByteList& data) {
  ByteList bytes{header.id_bytes, header.colour_map_type, header.image_type};
  const auto add = [&](std::initializer_list<int> fields) {
    for (const int field : fields) bytes.insert(bytes.end(), {std::uint8_t(field), std::uint8_t(field >> 8)});
  };
  add({header.colour_map_first, header.colour_map_entries});
  bytes.push_back(header.colour_map_bits);
  add({header.x_origin, header.y_origin, header.width, header.height});
  bytes.insert(bytes.end(), {header.texel_bits, header.descriptor});
  return joined({Bytes(bytes), Bytes(data)});
}

TgaHeader header_of(std::uint8_t type, std::uint16_t width, std::uint16_t height, std::uint8_t bits,
                    std::uint8_t descriptor = 0) {
  return {.image_type = type, .width = width, .height = height, .texel_bits = bits, .descriptor = descriptor};
}

TgaHeader with_palette(TgaHeader header, std::uint16_t first, std::uint16_t entries, std::uint8_t bits) {
  header.colour_map_type = 1;
  header.colour_map_first = first;
  header.colour_map_entries = entries;
  header.colour_map_bits = bits;
  return header;
}

TextureData read(const TgaHeader& header, const ByteList& data, const ReadOptions& options = {}) {
  return read_picture(tga_container, tga_file(header, data), options);
}

Finding refusal(const TgaHeader& header, const ByteList& data, const ReadOptions& options = {}) {
  return refusal_of([&] { tga_container.read(tga_file(header, data), options); });
}

TexelList greys(const ByteList& values) {
  TexelList texels;
  for (const std::uint8_t value : values) texels.push_back({value, value, value, 255});
  return texels;
}

TEST(Tga, EachOfTheFourOriginsComesOutUpright) {
  EXPECT_EQ(upright_texels(read(header_of(3, 2, 2, 8, 0x00), {3, 4, 1, 2})), greys({1, 2, 3, 4}));
  EXPECT_EQ(upright_texels(read(header_of(3, 2, 2, 8, 0x10), {4, 3, 2, 1})), greys({1, 2, 3, 4}));
  EXPECT_EQ(upright_texels(read(header_of(3, 2, 2, 8, 0x20), {1, 2, 3, 4})), greys({1, 2, 3, 4}));
  EXPECT_EQ(upright_texels(read(header_of(3, 2, 2, 8, 0x30), {2, 1, 4, 3})), greys({1, 2, 3, 4}));
  EXPECT_EQ(upright_texels(read(header_of(2, 1, 2, 24, 0x10), {255, 0, 0, 0, 0, 255})), (TexelList{red, blue}));
  EXPECT_EQ(upright_texels(read(header_of(2, 2, 1, 24, 0x10), {255, 0, 0, 0, 0, 255})), (TexelList{red, blue}));
}

TEST(Tga, RawTexelsAreAViewOfTheFileAfterItsId) {
  TgaHeader header = header_of(2, 1, 1, 24);
  header.id_bytes = 2;
  const TextureData texture = read(header, {'i', 'd', 0, 0, 255});
  EXPECT_EQ(texture.surface(0, 0).data(), texture.file.data() + 20);
  EXPECT_EQ(texture.info.format, PixelFormat::rgb);
  EXPECT_TRUE(texture.info.findings.empty());
}

TEST(Tga, AlphaIsUsedEvenWhenNoBitsAreDeclared) {
  const TextureData texture = read(header_of(2, 1, 1, 32), {1, 2, 3, 4});
  EXPECT_EQ(upright_texels(texture), (TexelList{{3, 2, 1, 4}}));
  EXPECT_EQ(texture.info.format, PixelFormat::rgba);
  EXPECT_TRUE(has_finding(texture.info.findings, "tga-undeclared-alpha"));
}

TEST(Tga, SixteenBitColourIsOpaque) {
  const TextureData texture = read(header_of(2, 2, 1, 16, 1), {0x00, 0x7c, 0x1f, 0x80});
  EXPECT_EQ(upright_texels(texture), (TexelList{red, blue}));
  EXPECT_FALSE(texture.encoding.has_alpha());
  EXPECT_TRUE(has_finding(texture.info.findings, "tga-alpha-bit-ignored"));
}

TEST(Tga, SixteenBitGreyIsGreyThenAlpha) {
  EXPECT_EQ(upright_texels(read(header_of(3, 1, 1, 16, 8), {7, 9})), (TexelList{{7, 7, 7, 9}}));
}

TEST(Tga, PacketsMaySpanRowsAndTheLastMayBeTooLong) {
  EXPECT_EQ(upright_texels(read(header_of(11, 2, 3, 8, 0x20), {0x82, 5, 0x01, 6, 7, 0xff, 8})),
            greys({5, 5, 5, 6, 7, 8}));
  EXPECT_EQ(upright_texels(read(header_of(10, 3, 1, 24), {0x81, 0, 0, 255, 0x00, 255, 0, 0})),
            (TexelList{red, red, blue}));
}

TEST(Tga, APaletteMayStartAtAnyIndexAndHaveAlpha) {
  const TextureData texture =
      read(with_palette(header_of(9, 3, 1, 8), 4, 2, 32), {1, 2, 3, 4, 5, 6, 7, 8, 0, 5, 0x81, 4});
  EXPECT_EQ(upright_texels(texture), (TexelList{{7, 6, 5, 8}, {3, 2, 1, 4}, {3, 2, 1, 4}}));
  EXPECT_EQ(upright_texels(read(with_palette(header_of(1, 1, 1, 16), 256, 1, 15), {0x00, 0x7c, 0, 1})), TexelList{red});
}

TEST(Tga, AnIndexOutsideThePaletteIsBlack) {
  const TextureData texture = read(with_palette(header_of(1, 3, 1, 8), 1, 1, 24), {0, 0, 255, 0, 1, 2});
  EXPECT_EQ(upright_texels(texture), (TexelList{black, red, black}));
  EXPECT_TRUE(has_finding(texture.info.findings, "tga-index-outside-palette"));
}

TEST(Tga, PaletteFieldsCountOnlyWhenThereIsAPalette) {
  TgaHeader header = with_palette(header_of(2, 1, 1, 24), 0, 1, 24);
  EXPECT_EQ(upright_texels(read(header, {9, 9, 9, 0, 0, 255})), TexelList{red});
  header.colour_map_type = 0;
  const TextureData texture = read(header, {0, 0, 255});
  EXPECT_EQ(upright_texels(texture), TexelList{red});
  EXPECT_TRUE(has_finding(texture.info.findings, "tga-stray-palette-fields"));
}

TEST(Tga, BytesAfterThePixelsAreNotedUnlessTheyEndInAFooter) {
  const Bytes footer = Bytes::copy_of(std::string_view("\0\0\0\0\0\0\0\0TRUEVISION-XFILE.\0", 26));
  for (const Bytes& file : {tga_file(header_of(3, 1, 1, 8), {1}), tga_file(header_of(11, 1, 1, 8), {0, 1})}) {
    EXPECT_TRUE(tga_container.read(joined({file, footer}), {}).info.findings.empty());
    EXPECT_TRUE(has_finding(tga_container.read(joined({file, file}), {}).info.findings, "tga-extra-bytes"));
  }
}

TEST(Tga, AHeaderThatMakesNoSenseIsRefusedAtItsField) {
  EXPECT_EQ(refusal(header_of(4, 1, 1, 8), {0}).code, "picture-bad-header");
  EXPECT_EQ(refusal(header_of(4, 1, 1, 8), {0}).offset, 2);
  EXPECT_EQ(refusal(header_of(1, 1, 1, 8), {0}).offset, 1);
  EXPECT_EQ(refusal(header_of(2, 1, 1, 12), {0, 0}).offset, 16);
  EXPECT_EQ(refusal(with_palette(header_of(1, 1, 1, 8), 0, 1, 0), {0}).offset, 7);
  EXPECT_EQ(refusal(header_of(2, 0, 1, 24), {}).code, "bad-size");
}

TEST(Tga, ATinyFileThatClaimsAHugePictureIsRefusedEvenWhenSalvaging) {
  EXPECT_EQ(refusal(header_of(10, 65535, 65535, 32), ByteList(100, 0xff)).code, "over-limit");
  for (const std::uint8_t type : {2, 10}) {
    EXPECT_EQ(refusal(header_of(type, 16384, 16384, 32), ByteList(9999, 0xff), {.salvage = true}).code,
              "picture-too-short");
  }
  const Bytes few_packets = tga_file(header_of(10, 1024, 1024, 32), ByteList(9999, 0xff));
  EXPECT_EQ(refusal_of([&] { tga_container.describe(MemorySource(few_packets), {}); }).code, "picture-damaged");
}

TEST(Tga, SalvageKeepsTheTexelsThatArePresent) {
  for (const auto& [type, data] : {std::pair(3, ByteList{1, 2, 3}), std::pair(11, ByteList{0x03, 1, 2, 3})}) {
    EXPECT_EQ(refusal(header_of(type, 2, 2, 8, 0x20), data).code, "picture-damaged");
    const TextureData texture = read(header_of(type, 2, 2, 8, 0x20), data, {.salvage = true});
    EXPECT_EQ(upright_texels(texture), greys({1, 2, 3, 0}));
    EXPECT_TRUE(has_finding(texture.info.findings, "picture-salvaged"));
  }
}

TEST(Tga, EveryPrefixGivesThePictureOrALocatedError) {
  expect_every_prefix_is_handled(tga_container, tga_file(header_of(2, 2, 2, 32, 0x18), ByteList(20, 7)));
  expect_every_prefix_is_handled(
      tga_container, tga_file(with_palette(header_of(9, 3, 2, 8), 0, 2, 24), {1, 2, 3, 4, 5, 6, 0x82, 1, 2, 0, 1, 0}));
  expect_every_prefix_is_handled(tga_container,
                                 tga_file(header_of(10, 4, 1, 24), {1, 1, 2, 3, 4, 5, 6, 0x81, 7, 8, 9}));
}

TEST(Tga, IsWrittenInTheFormThatKotorLoads) {
  for (const auto& [format, header] :
       {std::pair(PixelFormat::rgba, header_of(2, 300, 2, 32, 8)),
        std::pair(PixelFormat::rgb, header_of(2, 300, 2, 24)), std::pair(PixelFormat::grey, header_of(3, 300, 2, 8))}) {
    const TextureData texture = random_texture({.kind = Kind::tga, .format = format, .size = {300, 2}});
    const Bytes file = tga_container.write(texture, {});
    EXPECT_EQ(file, joined({tga_file(header, {}), texture.surface(0, 0)}));
    EXPECT_EQ(upright_picture(tga_container.read(file, {})), upright_picture(texture));
  }
}

TEST(Tga, IsRecognisedByAHeaderThatMakesSense) {
  const auto looks_like = [](const Bytes& file) { return looks_like_tga(file.span(), file.size()); };
  EXPECT_TRUE(looks_like(tga_file(header_of(2, 64, 64, 24), {})));
  EXPECT_FALSE(looks_like(tga_file(header_of(2, 64, 0, 24), {})));
  EXPECT_FALSE(looks_like(tga_file(with_palette(header_of(1, 1, 1, 8), 0, 256, 24), {0})));
  EXPECT_FALSE(looks_like(Bytes::copy_of("some text that is no picture")));
  EXPECT_FALSE(looks_like({}));
}

TEST(Tga, APaletteAndItsIndicesAreKept) {
  const TgaHeader header = with_palette(header_of(1, 2, 1, 8, 0x10), 1, 2, 32);
  const TextureData texture = read(header, {1, 2, 3, 255, 4, 5, 6, 255, 1, 2});
  const IndexedSurface indexed = texture.indexed.value_or(IndexedSurface());
  ASSERT_EQ(indexed.indices, Bytes(ByteList{2, 1}));
  EXPECT_EQ(indexed.encoding.table->colours[2], (Rgba{6, 5, 4, 255}));
  EXPECT_TRUE(read(header, {1, 2, 3, 9, 4, 5, 6, 255, 1, 2}).indexed);

  TextureData written{texture.info, indexed.encoding, {indexed.indices}};
  const TextureData again = tga_container.read(tga_container.write(written, {}), {});
  EXPECT_EQ(again.indexed.value_or(IndexedSurface()).indices, indexed.indices);
  EXPECT_EQ(upright_texels(again), upright_texels(texture));
}

}  // namespace
}  // namespace retrotex
