#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "codecs/clusters.hpp"
#include "codecs/surfaces.hpp"
#include "support/instruction_sets.hpp"
#include "support/pictures.hpp"

namespace retrotex::testing {
namespace {

using enum PixelFormat;

// The widenings as 3dfx's converter and the emulators write them.
unsigned from2(unsigned bits) {
  return (bits & 3) * 85;
}
unsigned from3(unsigned bits) {
  return std::array{0U, 36U, 73U, 109U, 146U, 182U, 219U, 255U}[bits & 7];
}
unsigned from4(unsigned bits) {
  return (bits & 15) * 17;
}
unsigned from5(unsigned bits) {
  return (bits & 31) << 3 | (bits & 31) >> 2;
}
unsigned from6(unsigned bits) {
  return (bits & 63) << 2 | (bits & 63) >> 4;
}

struct Formula {
  PixelFormat format;
  Rgba (*texel_of)(unsigned big_endian_value);
};

constexpr Formula formulas[] = {
    {rgb332, [](unsigned v) { return rgba_of(from3(v >> 5), from3(v >> 2), from2(v)); }},
    {a8, [](unsigned v) { return rgba_of(v, v, v, v); }},
    {i8, [](unsigned v) { return rgba_of(v, v, v); }},
    {grey, [](unsigned v) { return rgba_of(v, v, v); }},
    {ai44, [](unsigned v) { return rgba_of(from4(v), from4(v), from4(v), from4(v >> 4)); }},
    {argb8332, [](unsigned v) { return rgba_of(from3(v >> 5), from3(v >> 2), from2(v), v >> 8); }},
    {rgb565, [](unsigned v) { return rgba_of(from5(v >> 11), from6(v >> 5), from5(v)); }},
    {argb1555, [](unsigned v) { return rgba_of(from5(v >> 10), from5(v >> 5), from5(v), (v >> 15) * 255); }},
    {argb4444, [](unsigned v) { return rgba_of(from4(v >> 8), from4(v >> 4), from4(v), from4(v >> 12)); }},
    {ai88, [](unsigned v) { return rgba_of(v, v, v, v >> 8); }},
    {grey_alpha, [](unsigned v) { return rgba_of(v >> 8, v >> 8, v >> 8, v); }},
};

Encoding with_layout(const PackedLayout& layout) {
  return {masked, layout};
}

TEST(Packed, EveryValueOfEverySmallFormatFollowsItsFormulaAndEncodesBackToItself) {
  for (const Formula& formula : formulas) {
    const Encoding encoding = Encoding::of(formula.format);
    const Size size{256, encoding.unit_bytes() == 1 ? 1U : 256U};
    const Surface surface = every_value(encoding);
    const Image expected = drawn(size, [&](unsigned x, unsigned y) { return formula.texel_of(y * 256 + x); });
    for_each_instruction_set([&] {
      EXPECT_TRUE(decode(encoding, surface, size) == expected) << name_of(formula.format);
      EXPECT_TRUE(encode(encoding, expected.view()) == surface) << name_of(formula.format);
    });
  }
}

TEST(Packed, WholeByteLayoutsStoreTheirChannelsInOrder) {
  const Image texel({1, 1}, Rgba{1, 2, 3, 4});
  EXPECT_EQ(encode(Encoding::of(argb8888), texel.view()), (Surface{4, 1, 2, 3}));
  EXPECT_EQ(encode(Encoding::of(rgba), texel.view()), (Surface{1, 2, 3, 4}));
  EXPECT_EQ(encode(Encoding::of(rgb), texel.view()), (Surface{1, 2, 3}));
  EXPECT_EQ(encode(with_layout(bgra_layout), texel.view()), (Surface{3, 2, 1, 4}));
  EXPECT_EQ(encode(with_layout(bgr_layout), texel.view()), (Surface{3, 2, 1}));
  EXPECT_EQ(encode(Encoding::of(a8), texel.view()), (Surface{4}));
}

TEST(Packed, EveryValueNarrowsToACodeThatDecodesNearest) {
  const Image ramp = drawn({256, 1}, [](unsigned x, unsigned) { return rgba_of(0, x, 0); });
  for (std::uint8_t bits = 1; bits <= 8; ++bits) {
    const Encoding encoding = with_layout({.size_bytes = 1, .green = {0, bits}});
    Surface codes(1U << bits);
    std::iota(codes.begin(), codes.end(), 0);
    const Image levels = decode(encoding, codes, {1U << bits, 1});
    const Image result = round_trip(encoding, ramp);
    for (unsigned x = 0; x < 256; ++x) {
      for (const Rgba level : texels_of(levels)) {
        ASSERT_LE(squared_distance(result.at(x, 0), ramp.at(x, 0)), squared_distance(level, ramp.at(x, 0)))
            << x << " in " << int{bits} << " bits";
      }
    }
  }
}

TEST(Packed, OneBitOfAlphaSplitsAt128) {
  const Image picture = drawn({2, 1}, [](unsigned x, unsigned) { return rgba_of(255, 0, 0, 127 + x); });
  EXPECT_EQ(encode(Encoding::of(argb1555), picture.view()), (Surface{0x7C, 0, 0xFC, 0}));
}

TEST(Packed, GreyIsTheRoundedWeightedSum) {
  const Image picture = noise_picture({301, 97});
  Surface expected;
  for (const Rgba texel : texels_of(picture)) {
    expected.push_back(static_cast<std::uint8_t>((30 * texel.red + 59 * texel.green + 11 * texel.blue + 50) / 100));
  }
  for_each_instruction_set([&] { EXPECT_TRUE(encode(Encoding::of(i8), picture.view()) == expected); });
}

// Fields of random widths in a random order, with gaps and absent channels.
PackedLayout random_layout(std::mt19937& random) {
  PackedLayout layout{static_cast<std::uint8_t>(1 + random() % 4), random() % 2 ? ByteOrder::big : ByteOrder::little};
  std::array fields{&layout.red, &layout.green, &layout.blue, &layout.alpha};
  std::swap(fields[0], fields[random() % 4]);
  std::swap(fields[1], fields[1 + random() % 3]);
  unsigned shift = 0;
  for (BitField* field : fields) {
    const unsigned room = layout.size_bytes * 8U - shift;
    const unsigned bits = random() % 8 == 0 ? room : std::min<unsigned>(room, random() % 13);
    if (bits > 0) *field = {static_cast<std::uint8_t>(shift), static_cast<std::uint8_t>(bits)};
    shift += std::min<unsigned>(room, bits + random() % 2);
  }
  return layout;
}

// Bit by bit from the top, starting again when the source runs out.
std::uint32_t repeated(std::uint32_t value, unsigned from_bits, unsigned to_bits) {
  std::uint32_t result = 0;
  for (unsigned bit = 0; bit < to_bits; ++bit) result = result << 1 | (value >> (from_bits - 1 - bit % from_bits) & 1);
  return result;
}

std::uint32_t value_at(const PackedLayout& layout, ByteSpan surface, std::size_t texel) {
  std::uint32_t value = 0;
  for (std::size_t byte = 0; byte < layout.size_bytes; ++byte) {
    const std::size_t place = layout.order == ByteOrder::big ? byte : layout.size_bytes - 1 - byte;
    value = value << 8 | surface[texel * layout.size_bytes + place];
  }
  return value;
}

TEST(Packed, AnyMasksDecodeAndEncodeBitForBit) {
  std::mt19937 random(7);
  for (std::uint32_t round = 0; round < 300; ++round) {
    const PackedLayout layout = random_layout(random);
    const Size size{1 + round % 41, 1 + round % 3};
    const Bytes surface = random_bytes(size.area() * layout.size_bytes, round);
    std::vector<std::uint32_t> expected_values;
    const Image expected = drawn(size, [&](unsigned x, unsigned y) {
      const std::uint32_t value = value_at(layout, surface.span(), y * size.width + x);
      std::uint32_t& rewritten = expected_values.emplace_back(0);
      const auto channel = [&](BitField field, unsigned absent) {
        if (field.bits == 0) return absent;
        const unsigned widened = repeated(value >> field.shift, field.bits, 8);
        rewritten |= repeated(widened, 8, field.bits) << field.shift;
        return widened;
      };
      return rgba_of(channel(layout.red, 0), channel(layout.green, 0), channel(layout.blue, 0),
                     channel(layout.alpha, 255));
    });
    for_each_instruction_set([&] {
      ASSERT_TRUE(decode(with_layout(layout), surface.span(), size) == expected) << "round " << round;
      const Surface rewritten = encode(with_layout(layout), expected.view());
      for (std::size_t texel = 0; texel < size.area(); ++texel) {
        ASSERT_EQ(value_at(layout, rewritten, texel), expected_values[texel]) << "round " << round;
      }
    });
  }
}

}  // namespace
}  // namespace retrotex::testing
