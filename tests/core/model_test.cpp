#include <gtest/gtest.h>

#include "core/byte_reader.hpp"
#include "core/surface_layout.hpp"
#include "support/findings.hpp"
#include "support/pictures.hpp"

namespace retrotex {
namespace {

using testing::refusal_of;

TEST(Image, EditingACopyLeavesTheOriginalAlone) {
  const Image original({2, 2}, testing::red);
  Image copy = original;
  copy.edit().row(1)[1] = testing::blue;
  EXPECT_EQ(original.at(1, 1), testing::red);
  EXPECT_EQ(copy.at(1, 1), testing::blue);
}

TEST(Image, EditingNeverWritesToBorrowedBytes) {
  const Bytes borrowed = Bytes::copy_of("abcd");
  Image({1, 1}, borrowed).edit().row(0)[0] = testing::red;
  EXPECT_EQ(borrowed.text(), "abcd");
}

TEST(ByteReader, ReadingPastTheEndSaysWhatAndWhere) {
  ByteReader reader(Bytes::copy_of("\x01\x02\x03"), "the header", 100);
  EXPECT_EQ(reader.u16(), 0x0201);
  const Finding finding = refusal_of([&] { reader.u32(); });
  EXPECT_EQ(finding.code, "truncated");
  EXPECT_EQ(finding.message, "the header needs 4 bytes at offset 102 but 1 remain");
}

TEST(SurfaceLayout, ChainsGoOnUntilBothSidesAreOne) {
  EXPECT_EQ(full_chain_levels({12, 12}), 4);
  EXPECT_EQ(full_chain_levels({8, 2}), 4);
  EXPECT_EQ(level_size({8, 2}, 2), (Size{2, 1}));
  EXPECT_EQ(chain_bytes(Encoding::of(PixelFormat::dxt1), {256, 256}, 9), 43704);
  EXPECT_EQ(levels_that_fit(Encoding::of(PixelFormat::dxt1), {256, 256}, 43703), 8);
}

TEST(SurfaceLayout, SidesOfZeroOrPastTheLimitAreRefused) {
  EXPECT_EQ(refusal_of([] { checked_size(0, 4); }).code, "bad-size");
  EXPECT_EQ(refusal_of([] { checked_size(4, 16385); }).code, "over-limit");
  EXPECT_EQ(checked_size(16384, 1), (Size{16384, 1}));
}

}  // namespace
}  // namespace retrotex
