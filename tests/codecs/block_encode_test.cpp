#include <gtest/gtest.h>

#include <cstring>

#include "support/block_coders.hpp"
#include "support/instruction_sets.hpp"
#include "support/pictures.hpp"
#include "support/properties.hpp"

namespace retrotex::testing {
namespace {

using enum PixelFormat;

Image through_blocks(const Encoding& encoding, const Image& picture, const EncodeOptions& options) {
  return our_texels(encoding, our_blocks(encoding, picture.view(), options).span(), picture.size());
}

std::span<const Rgba> texels_of(const Image& picture) {
  return {picture.view().first_row, picture.size().area()};
}

// Blocks of every sort side by side: natural, noisy, compressed before, flat, and black with one colour.
Image mixed_picture(Size size, std::uint32_t seed) {
  const Image natural = natural_picture(size, seed, Alpha::varied);
  const std::array sorts{natural, noise_picture(size, seed),
                         through_blocks(Encoding::of(dxt5), natural, {Quality::fast})};
  const Bytes choices = random_bytes(size.area(), seed);
  Image picture(size);
  const MutableImageView texels = picture.edit();
  for (std::uint32_t y = 0; y < size.height; ++y) {
    for (std::uint32_t x = 0; x < size.width; ++x) {
      const std::size_t sort = choices.data()[y / 4 * size.width + x / 4] % 5;
      const Rgba flat = sort == 4 && (x + y) % 3 == 0 ? Rgba{0, 0, 0, 255} : natural.at(x & ~3U, y & ~3U);
      texels.row(y)[x] = sort < sorts.size() ? sorts[sort].at(x, y) : flat;
    }
  }
  return picture;
}

struct Job {
  Encoding encoding;
  EncodeOptions options;
  Image picture;
};

template <class Property>
void check_for_any_job(const Property& property) {
  const auto pick = [](std::uint32_t count) { return *rc::gen::resize(100, rc::gen::inRange(0U, count)); };
  expect_property([&] {
    const std::uint32_t format = pick(block_formats.size() + 1);
    const Size size{pick(150) + 1, pick(14) + 1};
    property(Job{format < block_formats.size() ? Encoding::of(block_formats[format]) : dxt1_with_holes(),
                 {.quality = qualities[pick(3)], .dxt1_alpha = static_cast<Dxt1Alpha>(pick(2))},
                 mixed_picture(size, pick(1000))});
  });
}

TEST(BlockEncoding, EveryInstructionSetGivesTheSameBytes) {
  check_for_any_job([](const Job& job) {
    const Bytes expected = our_blocks(job.encoding, job.picture.view(), job.options);
    for_each_instruction_set([&] { RC_ASSERT(our_blocks(job.encoding, job.picture.view(), job.options) == expected); });
  });
}

TEST(BlockEncoding, ABlockDependsOnlyOnItsOwnTexels) {
  check_for_any_job([](const Job& job) {
    const ImageView whole = job.picture.view().flipped();
    const Bytes together = our_blocks(job.encoding, whole, job.options);
    std::size_t offset = 0;
    for (std::uint32_t y = 0; y < whole.size.height; y += 4) {
      for (std::uint32_t x = 0; x < whole.size.width; x += 4) {
        const Size size{std::min(4U, whole.size.width - x), std::min(4U, whole.size.height - y)};
        const Bytes alone = our_blocks(job.encoding, Image::copy_of(whole.cropped(x, y, size)).view(), job.options);
        RC_ASSERT(alone == together.slice(offset, alone.size()));
        offset += alone.size();
      }
    }
  });
}

TEST(BlockEncoding, TexelsPastTheEdgeWeighNoMoreThanHoles) {
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    // One hole in each forces three colours on both.
    Image whole = made_opaque(noise_picture({4, 4}, seed));
    const MutableImageView texels = whole.edit();
    texels.row(0)[0].alpha = 0;
    for (std::uint32_t index = 0; index < 4; ++index) texels.row(3)[index].alpha = texels.row(index)[3].alpha = 0;
    const EncodeOptions options{.dxt1_alpha = Dxt1Alpha::holes};
    const Image cut = through_blocks(dxt1_with_holes(), Image::copy_of(whole.view().cropped(0, 0, {3, 3})), options);
    EXPECT_EQ(cut, Image::copy_of(through_blocks(dxt1_with_holes(), whole, options).view().cropped(0, 0, {3, 3})));
  }
}

TEST(BlockEncoding, AFlatColourThatAnEndpointHoldsStaysExactAtEveryQuality) {
  for (int code = 0; code < 64; ++code) {
    const auto five_bits = static_cast<std::uint8_t>(code / 2 * 33 / 4);
    const Rgba colour{five_bits, static_cast<std::uint8_t>(code * 65 / 16), static_cast<std::uint8_t>(~five_bits), 255};
    for (const Size size : {Size{1, 1}, Size{6, 7}}) {
      for (const Quality quality : qualities) {
        EXPECT_EQ(through_blocks(Encoding::of(dxt1), Image(size, colour), {quality}), Image(size, colour)) << code;
      }
    }
  }
}

TEST(BlockEncoding, Dxt3AndDxt5ColoursReadTheSameAsDxt1) {
  const Image picture = mixed_picture({128, 64}, 1);
  for (const PixelFormat format : {dxt3, dxt5}) {
    for (const Quality quality : qualities) {
      const Bytes blocks = our_blocks(Encoding::of(format), picture.view(), {quality});
      std::vector<std::uint8_t> colours(blocks.size() / 2);
      for (std::size_t at = 0; at < colours.size(); at += 8) std::memcpy(&colours[at], blocks.data() + 2 * at + 8, 8);
      EXPECT_EQ(our_texels(dxt1_with_holes(), colours, picture.size()),
                made_opaque(our_texels(Encoding::of(format), blocks.span(), picture.size())));
    }
  }
}

TEST(BlockEncoding, Dxt1HasHolesExactlyWhereAskedFor) {
  const Image picture = mixed_picture({126, 63}, 2);
  for (const Quality quality : qualities) {
    const Image opaque = through_blocks(dxt1_with_holes(), picture, {quality});
    EXPECT_EQ(opaque, made_opaque(opaque));
    const Image holed =
        through_blocks(dxt1_with_holes(), picture, {.quality = quality, .dxt1_alpha = Dxt1Alpha::holes});
    for (std::size_t texel = 0; texel < picture.size().area(); ++texel) {
      ASSERT_EQ(texels_of(holed)[texel].alpha, texels_of(picture)[texel].alpha < 128 ? 0 : 255);
    }
  }
}

TEST(BlockEncoding, TheBlackSelectorAppearsOnlyInBlocksThatItMakesExact) {
  const Image picture = made_opaque(mixed_picture({128, 64}, 3));
  const Bytes blocks = our_blocks(Encoding::of(dxt1), picture.view(), {Quality::best});
  const Image with_black = our_texels(Encoding::of(dxt1), blocks.span(), picture.size());
  const Image with_holes = our_texels(dxt1_with_holes(), blocks.span(), picture.size());
  EXPECT_NE(with_black, with_holes);
  for (std::uint32_t y = 0; y < picture.size().height; y += 4) {
    for (std::uint32_t x = 0; x < picture.size().width; x += 4) {
      const auto block = [&](const Image& image) { return Image::copy_of(image.view().cropped(x, y, {4, 4})); };
      EXPECT_TRUE(block(with_black) == block(with_holes) || block(with_black) == block(picture));
    }
  }
}

TEST(BlockEncoding, ColourDoesNotDependOnAlpha) {
  const Image picture = natural_picture({64, 32}, 1, Alpha::holes);
  for (const PixelFormat format : {dxt1, dxt3, dxt5}) {
    EXPECT_EQ(made_opaque(through_blocks(Encoding::of(format), picture, {})),
              through_blocks(Encoding::of(format), made_opaque(picture), {}));
  }
}

TEST(BlockEncoding, AlphaOf0And255StaysExact) {
  const Image picture = mixed_picture({256, 128}, 4);
  for (const PixelFormat format : {dxt3, dxt5}) {
    for (const Quality quality : qualities) {
      const Image decoded = through_blocks(Encoding::of(format), picture, {quality});
      for (std::size_t texel = 0; texel < picture.size().area(); ++texel) {
        const int alpha = texels_of(picture)[texel].alpha;
        ASSERT_TRUE(alpha % 255 != 0 || texels_of(decoded)[texel].alpha == alpha) << texel;
      }
    }
  }
}

TEST(BlockEncoding, Dxt3RoundsAlphaToTheNearestLevel) {
  Image picture({256, 1}, red);
  for (std::uint32_t x = 0; x < 256; ++x) picture.edit().row(0)[x].alpha = static_cast<std::uint8_t>(x);
  const Image decoded = through_blocks(Encoding::of(dxt3), picture, {});
  for (std::uint32_t x = 0; x < 256; ++x) EXPECT_EQ(decoded.at(x, 0).alpha, (x + 8) / 17 * 17);
}

TEST(BlockEncoding, Bc4TakesBrightnessAndBc5RedAndGreen) {
  const Image random = noise_picture({2000, 1});
  std::vector<Rgba> colours(texels_of(random).begin(), texels_of(random).end());
  for (int level = 0; level < 256; ++level) {
    const auto byte = static_cast<std::uint8_t>(level);
    colours.push_back({byte, byte, byte, 255});
  }
  for (const Rgba colour : colours) {
    const auto level = static_cast<std::uint8_t>((30 * colour.red + 59 * colour.green + 11 * colour.blue + 50) / 100);
    ASSERT_EQ(through_blocks(Encoding::of(bc4), Image({1, 1}, colour), {}).at(0, 0), (Rgba{level, level, level, 255}));
    ASSERT_EQ(through_blocks(Encoding::of(bc5), Image({1, 1}, colour), {}).at(0, 0),
              (Rgba{colour.red, colour.green, 0, 255}));
  }
}

}  // namespace
}  // namespace retrotex::testing
