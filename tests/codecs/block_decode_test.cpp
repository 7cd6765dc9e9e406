#include <gtest/gtest.h>

#include "codecs/blocks.hpp"
#include "core/surface_layout.hpp"
#include "support/block_coders.hpp"
#include "support/instruction_sets.hpp"
#include "support/pictures.hpp"

namespace retrotex::testing {
namespace {

using enum PixelFormat;

constexpr std::array<Size, 8> sizes{{{1, 1}, {2, 2}, {3, 7}, {4, 4}, {9, 3}, {21, 8}, {67, 13}, {256, 128}}};

Bytes random_blocks(PixelFormat format, Size size) {
  return random_bytes(surface_bytes(Encoding::of(format), size), size.width);
}

Image decoded_by_squish(PixelFormat format, ByteSpan blocks, Size size) {
  Image picture(size);
  squish_decode(format, blocks, picture.edit());
  return picture;
}

// libsquish cannot decode BC4 or BC5, but it reads the same eight bytes as the alpha of DXT5.
Image ramps_as_alpha(const Bytes& blocks, Size size, std::size_t block_bytes, std::size_t offset) {
  std::vector<std::uint8_t> dxt5_blocks(size_in_blocks(size).area() * 16);
  for (std::size_t block = 0; block < size_in_blocks(size).area(); ++block) {
    std::copy_n(blocks.data() + block * block_bytes + offset, 8, &dxt5_blocks[block * 16]);
  }
  return decoded_by_squish(dxt5, dxt5_blocks, size);
}

Bytes flipped_blocks(PixelFormat format, Size size, const Bytes& blocks) {
  Buffer flipped(blocks.size());
  flip_blocks(format, size, blocks.span(), flipped.span());
  return std::move(flipped).finish();
}

TEST(BlockDecoding, DxtMatchesLibsquishBitForBit) {
  for (const Encoding& encoding : {dxt1_with_holes(), Encoding::of(dxt3), Encoding::of(dxt5)}) {
    for (const Size size : sizes) {
      const Bytes blocks = random_blocks(encoding.format, size);
      const Image expected = decoded_by_squish(encoding.format, blocks.span(), size);
      for_each_instruction_set([&] {
        EXPECT_EQ(our_texels(encoding, blocks.span(), size), expected) << name_of(encoding.format) << size.width;
      });
    }
  }
}

TEST(BlockDecoding, Bc4IsGreyAndBc5IsRedAndGreen) {
  const Size size{67, 33};
  const Bytes bc4_blocks = random_blocks(bc4, size);
  const Bytes bc5_blocks = random_blocks(bc5, size);
  const Image greys = ramps_as_alpha(bc4_blocks, size, 8, 0);
  const Image reds = ramps_as_alpha(bc5_blocks, size, 16, 0);
  const Image greens = ramps_as_alpha(bc5_blocks, size, 16, 8);
  Image expected_bc4(size);
  Image expected_bc5(size);
  for (std::uint32_t y = 0; y < size.height; ++y) {
    for (std::uint32_t x = 0; x < size.width; ++x) {
      const std::uint8_t level = greys.at(x, y).alpha;
      expected_bc4.edit().row(y)[x] = {level, level, level, 255};
      expected_bc5.edit().row(y)[x] = {reds.at(x, y).alpha, greens.at(x, y).alpha, 0, 255};
    }
  }
  for_each_instruction_set([&] {
    EXPECT_EQ(our_texels(Encoding::of(bc4), bc4_blocks.span(), size), expected_bc4);
    EXPECT_EQ(our_texels(Encoding::of(bc5), bc5_blocks.span(), size), expected_bc5);
  });
}

TEST(BlockDecoding, AGreyBlockHasNoGreenTint) {
  const std::array<std::uint8_t, 8> block{0x86, 0x31, 0x65, 0x29, 0xaa, 0xaa, 0xaa, 0xaa};
  EXPECT_EQ(our_texels(Encoding::of(dxt1), block, {4, 4}), Image({4, 4}, Rgba{46, 46, 46, 255}));
}

TEST(BlockDecoding, Selector3OfThreeColoursIsBlackOrAHole) {
  const std::array<std::uint8_t, 8> block{0x34, 0x12, 0x34, 0x12, 0xff, 0xff, 0xff, 0xff};
  EXPECT_EQ(our_texels(Encoding::of(dxt1), block, {4, 4}), Image({4, 4}, Rgba{0, 0, 0, 255}));
  EXPECT_EQ(our_texels(dxt1_with_holes(), block, {4, 4}), Image({4, 4}, Rgba{0, 0, 0, 0}));
}

TEST(BlockDecoding, FillsAFlippedPartOfAPictureAndNothingAroundIt) {
  const Size size{37, 10};
  for (const PixelFormat format : block_formats) {
    const Bytes blocks = random_blocks(format, size);
    const Image upright = our_texels(Encoding::of(format), blocks.span(), size);
    Image expected({60, 20}, red);
    for (std::uint32_t y = 0; y < size.height; ++y) {
      std::copy_n(upright.view().row(y), size.width, expected.edit().row(12 - y) + 5);
    }
    for_each_instruction_set([&] {
      Image canvas({60, 20}, red);
      decode_blocks(Encoding::of(format), blocks.span(), canvas.edit().cropped(5, 3, size).flipped());
      EXPECT_EQ(canvas, expected) << name_of(format);
    });
  }
}

TEST(BlockFlip, TurnsTheTexelsOverAndUndoesItself) {
  for (const PixelFormat format : block_formats) {
    for (const Size size : {Size{5, 1}, Size{8, 2}, Size{2, 3}, Size{4, 4}, Size{13, 12}, Size{64, 32}}) {
      const Encoding encoding = Encoding::of(format);
      const Bytes blocks = random_blocks(format, size);
      const Bytes flipped = flipped_blocks(format, size, blocks);
      EXPECT_EQ(our_texels(encoding, flipped.span(), size),
                Image::copy_of(our_texels(encoding, blocks.span(), size).view().flipped()))
          << name_of(format) << ", height " << size.height;
      EXPECT_EQ(flipped_blocks(format, size, flipped), blocks);
    }
  }
}

}  // namespace
}  // namespace retrotex::testing
