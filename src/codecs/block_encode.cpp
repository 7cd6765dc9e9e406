// Spreads blocks across the lanes of vectors, hands each half to its encoder, and lays the results out.

#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/block_encode.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cstring>

#include "codecs/block_colour-inl.hpp"
#include "codecs/block_ramp-inl.hpp"
#include "codecs/blocks.hpp"
#include "core/surface_layout.hpp"

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE::blocks {
namespace {

using ByteTag = hn::Repartition<std::uint8_t, WordTag>;

constexpr std::uint32_t batch_width = 4 * batch_blocks;

using EightVectors = std::array<Words, 8>;

HWY_INLINE void riffle(const EightVectors& in, EightVectors& out) {
  HWY_UNROLL(4)
  for (int index = 0; index < 4; ++index) {
    out[2 * index] = InterleaveLower(WordTag(), in[index], in[index + 4]);
    out[2 * index + 1] = InterleaveUpper(WordTag(), in[index], in[index + 4]);
  }
}

// Transposes eight by eight words within each 128 bits. The blocks land in lanes out of their order, which transposing
// the results restores.
HWY_INLINE EightVectors transpose(const EightVectors& vectors) {
  EightVectors once, twice, thrice;
  riffle(vectors, once);
  riffle(once, twice);
  riffle(twice, thrice);
  return thrice;
}

// For each of a block's four columns in turn: red and green, then blue and alpha.
HWY_INLINE EightVectors load_row(const Rgba* row) {
  EightVectors vectors;
  HWY_UNROLL(8)
  for (std::size_t index = 0; index < vectors.size(); ++index) {
    vectors[index] = BitCast(WordTag(), LoadU(ByteTag(), &row->red + index * sizeof(Words)));
  }
  return transpose(vectors);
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
};

// `strip` is one block high and `batch_blocks` wide.
HWY_NOINLINE void load_whole_blocks(Batch& batch, const ImageView& strip) {
  for (int y = 0; y < 4; ++y) {
    const EightVectors row = load_row(strip.row(y));
    HWY_UNROLL(4)
    for (int x = 0; x < 4; ++x) {
      batch.texels.colour[4 * y + x] = {low_byte(row[2 * x]), high_byte(row[2 * x]), low_byte(row[2 * x + 1])};
      batch.alpha[4 * y + x] = high_byte(row[2 * x + 1]);
      batch.texels.present[4 * y + x] = flags(true);
    }
  }
  batch.texels.count = words(block_texels);
  batch.texels.has_holes = flags(false);
}

// A batch reads a little of four rows and then computes, which the processor's own guess at the next addresses cannot
// keep up with. So each batch asks for its share of the next four rows, in the order that memory gives fastest.
HWY_INLINE void prefetch_next_strip(const ImageView& picture, std::uint32_t left, std::uint32_t top) {
  constexpr std::uint32_t cache_line_texels = 64 / sizeof(Rgba);
  if (top + 8 > picture.size.height) return;
  std::uint32_t x = 4 * left % picture.size.width, y = top + 4 + 4 * left / picture.size.width;
  for (std::uint32_t texels = 0; texels < 4 * batch_width; texels += cache_line_texels, x += cache_line_texels) {
    if (x >= picture.size.width) {
      x -= picture.size.width;
      ++y;
    }
    hwy::Prefetch(picture.row(y) + x);
  }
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
      Rgba* const to = strip.row(y) + 4 * block;
      if (size.width == 4) {
        std::memcpy(to, from, 4 * sizeof(Rgba));
      } else {
        for (std::uint32_t x = 0; x < 4; ++x) to[x] = from[std::min(x, size.width - 1)];
      }
    }
  }
  load_whole_blocks(batch, strip);
  const Words size = load_row(sizes.data())[0];
  for (int texel = 0; texel < block_texels; ++texel) {
    batch.texels.present[texel] = And(words(texel % 4) < low_byte(size), words(texel / 4) < high_byte(size));
  }
  batch.texels.count = low_byte(size) * high_byte(size);
}

void make_holes(Batch& batch) {
  ColourTexels& texels = batch.texels;
  for (int texel = 0; texel < block_texels; ++texel) {
    const Flags hole = And(texels.present[texel], batch.alpha[texel] < words(128));
    texels.present[texel] = without(texels.present[texel], hole);
    texels.count -= one_if(hole);
    texels.has_holes = Or(texels.has_holes, hole);
  }
}

HWY_INLINE HalfBlocks encode_colours(ColourTexels& texels, ExtraPalettes extras, Quality quality) {
  if (any(texels.count < words(block_texels))) {
    for (int texel = 0; texel < block_texels; ++texel) {
      texels.colour[texel] = select(texels.present[texel], texels.colour[texel], greys(0));
    }
  }
  if (quality != Quality::fast) return encode_colours_closely(texels, extras, quality);
  if (!any(texels.has_holes)) return encode_colours_quickly(texels);
  return select(texels.has_holes, encode_colours_closely(texels, extras, quality), encode_colours_quickly(texels));
}

