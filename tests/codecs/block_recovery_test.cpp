#include <gtest/gtest.h>

#include <random>

#include "core/texture_data.hpp"
#include "support/block_coders.hpp"
#include "support/pictures.hpp"
#include "support/project.hpp"

namespace retrotex::testing {
namespace {

using enum PixelFormat;

void expect_exact_recovery(const Encoding& encoding, const Bytes& blocks, Size size) {
  const Image decoded = our_texels(encoding, blocks.span(), size);
  for (const Quality quality : {Quality::normal, Quality::best}) {
    const Bytes again = our_blocks(encoding, decoded.view(), {.quality = quality, .dxt1_alpha = Dxt1Alpha::holes});
    EXPECT_EQ(differing_blocks(decoded.view(), our_texels(encoding, again.span(), size).view()), 0U)
        << name_of(encoding.format) << " at " << name_of(quality);
  }
}

// Eight bytes whose endpoints are often close together, and whose texels use only some of the selectors.
std::uint64_t random_half_block(std::mt19937_64& random, int endpoint_bits, int selector_bits) {
  const std::uint64_t endpoint_mask = (1U << endpoint_bits) - 1;
  const std::uint64_t first = random() & endpoint_mask;
  const std::array<std::uint64_t, 4> masks{0xFFFF, 0x18E3, 0x083F, 0x000F};
  const std::uint64_t may_differ = masks[random() % masks.size()] & endpoint_mask;
  std::uint64_t half = first | (first ^ (random() & may_differ)) << endpoint_bits;
  const std::uint64_t choices = random();
  const std::uint64_t choice_count = 1 + random() % (2U << selector_bits);
  for (int texel = 0; texel < 16; ++texel) {
    const std::uint64_t selector = choices >> (random() % choice_count * 4) & ((1U << selector_bits) - 1);
    half |= selector << (2 * endpoint_bits + texel * selector_bits);
  }
  return half;
}

Bytes blocks_with_unused_selectors(PixelFormat format, Size size) {
  std::mt19937_64 random(size.width);
  std::vector<std::uint64_t> halves(surface_bytes(Encoding::of(format), size) / 8);
  for (std::size_t index = 0; index < halves.size(); ++index) {
    const bool is_colour = format == dxt1 || (format_info(format).colour == ColourRange::full && index % 2 == 1);
    halves[index] = is_colour ? random_half_block(random, 16, 2) : random_half_block(random, 8, 3);
  }
  return Bytes::copy_of(ByteSpan(reinterpret_cast<const std::uint8_t*>(halves.data()), halves.size() * 8));
}

TEST(BlockRecovery, AnyBlockComesBackExactly) {
  for (const Size size : {Size{1024, 1024}, Size{2047, 3}, Size{2, 2046}}) {
    for (const PixelFormat format : block_formats) {
      expect_exact_recovery(Encoding::of(format), blocks_with_unused_selectors(format, size), size);
    }
    expect_exact_recovery(dxt1_with_holes(), blocks_with_unused_selectors(dxt1, size), size);
  }
}

TEST(BlockRecovery, PicturesFromEveryEncoderComeBackExactly) {
  const Image picture = natural_picture({128, 64}, 1, Alpha::varied);
  for (const PixelFormat format : block_formats) {
    const Encoding encoding = format == dxt1 ? dxt1_with_holes() : Encoding::of(format);
    expect_exact_recovery(encoding, squish_blocks(format, picture), picture.size());
    if (format == dxt1 || format == dxt5) expect_exact_recovery(encoding, stb_blocks(format, picture), picture.size());
    for (const Quality quality : qualities) {
      expect_exact_recovery(encoding, our_blocks(encoding, picture.view(), {quality}), picture.size());
    }
  }
}

TEST(BlockRecovery, RealFilesComeBackExactly) {
  if (!std::filesystem::exists(corpus_folder())) GTEST_SKIP() << "no corpus";
  int block_files = 0;
  for (const char* folder : {"bioware-dds", "dds", "tpc"}) {
    for (const auto& entry : std::filesystem::directory_iterator(corpus_folder() / folder)) {
      if (entry.path().extension() != ".dds" && entry.path().extension() != ".tpc") continue;
      SCOPED_TRACE(entry.path().string());
      const Bytes file = Bytes::copy_of(read_whole_file(entry.path()));
      const Texture texture = Texture::read(file, {.name = entry.path().filename().string()});
      if (!is_block_format(texture.info().format)) continue;
      ++block_files;
      for (std::uint32_t level = 0; level < texture.info().levels; ++level) {
        expect_exact_recovery(texture.data().encoding, texture.surface(0, level), texture.level_size(level));
      }
    }
  }
  EXPECT_GT(block_files, 0);
}

}  // namespace
}  // namespace retrotex::testing
