#include "containers/png.hpp"

#include <zlib.h>

#include "containers/picture_checks.hpp"
#include "support/instruction_sets.hpp"
#include "support/pictures.hpp"

// Files are made here with zlib, from the format's definition, so that nothing of our writer is in them.

namespace retrotex {
namespace {

using namespace testing;

Bytes big_endian(std::size_t value) {
  return Bytes(
      ByteList{std::uint8_t(value >> 24), std::uint8_t(value >> 16), std::uint8_t(value >> 8), std::uint8_t(value)});
}

Bytes chunk(std::string_view type, const Bytes& data) {
  const Bytes body = joined({Bytes::copy_of(type), data});
  return joined({big_endian(data.size()), body, big_endian(crc32(0, body.data(), body.size()))});
}

Bytes chunk(std::string_view type, const ByteList& data) {
  return chunk(type, Bytes(data));
}

Bytes deflated(const ByteList& rows, int level = Z_DEFAULT_COMPRESSION) {
  uLongf size_bytes = compressBound(rows.size());
  ByteList stream(size_bytes);
  compress2(stream.data(), &size_bytes, rows.data(), rows.size(), level);
  stream.resize(size_bytes);
  return Bytes(stream);
}

struct Form {
  Size size;
  std::uint8_t depth_bits = 8;
  std::uint8_t colour_type = 0;
  std::uint8_t interlace = 0;
};

Bytes png_of_chunks(const Form& form, const Bytes& chunks) {
  const Bytes header = joined({big_endian(form.size.width), big_endian(form.size.height),
                               Bytes(ByteList{form.depth_bits, form.colour_type, 0, 0, form.interlace})});
  return joined({Bytes::copy_of("\x89PNG\r\n\x1a\n"), chunk("IHDR", header), chunks, chunk("IEND", Bytes())});
}

// Each of `rows` starts with its filter byte.
Bytes png_file(const Form& form, const ByteList& rows, const Bytes& earlier_chunks = {}) {
  return png_of_chunks(form, joined({earlier_chunks, chunk("IDAT", deflated(rows))}));
}

TextureData read(const Bytes& file, const ReadOptions& options = {}) {
  return read_picture(png_container, file, options);
}

Finding refusal(const Bytes& file, const ReadOptions& options = {}) {
  return refusal_of([&] { png_container.read(file, options); });
}

void expect_picture(const Bytes& file, PixelFormat format, const TexelList& texels) {
  const TextureData texture = read(file);
  EXPECT_EQ(texture.info.format, format);
  EXPECT_EQ(upright_texels(texture), texels);
}

Bytes red_and_blue_palette() {
  return chunk("PLTE", {255, 0, 0, 0, 0, 255});
}

// The passes of a 3x3 picture whose greys count from 1 to 9.
Bytes interlaced_file() {
  return png_file({{3, 3}, 8, 0, 1}, {0, 1, 0, 3, 0, 7, 9, 0, 2, 0, 8, 0, 4, 5, 6});
}

TEST(Png, TheFormatHasAlphaExactlyWhenTheFileHas) {
  expect_picture(png_file({{1, 1}, 8, 0}, {0, 7}), PixelFormat::grey, {{7, 7, 7, 255}});
  expect_picture(png_file({{1, 1}, 8, 2}, {0, 1, 2, 3}), PixelFormat::rgb, {{1, 2, 3, 255}});
  expect_picture(png_file({{1, 1}, 8, 4}, {0, 7, 255}), PixelFormat::grey_alpha, {{7, 7, 7, 255}});
  expect_picture(png_file({{1, 1}, 8, 6}, {0, 1, 2, 3, 0}), PixelFormat::rgba, {{1, 2, 3, 0}});
  expect_picture(png_file({{2, 1}, 1, 3}, {0, 0x40}, red_and_blue_palette()), PixelFormat::p8, {red, blue});
}

TEST(Png, AnIndexedFileKeepsItsIndicesAndTheOrderOfItsPalette) {
  const Bytes palette = chunk("PLTE", {0, 0, 255, 255, 0, 0, 0, 0, 255});
  for (const Bytes& file :
       {png_file({{3, 1}, 8, 3}, {0, 2, 1, 0}, palette), png_file({{3, 1}, 2, 3}, {0, 0x90}, palette),
        png_file({{3, 1}, 4, 3, 1}, {0, 0x20, 0, 0x00, 0, 0x10}, palette)}) {
    EXPECT_EQ(read(file).surface(0, 0), Bytes(ByteList{2, 1, 0}));
    expect_picture(file, PixelFormat::p8, {blue, red, blue});
  }
}

TEST(Png, AnIndexPastThePaletteIsBlack) {
  expect_picture(png_file({{3, 1}, 8, 3}, {0, 1, 2, 200}, red_and_blue_palette()), PixelFormat::p8,
                 {blue, {0, 0, 0, 255}, {0, 0, 0, 255}});
}

TEST(Png, APaletteOfNoWholeNumberOfColoursIsRefused) {
  for (const std::size_t size_bytes : {0, 4, 771}) {
    EXPECT_EQ(refusal(png_file({{1, 1}, 8, 3}, {0, 0}, chunk("PLTE", ByteList(size_bytes)))).code,
              "picture-bad-header");
  }
}

TEST(Png, ATransparencyChunkGivesAlphaAndKeepsTheColourUnderIt) {
  expect_picture(png_file({{2, 1}, 2, 0}, {0, 0x60}, chunk("tRNS", {0, 1})), PixelFormat::grey_alpha,
                 {{85, 85, 85, 0}, {170, 170, 170, 255}});
  expect_picture(png_file({{2, 1}, 8, 2}, {0, 1, 2, 3, 255, 0, 0}, chunk("tRNS", {0, 1, 0, 2, 0, 3})),
                 PixelFormat::rgba, {{1, 2, 3, 0}, red});
  expect_picture(png_file({{2, 1}, 8, 3}, {0, 0, 1}, joined({red_and_blue_palette(), chunk("tRNS", ByteList{9})})),
                 PixelFormat::rgba, {{255, 0, 0, 9}, blue});
}

TEST(Png, AMalformedTransparencyChunkLeavesThePictureOpaque) {
  expect_picture(png_file({{1, 1}, 8, 2}, {0, 255, 0, 0}, chunk("tRNS", ByteList{0})), PixelFormat::rgba, {red});
  expect_picture(png_file({{1, 1}, 8, 3}, {0, 0}, joined({red_and_blue_palette(), chunk("tRNS", {0, 0, 0})})),
                 PixelFormat::rgba, {red});
  expect_picture(png_file({{1, 1}, 1, 0}, {0, 0}, chunk("tRNS", Bytes())), PixelFormat::grey_alpha, {{0, 0, 0, 255}});
}

TEST(Png, SixteenBitsAreRoundedToEight) {
  const Bytes file = png_file({{1, 1}, 16, 6}, {0, 0xff, 0xff, 0x00, 0xff, 0x80, 0x80, 0xff, 0x00});
  expect_picture(file, PixelFormat::rgba, {{255, 1, 128, 254}});
  EXPECT_TRUE(has_finding(read(file).info.findings, "png-16-bit"));
}

TEST(Png, GammaIsNotApplied) {
  expect_picture(png_file({{1, 1}}, {0, 100}, chunk("gAMA", big_endian(100000))), PixelFormat::grey,
                 {{100, 100, 100, 255}});
}

TEST(Png, InterlacedPassesArePutTogether) {
  EXPECT_EQ(read(interlaced_file()).surface(0, 0), Bytes(ByteList{1, 2, 3, 4, 5, 6, 7, 8, 9}));
}

TEST(Png, EveryFilterIsUndoneAsItsDefinitionSays) {
  for (std::size_t trial = 0; trial < 16; ++trial) {
    const std::size_t unit_bytes = 1 + trial % 4;
    const Size size = std::array<Size, 4>{{{67, 500}, {1, 70}, {64, 16}, {6, 1}}}.at(trial / 4);
    const std::size_t row_bytes = size.width * unit_bytes;
    const Bytes noise = random_bytes(row_bytes * size.height);
    ByteList texels(noise.span().begin(), noise.span().end());
    // Few values, so that Paeth meets every kind of tie.
    for (std::size_t at = texels.size() / 2; at < texels.size(); ++at) texels[at] %= 7;
    ByteList rows;
    for (std::size_t at = 0; at < texels.size(); ++at) {
      // Some stretches of rows have no filter at all.
      const std::size_t filter = at / row_bytes / 32 % 3 == 1 ? 0 : (at / row_bytes + unit_bytes) % 5;
      if (at % row_bytes == 0) rows.push_back(filter);
      const bool has_left = at % row_bytes >= unit_bytes, has_above = at >= row_bytes;
      const int left = has_left ? texels[at - unit_bytes] : 0, above = has_above ? texels[at - row_bytes] : 0;
      const int corner = has_left && has_above ? texels[at - row_bytes - unit_bytes] : 0;
      const int paeth = std::min({left, above, corner}, [guess = left + above - corner](int first, int second) {
        return std::abs(guess - first) < std::abs(guess - second);
      });
      rows.push_back(texels[at] - std::array{0, left, above, (left + above) / 2, paeth}.at(filter));
    }
    const Bytes file = png_file({size, 8, ByteList{0, 4, 2, 6}.at(unit_bytes - 1)}, rows);
    for_each_instruction_set([&] { EXPECT_EQ(read(file).surface(0, 0), Bytes(texels)); });
  }
}

TEST(Png, AStreamMayComeInChunksOfAnySize) {
  const Size size{150, 200};
  const Image picture = natural_picture(size, 1, Alpha::varied);
  ByteList rows;
  for (std::size_t at = 0; at < picture.bytes().size(); ++at) {
    if (at % (4 * size.width) == 0) rows.push_back(0);
    rows.push_back(picture.bytes().data()[at]);
  }
  for (const int level : {Z_NO_COMPRESSION, Z_DEFAULT_COMPRESSION}) {
    const Bytes stream = deflated(rows, level);
    for (const std::size_t chunk_bytes : {1, 3, 250, 8192}) {
      ByteList chunks;
      for (std::size_t at = 0; at < stream.size(); at += chunk_bytes) {
        const Bytes next = chunk("IDAT", stream.slice(at, std::min(chunk_bytes, stream.size() - at)));
        chunks.insert(chunks.end(), next.span().begin(), next.span().end());
      }
      EXPECT_EQ(read(png_of_chunks({size, 8, 6}, Bytes(chunks))).surface(0, 0), picture.bytes()) << chunk_bytes;
    }
  }
}

TEST(Png, AnUnknownFilterIsRefused) {
  EXPECT_EQ(refusal(png_file({{1, 2}, 8, 2}, {1, 1, 2, 3, 5, 1, 2, 3})).code, "picture-damaged");
}

TEST(Png, TheStreamMayBeSplitAnywhereAndHoldALittleTooMuch) {
  const Bytes stream = deflated({0, 1, 2, 3, 4, 5});
  const Bytes chunks = joined(
      {chunk("IDAT", stream.slice(0, 1)), chunk("IDAT", Bytes()), chunk("IDAT", stream.slice(1, stream.size() - 1))});
  EXPECT_EQ(read(png_of_chunks({{2, 1}}, chunks)).surface(0, 0), Bytes(ByteList{1, 2}));
}

TEST(Png, OdditiesAreReported) {
  const Bytes plain = png_file({{1, 1}}, {0, 1});
  EXPECT_TRUE(read(plain).info.findings.empty());
  EXPECT_TRUE(has_finding(read(joined({plain, Bytes::copy_of("more")})).info.findings, "png-odd-ending"));
  EXPECT_TRUE(has_finding(read(png_file({{1, 1}}, {0, 1}, chunk("acTL", ByteList(8)))).info.findings, "png-animated"));
}

TEST(Png, AHeaderThatMakesNoSenseIsRefused) {
  for (const Bytes& file :
       {png_file({{1, 1}, 3, 0}, {0, 0}), png_file({{1, 1}, 4, 2}, {0, 0, 0}), png_file({{1, 1}, 8, 5}, {0, 0}),
        png_file({{1, 1}, 8, 0, 2}, {0, 0}), png_file({{1, 1}, 8, 3}, {0, 0}), png_of_chunks({{1, 1}}, {})}) {
    EXPECT_EQ(refusal(file).code, "picture-bad-header");
  }
}

TEST(Png, BombsAreRefused) {
  EXPECT_EQ(refusal(png_file({{16385, 1}}, ByteList(16386))).code, "over-limit");
  EXPECT_EQ(refusal(png_file({{16384, 16384}, 8, 6}, ByteList(99999)), {.salvage = true}).code, "picture-too-short");
  EXPECT_EQ(refusal(png_file({{1, 1}}, ByteList(999999))).code, "picture-damaged");
}

TEST(Png, NoChangedByteGivesAWrongPictureInSilence) {
  const Bytes file = png_file({{2, 2}, 8, 3}, {0, 0, 1, 0, 1, 0}, red_and_blue_palette());
  for (std::size_t offset = 0; offset < file.size(); ++offset) {
    const Bytes changed = with_field(file, offset, file.data()[offset] ^ 1U, 1);
    if (refusal(changed).code.empty()) EXPECT_EQ(upright_picture(read(changed)), upright_picture(read(file))) << offset;
  }
}

TEST(Png, AStreamThatFailsItsOwnChecksumIsRefused) {
  for (const Form& form : {Form{{2, 1}, 8}, Form{{1, 1}, 16}}) {
    const Bytes stream = deflated({0, 1, 2});
    const Bytes changed = with_field(stream, stream.size() - 1, stream.span().back() ^ 1U, 1);
    EXPECT_EQ(refusal(png_of_chunks(form, chunk("IDAT", changed))).code, "picture-damaged");
  }
}

TEST(Png, SalvageKeepsTheRowsBeforeTheDamage) {
  const Bytes whole = png_of_chunks({{2, 3}}, chunk("IDAT", deflated({0, 1, 2, 0, 3, 4, 0, 5, 6}, Z_NO_COMPRESSION)));
  const Bytes cut_in_last_row = prefix_of(whole, whole.size() - 21);
  const Bytes unknown_filter = png_file({{2, 3}}, {0, 1, 2, 0, 3, 4, 9, 5, 6});
  const Bytes row_missing = png_file({{2, 3}}, {0, 1, 2, 0, 3, 4});
  for (const Bytes& file : {cut_in_last_row, unknown_filter, row_missing}) {
    EXPECT_EQ(refusal(file).code, "picture-damaged");
    const TextureData texture = read(file, {.salvage = true});
    EXPECT_EQ(texture.surface(0, 0), Bytes(ByteList{1, 2, 3, 4, 0, 0}));
    EXPECT_TRUE(has_finding(texture.info.findings, "picture-salvaged"));
    EXPECT_TRUE(texture.file.empty());
  }
}

TEST(Png, SalvageFillsAnInterlacedPictureFromItsFirstPasses) {
  const TextureData texture = read(png_file({{3, 3}, 8, 0, 1}, {0, 1, 0, 3, 0, 7, 9}), {.salvage = true});
  EXPECT_EQ(texture.surface(0, 0), Bytes(ByteList{1, 1, 3, 1, 1, 3, 7, 7, 9}));
}

TEST(Png, EveryPrefixGivesThePictureOrALocatedError) {
  expect_every_prefix_is_handled(png_container, interlaced_file());
  expect_every_prefix_is_handled(png_container, png_file({{2, 2}, 8, 3}, {0, 0, 1, 0, 1, 0},
                                                         joined({red_and_blue_palette(), chunk("tRNS", {1, 2})})));
}

TEST(Png, WhatIsWrittenReadsBackAndIsTheSameOnEveryInstructionSet) {
  for (const PixelFormat format : {PixelFormat::rgba, PixelFormat::rgb, PixelFormat::grey, PixelFormat::grey_alpha}) {
    for (const Size size : {Size{1, 1}, Size{1, 9}, Size{33, 5}, Size{257, 300}}) {
      const TextureData texture = random_texture({.kind = Kind::png, .format = format, .size = size});
      for (const WriteOptions& options : {WriteOptions{}, {.origin = TexelOrigin::few_colours}, {Quality::best}}) {
        const Bytes file = png_container.write(texture, options);
        const TextureData again = read(file);
        EXPECT_EQ(again.info.format, format);
        EXPECT_EQ(again.surface(0, 0), texture.surface(0, 0));
        for_each_instruction_set([&] { EXPECT_EQ(png_container.write(texture, options), file); });
      }
    }
  }
}

TEST(Png, ALargePictureIsOneSoundStreamWhateverTheThreads) {
  const Size size{1000, 601};
  const Executor threads(3);
  for (const Image& picture : {natural_picture(size), noise_picture(size), Image(size, red)}) {
    const TextureData texture{
        .info = {.size = size}, .encoding = Encoding::of(PixelFormat::rgba), .surfaces = {picture.bytes()}};
    const Bytes file = png_container.write(texture, {});
    EXPECT_EQ(png_container.write(texture, {.executor = &threads}), file);
    EXPECT_EQ(read(file).surface(0, 0), picture.bytes());

    constexpr std::size_t stream_offset = 41;
    ByteList rows(picture.bytes().size() + size.height);
    uLongf rows_bytes = rows.size();
    EXPECT_EQ(uncompress(rows.data(), &rows_bytes, file.data() + stream_offset, file.size() - stream_offset), Z_OK);
    EXPECT_EQ(rows_bytes, rows.size());
  }
}

TEST(Png, APaletteTextureIsWrittenAsAnIndexedFile) {
  const TextureData texture = random_texture({.kind = Kind::png, .format = PixelFormat::p8, .size = {19, 7}});
  const Bytes file = png_container.write(texture, {});
  EXPECT_EQ(file.data()[25], 3);
  TexelList expected;
  for (const std::uint8_t index : texture.surface(0, 0).span())
    expected.push_back(texture.encoding.table->colours[index]);
  expect_picture(file, PixelFormat::p8, expected);
}

std::size_t png_bytes(const Image& picture, const WriteOptions& options = {}) {
  const TextureData texture{
      .info = {.size = picture.size()}, .encoding = Encoding::of(PixelFormat::rgba), .surfaces = {picture.bytes()}};
  return png_container.write(texture, options).size();
}

TEST(Png, PredictionAndEffortMakeAFileSmaller) {
  const Image picture = natural_picture({128, 64});
  EXPECT_LT(png_bytes(picture), png_bytes(picture, {.origin = TexelOrigin::few_colours}));
  EXPECT_LT(png_bytes(picture, {Quality::best}), png_bytes(picture));
}

TEST(Png, ALargerPictureOfFewColoursGetsTheFilterThatSuitsIt) {
  const WriteOptions few_colours{.origin = TexelOrigin::few_colours};
  const Image smooth = natural_picture({128, 128});
  EXPECT_LT(png_bytes(smooth, few_colours), png_bytes(smooth) * 102 / 100);

  Image speckled(smooth.size());
  const Bytes chance = random_bytes(smooth.size().area());
  std::ranges::transform(chance.span(), speckled.edit().first_row,
                         [&](std::uint8_t pick) { return smooth.at(pick % 4 * 40, 0); });
  EXPECT_LT(png_bytes(speckled, few_colours), png_bytes(speckled));
}

TEST(Png, DistantRepeatsAreFoundAfterATrialThatIgnoredThem) {
  const Image strip = noise_picture({128, 1});
  Image stripes({128, 128});
  for (std::uint32_t y = 0; y < 128; ++y) std::copy_n(strip.view().row(0), 128, stripes.edit().row(y));
  EXPECT_LT(png_bytes(stripes, {.origin = TexelOrigin::few_colours}), stripes.bytes().size() / 16);
}

}  // namespace
}  // namespace retrotex
