#include <gtest/gtest.h>

#include "codecs/blocks.hpp"
#include "codecs/surfaces.hpp"
#include "support/instruction_sets.hpp"
#include "support/pictures.hpp"
#include "support/properties.hpp"

namespace retrotex::testing {
namespace {

std::vector<PixelFormat> formats_without_blocks() {
  std::vector<PixelFormat> formats;
  for (const FormatInfo& info : pixel_formats()) {
    if (info.storage != Storage::blocks && has_encoder(info.format)) formats.push_back(info.format);
  }
  return formats;
}

TEST(Codec, OnlyTheFormatsOfBlocksHaveABlockCoding) {
  for (const FormatInfo& info : pixel_formats()) {
    if (info.storage == Storage::blocks && has_encoder(info.format)) {
      EXPECT_NO_THROW(block_coding_of(info.format)) << info.name;
    } else {
      EXPECT_THROW(block_coding_of(info.format), std::invalid_argument) << info.name;
    }
  }
}

TEST(Codec, BytesAndTexelsAreTheSameForEveryInstructionSetAndEveryViewOfAPicture) {
  expect_property(
      [] {
        const auto below = [](std::uint32_t end) { return *rc::gen::resize(100, rc::gen::inRange(0U, end)); };
        const Size size{1 + below(140), 1 + below(9)};
        const Image canvas = noise_picture({size.width + 5, size.height + 2}, below(1000));
        const Image picture = Image::copy_of(canvas.view().cropped(2, 1, size).flipped());
        const Encoding encoding = encoding_for(*rc::gen::elementOf(formats_without_blocks()), picture, Quality::fast);
        const EncodeOptions options{.dither = static_cast<Dither>(below(3))};
        const Surface surface = encode(encoding, picture.view(), options);

        const Image decoded = decode(encoding, surface, size);
        const Image expected = drawn(canvas.size(), [&](unsigned x, unsigned y) {
          return x - 2 < size.width && y - 1 < size.height ? decoded.at(x - 2, size.height - y) : canvas.at(x, y);
        });
        for_each_instruction_set([&] {
          RC_ASSERT(encode(encoding, canvas.view().cropped(2, 1, size).flipped(), options) == surface);
          Image result = canvas;
          decode_surface(encoding, surface, result.edit().cropped(2, 1, size).flipped(), Executor::serial());
          RC_ASSERT(result.bytes().text() == expected.bytes().text());
        });
      },
      300);
}

TEST(Codec, BandsAndThreadsChangeNothing) {
  using enum PixelFormat;
  const Executor threads(3);
  const Image picture = noise_picture({1021, 263});
  for (const PixelFormat format : {rgb, grey, argb4444, ap88, yiq}) {
    const Encoding encoding = encoding_for(format, noise_picture({16, 16}), Quality::fast);
    Surface row_by_row;
    for (std::uint32_t y = 0; y < picture.size().height; ++y) {
      const Surface row = encode(encoding, picture.view().rows(y, 1));
      row_by_row.insert(row_by_row.end(), row.begin(), row.end());
    }
    EXPECT_TRUE(encode(encoding, picture.view(), {}, threads) == row_by_row) << name_of(format);
    const Image decoded = decode(encoding, row_by_row, picture.size(), threads);
    EXPECT_TRUE(encode(encoding, decoded.view()) == row_by_row) << name_of(format);
  }
  for (const Dither dither : {Dither::ordered, Dither::diffusion}) {
    for (const PixelFormat format : {rgb332, dxt3}) {
      const EncodeOptions options{.quality = Quality::fast, .dither = dither};
      EXPECT_TRUE(encode(Encoding::of(format), picture.view(), options, threads) ==
                  encode(Encoding::of(format), picture.view(), options));
    }
  }
}

TEST(Codec, ASurfaceOfTheWrongLengthOrWithoutItsTableIsRefused) {
  EXPECT_THROW(decode(Encoding::of(PixelFormat::rgb565), Surface(7), {2, 2}), std::invalid_argument);
  EXPECT_THROW(decode(Encoding::of(PixelFormat::p8), Surface(4), {2, 2}), std::invalid_argument);
  EXPECT_THROW(encode(Encoding::of(PixelFormat::yiq), Image({2, 2}, red).view()), std::invalid_argument);
}

}  // namespace
}  // namespace retrotex::testing