HalfBlocks encode_alpha_nibbles(const PerTexel<Words>& alpha) {
  HalfBlocks rows{words(0), words(0), words(0), words(0)};
  for (int texel = block_texels - 1; texel >= 0; --texel) {
    const Words nibble = times_fraction(alpha[texel], words(static_cast<int>(fraction_unit) / 17 + 1));
    rows[texel / 4] = hn::ShiftLeft<4>(rows[texel / 4]) | nibble;
  }
  return rows;
}

// Encodes the rounded sum of so many per cent of each channel.
HalfBlocks encode_mixture(const Batch& batch, Rgb<int> percent, Quality quality) {
  PerTexel<Words> values;
  for (int texel = 0; texel < block_texels; ++texel) {
    const Colours& colour = batch.texels.colour[texel];
    const Words hundredths =
        colour.red * words(percent.red) + colour.green * words(percent.green) + colour.blue * words(percent.blue);
    values[texel] = hn::ShiftRight<3>(MulHigh(hundredths + words(50), words(5243)));  // 5243 is 2^19 / 100.
  }
  return encode_ramps(values, batch.texels.present, quality);
}

// Stores a whole batch of blocks of sixteen bytes.
HWY_INLINE void store_blocks(const HalfBlocks& first, const HalfBlocks& second, std::uint8_t* stored) {
  const EightVectors blocks =
      transpose({first[0], first[1], first[2], first[3], second[0], second[1], second[2], second[3]});
  HWY_UNROLL(8)
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    StoreU(BitCast(ByteTag(), blocks[index]), ByteTag(), stored + index * sizeof(Words));
  }
}

// Stores a whole batch of blocks of eight bytes.
HWY_INLINE void store_blocks(const HalfBlocks& only, std::uint8_t* stored) {
  const hn::Repartition<std::uint64_t, WordTag> halves;
  const EightVectors doubled = transpose({only[0], only[1], only[2], only[3], only[0], only[1], only[2], only[3]});
  HWY_UNROLL(4)
  for (std::size_t index = 0; index < only.size(); ++index) {
    const auto blocks =
        ConcatEven(halves, BitCast(halves, doubled[2 * index + 1]), BitCast(halves, doubled[2 * index]));
    StoreU(BitCast(ByteTag(), blocks), ByteTag(), stored + index * sizeof(Words));
  }
}

HWY_INLINE HalfBlocks encode_dxt1(Batch& batch, Dxt1Selector3 selector3, const EncodeOptions& options) {
  const bool has_black = selector3 == Dxt1Selector3::opaque_black;
  if (!has_black && options.dxt1_alpha == Dxt1Alpha::holes) make_holes(batch);
  const auto extras = has_black ? ExtraPalettes::three_colours_and_black : ExtraPalettes::three_colours;
  return encode_colours(batch.texels, extras, options.quality);
}

void encode_batch(Batch& batch, BlockCoding coding, Dxt1Selector3 selector3, const EncodeOptions& options,
                  std::uint8_t* stored) {
  const Quality quality = options.quality;
  switch (coding) {
    case BlockCoding::dxt1:
      return store_blocks(encode_dxt1(batch, selector3, options), stored);
    case BlockCoding::dxt3:
      return store_blocks(encode_alpha_nibbles(batch.alpha), encode_colours(batch.texels, ExtraPalettes::none, quality),
                          stored);
    case BlockCoding::dxt5:
      return store_blocks(encode_ramps(batch.alpha, batch.texels.present, quality),
                          encode_colours(batch.texels, ExtraPalettes::none, quality), stored);
    case BlockCoding::bc4:
      return store_blocks(encode_mixture(batch, {30, 59, 11}, quality), stored);
    case BlockCoding::bc5:
      return store_blocks(encode_mixture(batch, {100, 0, 0}, quality), encode_mixture(batch, {0, 100, 0}, quality),
                          stored);
  }
}

}  // namespace

void encode(const Encoding& encoding, ImageView picture, const EncodeOptions& options, MutableByteSpan stored) {
  const BlockCoding coding = block_coding_of(encoding.format);
  const std::size_t block_bytes = encoding.unit_bytes();
  const Size size_blocks = size_in_blocks(picture.size);
  Batch batch;
  for (std::size_t block = 0; block < size_blocks.area(); block += batch_blocks) {
    const std::size_t count = std::min(batch_blocks, size_blocks.area() - block);
    const std::uint32_t left = static_cast<std::uint32_t>(block) % size_blocks.width * 4;
    const std::uint32_t top = static_cast<std::uint32_t>(block) / size_blocks.width * 4;
    if (left + batch_width <= picture.size.width && top + 4 <= picture.size.height) {
      load_whole_blocks(batch, picture.cropped(left, top, {batch_width, 4}));
      prefetch_next_strip(picture, left, top);
    } else {
      gather_blocks(batch, picture, block, count);
    }
    if (count == batch_blocks) {
      encode_batch(batch, coding, encoding.selector3, options, &stored[block * block_bytes]);
    } else {
      std::array<std::uint8_t, batch_blocks * 16> last;
      encode_batch(batch, coding, encoding.selector3, options, last.data());
      std::copy_n(last.begin(), count * block_bytes, &stored[block * block_bytes]);
    }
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
