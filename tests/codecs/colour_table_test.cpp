#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "codecs/clusters.hpp"
#include "codecs/surfaces.hpp"
#include "imaging/metrics.hpp"
#include "retrotex/finding.hpp"
#include "support/instruction_sets.hpp"
#include "support/pictures.hpp"

namespace retrotex::testing {
namespace {

using enum PixelFormat;
using Source = ColourSample::Source;
constexpr std::array qualities{Quality::fast, Quality::normal, Quality::best};

Encoding with_table(PixelFormat format, std::shared_ptr<const ColourTable> table) {
  Encoding encoding = Encoding::of(format);
  encoding.table = std::move(table);
  return encoding;
}

Encoding with_random_table(PixelFormat format, std::uint32_t seed) {
  const Storage storage = format_info(format).storage;
  return with_table(format, read_colour_table(storage, random_bytes(stored_table_bytes(storage), seed)));
}

Rgba stored_colour(const ColourTable& table, unsigned index, unsigned alpha) {
  const std::uint8_t* bytes = table.stored.data();
  if (table.storage == Storage::palette)
    return rgba_of(bytes[4 * index + 1], bytes[4 * index + 2], bytes[4 * index + 3], alpha);
  const auto nine_bits = [&](unsigned word) { return bytes[2 * word + 1] - (bytes[2 * word] & 1) * 256; };
  const auto channel = [&](unsigned c) {
    const int sum =
        bytes[2 * (index >> 4) + 1] + nine_bits(16 + 3 * (index >> 2 & 3) + c) + nine_bits(28 + 3 * (index & 3) + c);
    return std::clamp(sum, 0, 255);
  };
  return rgba_of(channel(0), channel(1), channel(2), alpha);
}

double fitted_psnr(PixelFormat format, const Image& picture, Quality quality) {
  const Image result = round_trip(encoding_for(format, picture, quality), picture);
  return measure_error(picture.view(), result.view()).psnr_rgb().value();
}

Image picture_of_colours(unsigned count, std::uint32_t seed) {
  const Image colours = noise_picture({count, 1}, seed);
  return drawn({48, 32}, [&](unsigned x, unsigned y) { return colours.at((x + 48 * y) % count, 0); });
}

TEST(ColourTable, EveryTexelValueDecodesAsTheStoredTableSays) {
  for (const PixelFormat format : {p8, ap88, yiq, ayiq8422}) {
    const Encoding encoding = with_random_table(format, 3);
    const Size size{256, encoding.has_alpha() ? 256U : 1U};
    const Image expected = drawn(size, [&](unsigned x, unsigned y) {
      return stored_colour(*encoding.table, x, encoding.has_alpha() ? y : 255);
    });
    EXPECT_EQ(encoding.table->colours[77], stored_colour(*encoding.table, 77, 255));
    for_each_instruction_set(
        [&] { EXPECT_TRUE(decode(encoding, every_value(encoding), size) == expected) << name_of(format); });
  }
}

TEST(ColourTable, AnNccWordThatIsNotSignExtendedIsReadAsTheCardReadsIt) {
  Surface stored(80);
  stored[1] = 100;
  stored[32] = 0x01;
  stored[33] = 0xF0;
  EXPECT_EQ(read_colour_table(Storage::ncc, Bytes(stored))->colours[0], rgba_of(84, 100, 100));
}

TEST(ColourTable, AShortTableIsRefused) {
  EXPECT_THROW(read_colour_table(Storage::ncc, random_bytes(79)), Error);
  EXPECT_THROW(read_colour_table(Storage::palette, random_bytes(1023)), Error);
}

TEST(ColourTable, EachTexelTakesTheFirstNearestEntryAndKeepsItsAlpha) {
  const Image picture = noise_picture({37, 29});
  for (const PixelFormat format : {ap88, ayiq8422}) {
    const Encoding encoding = with_random_table(format, 5);
    const auto& colours = encoding.table->colours;
    Surface expected;
    for (const Rgba texel : texels_of(picture)) {
      const auto nearer = [&](Rgba one, Rgba other) {
        return squared_distance(one, texel) < squared_distance(other, texel);
      };
      expected.push_back(texel.alpha);
      expected.push_back(
          static_cast<std::uint8_t>(std::min_element(colours.begin(), colours.end(), nearer) - colours.begin()));
    }
    for_each_instruction_set([&] { EXPECT_TRUE(encode(encoding, picture.view()) == expected) << name_of(format); });
  }
}

TEST(Palette, HoldsUpTo256ColoursExactly) {
  for (const unsigned count : {1, 2, 16, 255, 256}) {
    const Image picture = picture_of_colours(count, count);
    for (const Quality quality : qualities) {
      EXPECT_TRUE(round_trip(encoding_for(ap88, picture, quality), picture) == picture) << count;
    }
  }
}

TEST(Palette, TopLevelColoursStayExactHoweverManyColoursTheMipsBring) {
  const Image top = picture_of_colours(200, 1);
  const Image mip = noise_picture({256, 256});
  ColourSample sample;
  sample.add(mip.view(), Source::mip);
  sample.add(top.view(), Source::top_level);
  const Encoding encoding = with_table(ap88, sample.fit(Storage::palette, Quality::normal));
  EXPECT_TRUE(round_trip(encoding, top) == top);
  std::set<std::array<int, 3>> different;
  for (const Rgba colour : encoding.table->colours) different.insert(channels_of(colour));
  EXPECT_EQ(different.size(), 256U);
}

TEST(Palette, SpareEntriesHoldTheColoursOfTheMips) {
  const Image top = picture_of_colours(200, 1), mip = picture_of_colours(56, 2);
  ColourSample sample;
  sample.add(top.view(), Source::top_level);
  sample.add(mip.view(), Source::mip);
  EXPECT_TRUE(round_trip(with_table(ap88, sample.fit(Storage::palette, Quality::fast)), mip) == mip);
}

TEST(Palette, TheUnusedByteOfEachEntryIsWrittenAsZero) {
  const Bytes stored = encoding_for(p8, natural_picture({40, 40})).table->stored;
  ASSERT_EQ(stored.size(), 1024U);
  for (std::size_t offset = 0; offset < stored.size(); offset += 4) ASSERT_EQ(stored.data()[offset], 0);
}

TEST(Ncc, HoldsUpToFourColoursOrEveryGreyExactly) {
  const Image greys =
      drawn({16, 16}, [](unsigned x, unsigned y) { return rgba_of(16 * y + x, 16 * y + x, 16 * y + x); });
  for (const Image& picture : {picture_of_colours(1, 1), red_over_blue({4, 4}), picture_of_colours(4, 2), greys}) {
    EXPECT_TRUE(round_trip(encoding_for(ayiq8422, picture), picture) == picture);
  }
}

TEST(Ncc, WordsAreSignExtendedAndInRangeEvenForTheCornersOfTheColourCube) {
  const Image corners =
      drawn({8, 1}, [](unsigned x, unsigned) { return rgba_of((x & 1) * 255, (x >> 1 & 1) * 255, (x >> 2) * 255); });
  for (const Image& picture : {corners, noise_picture({32, 32})}) {
    const Bytes stored = encoding_for(yiq, picture).table->stored;
    ASSERT_EQ(stored.size(), 80U);
    for (std::size_t word = 0; word < 40; ++word) {
      const int high = stored.data()[2 * word];
      EXPECT_TRUE(high == 0 || (word >= 16 && high == 0xFF)) << "word " << word;
    }
  }
}

TEST(ColourSample, FitsKeepTheirQualityAtEachSetting) {
  struct Floors {
    PixelFormat format;
    std::array<double, 3> psnr_by_quality;
  };
  const Image picture = natural_picture({128, 128});
  for (const Floors& floors : {Floors{p8, {37.2, 37.5, 37.65}}, Floors{yiq, {35.6, 35.7, 35.75}}}) {
    for (std::size_t step = 0; step < qualities.size(); ++step) {
      EXPECT_GT(fitted_psnr(floors.format, picture, qualities[step]), floors.psnr_by_quality[step])
          << name_of(floors.format);
    }
  }
}

TEST(ColourSample, TheTableDependsOnNeitherTheOrderOfPicturesNorTheInstructionSet) {
  // The noise has so many colours that cells merge, sooner or later according to the order.
  const std::vector<Image> many_colours{natural_picture({90, 70}, 1), noise_picture({200, 200}),
                                        natural_picture({33, 9}, 2)};
  const std::vector<Image> few_colours{picture_of_colours(2, 1), picture_of_colours(1, 2), picture_of_colours(1, 3)};
  for (std::vector<Image> pictures : {many_colours, few_colours}) {
    std::set<std::string> palettes, ncc_tables;
    for_each_instruction_set([&] {
      ColourSample sample;
      for (const Image& picture : pictures) sample.add(picture.view(), Source::top_level);
      palettes.emplace(sample.fit(Storage::palette, Quality::normal)->stored.text());
      ncc_tables.emplace(sample.fit(Storage::ncc, Quality::fast)->stored.text());
      std::rotate(pictures.begin(), pictures.begin() + 1, pictures.end());
    });
    EXPECT_EQ(palettes.size(), 1U);
    EXPECT_EQ(ncc_tables.size(), 1U);
  }
}

TEST(ColourSample, AnEmptySampleGivesABlackTable) {
  for (const Storage storage : {Storage::palette, Storage::ncc}) {
    EXPECT_EQ(ColourSample().fit(storage, Quality::normal)->colours[255], rgba_of(0, 0, 0));
  }
}

}  // namespace
}  // namespace retrotex::testing
