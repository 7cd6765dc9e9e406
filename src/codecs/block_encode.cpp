// Spreads blocks across the lanes of vectors, hands each half to its encoder, and lays the results out.

#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/block_encode.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cstring>

#include "codecs/block_colour.hpp"
#include "codecs/block_ramp.hpp"
#include "codecs/blocks.hpp"
#include "core/surface_layout.hpp"

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE::blocks {
namespace {

constexpr std::uint32_t batch_width = 4 * batch_blocks;

using EightVectors = std::array<Words, 8>;

HWY_INLINE EightVectors riffle(const EightVectors& in) {
  EightVectors out;
  HWY_UNROLL(4)
  for (int index = 0; index < 4; ++index) {
    const Wide<Words> both = pair(in[index], in[index + 4]);
    out[2 * index] = both.low;
    out[2 * index + 1] = both.high;
  }
  return out;
}

// Transposes eight by eight words within each 128 bits. The blocks land in lanes out of their order, which transposing
// the results restores.
HWY_INLINE EightVectors transpose(const EightVectors& vectors) {
  return riffle(riffle(riffle(vectors)));
}

// Two channels of one texel, a byte each.
struct TexelWords {
  Words red_green, blue_alpha;
};

HWY_INLINE std::array<TexelWords, 4> load_row(const Rgba* row) {
  EightVectors vectors;
  HWY_UNROLL(8)
  for (std::size_t index = 0; index < vectors.size(); ++index) {
    const hn::Repartition<std::uint8_t, WordTag> bytes;
    vectors[index] = BitCast(WordTag(), LoadU(bytes, &row->red + index * sizeof(Words)));
  }
  vectors = transpose(vectors);
  return {{{vectors[0], vectors[1]}, {vectors[2], vectors[3]}, {vectors[4], vectors[5]}, {vectors[6], vectors[7]}}};
}

HWY_INLINE Words low_byte(Words both) {
  return both & words(255);
}

HWY_INLINE Words high_byte(Words both) {
  return as_words(hn::ShiftRight<8>(as_unsigned(both)));
}

struct Batch {
  ColourTexels texels;
  PerTexel<Words> alpha;
  PerTexel<Flags> inside;
};

// `strip` is one whole block high and `batch_blocks` wide.
HWY_INLINE void load_texels(Batch& batch, ImageView strip) {
  for (int y = 0; y < 4; ++y) {
    const std::array<TexelWords, 4> row = load_row(strip.row(y));
    HWY_UNROLL(4)
    for (int x = 0; x < 4; ++x) {
      batch.texels.colour[4 * y + x] = {low_byte(row[x].red_green), high_byte(row[x].red_green),
                                        low_byte(row[x].blue_alpha)};
      batch.alpha[4 * y + x] = high_byte(row[x].blue_alpha);
    }
  }
}

void load_whole_blocks(Batch& batch, ImageView strip) {
  load_texels(batch, strip);
  for (Flags& inside : batch.inside) inside = flags(true);
}

// Takes `count` blocks in reading order, across the ends of rows and over the picture's edges. Spare lanes stay flat,
// which is the least work.
void gather_blocks(Batch& batch, ImageView picture, std::size_t first_block, std::size_t count) {
  std::array<Rgba, 4 * batch_width> texels{};
  std::array<Rgba, batch_width> sizes{};  // Laid out as texels, so as to reach the same lanes.
  const MutableImageView strip{texels.data(), {batch_width, 4}, batch_width};
  const std::uint32_t width_blocks = size_in_blocks(picture.size).width;
  for (std::size_t block = 0; block < count; ++block) {
    const auto left = static_cast<std::uint32_t>((first_block + block) % width_blocks * 4);
    const auto top = static_cast<std::uint32_t>((first_block + block) / width_blocks * 4);
    const Size size{std::min(4U, picture.size.width - left), std::min(4U, picture.size.height - top)};
    sizes[4 * block] = {static_cast<std::uint8_t>(size.width), static_cast<std::uint8_t>(size.height), 0, 0};
    for (std::uint32_t y = 0; y < 4; ++y) {
      const Rgba* const from = picture.row(top + std::min(y, size.height - 1)) + left;
      for (std::uint32_t x = 0; x < 4; ++x) strip.row(y)[4 * block + x] = from[std::min(x, size.width - 1)];
    }
  }
  load_texels(batch, strip);
  const Words size = load_row(sizes.data())[0].red_green;
  for (int texel = 0; texel < block_texels; ++texel) {
    batch.inside[texel] = And(words(texel % 4) < low_byte(size), words(texel / 4) < high_byte(size));
  }
}

HWY_INLINE void mark_present_texels(Batch& batch, bool makes_holes) {
  ColourTexels& texels = batch.texels;
  texels.has_holes = flags(false);
  // A block is whole if its last texel is inside.
  if (!makes_holes && all(batch.inside.back())) {
    for (Flags& present : texels.present) present = flags(true);
    texels.count = words(block_texels);
    return;
  }
  texels.count = words(0);
  for (int texel = 0; texel < block_texels; ++texel) {
    const Flags hole = And(batch.inside[texel], batch.alpha[texel] < words(makes_holes ? 128 : 0));
    texels.present[texel] = without(batch.inside[texel], hole);
    texels.colour[texel] = select(texels.present[texel], texels.colour[texel], greys(0));
    texels.count += one_if(texels.present[texel]);
    texels.has_holes = Or(texels.has_holes, hole);
  }
}

HalfBlocks encode_colours(Batch& batch, ExtraPalettes extras, bool makes_holes, Quality quality) {
  mark_present_texels(batch, makes_holes);
  if (quality != Quality::fast) return encode_colours_closely(batch.texels, extras, quality);
  const HalfBlocks opaque = encode_colours_quickly(batch.texels);
  if (!any(batch.texels.has_holes)) return opaque;
  return select(batch.texels.has_holes, encode_colours_closely(batch.texels, extras, quality), opaque);
}

HalfBlocks encode_alpha_nibbles(const PerTexel<Words>& alpha) {
  HalfBlocks rows{words(0), words(0), words(0), words(0)};
  for (int texel = block_texels - 1; texel >= 0; --texel) {
    const Words nibble = times_fraction(alpha[texel], words(static_cast<int>(fraction_unit) / 17 + 1));
    rows[texel / 4] = hn::ShiftLeft<4>(rows[texel / 4]) | nibble;
  }
  return rows;
}

// Encodes (red * weights.red + green * weights.green + blue * weights.blue) / 100, rounded.
HalfBlocks encode_mixture(const Batch& batch, Rgb<int> percent, Quality quality) {
  PerTexel<Words> values;
  for (int texel = 0; texel < block_texels; ++texel) {
    const Colours& colour = batch.texels.colour[texel];
    const Words hundredths =
        colour.red * words(percent.red) + colour.green * words(percent.green) + colour.blue * words(percent.blue);
    values[texel] = hn::ShiftRight<3>(MulHigh(hundredths + words(50), words(5243)));  // 5243 is 2^19 / 100.
  }
  return encode_ramps(values, batch.inside, quality);
}

// Formats of eight bytes fill only the first half.
struct EncodedBatch {
  HalfBlocks first, second;
};

EncodedBatch encode_batch(Batch& batch, const Encoding& encoding, const EncodeOptions& options) {
  const Quality quality = options.quality;
  switch (encoding.format) {
    case PixelFormat::dxt1: {
      const bool has_black = encoding.selector3 == Dxt1Selector3::opaque_black;
      const auto extras = has_black ? ExtraPalettes::three_colours_and_black : ExtraPalettes::three_colours;
      return {encode_colours(batch, extras, !has_black && options.dxt1_alpha == Dxt1Alpha::holes, quality)};
    }
    case PixelFormat::dxt3:
      return {encode_alpha_nibbles(batch.alpha), encode_colours(batch, ExtraPalettes::none, false, quality)};
    case PixelFormat::dxt5:
      return {encode_ramps(batch.alpha, batch.inside, quality),
              encode_colours(batch, ExtraPalettes::none, false, quality)};
    case PixelFormat::bc4:
      return {encode_mixture(batch, {30, 59, 11}, quality)};
    default:
      return {encode_mixture(batch, {100, 0, 0}, quality), encode_mixture(batch, {0, 100, 0}, quality)};
  }
}

HWY_INLINE void store_blocks(const EncodedBatch& encoded, std::size_t block_bytes, MutableByteSpan destination) {
  const auto& [first, second] = encoded;
  EightVectors stored = transpose({first[0], first[1], first[2], first[3], second[0], second[1], second[2], second[3]});
  if (block_bytes == 8) {
    const hn::Repartition<std::uint64_t, WordTag> halves;
    HWY_UNROLL(4)
    for (int index = 0; index < 4; ++index) {
      stored[index] = BitCast(
          WordTag(), ConcatEven(halves, BitCast(halves, stored[2 * index + 1]), BitCast(halves, stored[2 * index])));
    }
  }
  std::memcpy(destination.data(), stored.data(), destination.size());
}

}  // namespace

void encode(const Encoding& encoding, ImageView picture, const EncodeOptions& options, MutableByteSpan stored) {
  const std::size_t block_bytes = encoding.unit_bytes();
  const Size size_blocks = size_in_blocks(picture.size);
  Batch batch;
  for (std::size_t block = 0; block < size_blocks.area(); block += batch_blocks) {
    const std::size_t count = std::min(batch_blocks, size_blocks.area() - block);
    const std::uint32_t left = static_cast<std::uint32_t>(block) % size_blocks.width * 4;
    const std::uint32_t top = static_cast<std::uint32_t>(block) / size_blocks.width * 4;
    if (left + batch_width <= picture.size.width && top + 4 <= picture.size.height) {
      load_whole_blocks(batch, picture.cropped(left, top, {batch_width, 4}));
    } else {
      gather_blocks(batch, picture, block, count);
    }
    store_blocks(encode_batch(batch, encoding, options), block_bytes,
                 stored.subspan(block * block_bytes, count * block_bytes));
  }
}

}  // namespace retrotex::HWY_NAMESPACE::blocks
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace retrotex {

void encode_blocks(const Encoding& encoding, ImageView texels, const EncodeOptions& options, MutableByteSpan blocks) {
  RETROTEX_DISPATCH(blocks::encode)(encoding, texels, options, blocks);
}

}  // namespace retrotex
#endif
