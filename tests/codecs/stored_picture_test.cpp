#include "codecs/stored_picture.hpp"

#include <gtest/gtest.h>

#include "codecs/patch.hpp"
#include "support/block_coders.hpp"
#include "support/pictures.hpp"

namespace retrotex::testing {
namespace {

using enum PixelFormat;

constexpr std::array orders{RowOrder::top_first, RowOrder::bottom_first};

StoredPicture random_picture(PixelFormat format, Size size, RowOrder order) {
  return {Encoding::of(format), random_bytes(surface_bytes(Encoding::of(format), size)), size, order};
}

void expect_rows_as_in_the_whole(const StoredPicture& picture, RowOrder counted) {
  const Image whole = picture.decode(Executor::serial());
  for (std::uint32_t first = 0; first < picture.size.height; ++first) {
    for (std::uint32_t rows = 1; first + rows <= picture.size.height; ++rows) {
      const ImageView expected = in_row_order(in_row_order(whole.view(), counted).rows(first, rows), counted);
      ASSERT_TRUE(picture.decode_rows(first, rows, counted) == Image::copy_of(expected)) << first << " " << rows;
    }
  }
}

TEST(StoredPicture, AnyRowsDecodeAsTheyDoInTheWhole) {
  for (const PixelFormat format : {dxt5, rgb565, rgba}) {
    for (const RowOrder stored : orders) {
      for (const RowOrder counted : orders)
        expect_rows_as_in_the_whole(random_picture(format, {7, 14}, stored), counted);
    }
  }
}

TEST(StoredPicture, EncodingByBandsGivesTheBytesOfEncodingTheWhole) {
  const Executor threads(3);
  for (const RowOrder from : orders) {
    const StoredPicture picture = random_picture(dxt3, {301, 230}, from);
    const StoredPicture whole = StoredPicture::of(picture.decode(threads));
    for (const RowOrder to : orders) {
      for (const PixelFormat format : {dxt1, argb4444}) {
        const EncodeOptions options{Quality::fast, format == dxt1 || to == from ? Dither::none : Dither::diffusion};
        EXPECT_TRUE(picture.encode(Encoding::of(format), to, options, threads) ==
                    whole.encode(Encoding::of(format), to, options, threads));
      }
    }
  }
}

TEST(Patch, ALoneBlockGetsTheBytesThatItWouldAmongOthers) {
  const Encoding encoding = Encoding::of(dxt1);
  const Bytes donor = our_blocks(encoding, natural_picture({62, 30}).view());
  Image edited = our_texels(encoding, donor.span(), {62, 30});
  edited.edit().row(9)[21] = red;
  edited.edit().row(29)[61] = blue;
  const Bytes fresh = our_blocks(encoding, edited.view());
  std::vector<std::uint8_t> expected(donor.span().begin(), donor.span().end());
  for (const std::size_t block : {2 * 16 + 5, 7 * 16 + 15})
    std::copy_n(fresh.data() + block * 8, 8, &expected[block * 8]);

  const Patched patched =
      patch_surface(encoding, donor, RowOrder::top_first, StoredPicture::of(edited), {}, Executor::serial());
  EXPECT_EQ(patched.encoded_units, 2U);
  EXPECT_TRUE(patched.surface == Bytes(expected));
}

}  // namespace
}  // namespace retrotex::testing
