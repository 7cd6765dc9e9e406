// JPEG, WebP, BMP and PPM. retrotex writes none of them, so their seeds come from the libraries or are laid out here.

#include <webp/encode.h>

#include <cstdio>
#include <cstdlib>
#include <string>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>

#include "support/pictures.hpp"
#include "support/textures.hpp"
#include "target.hpp"

namespace retrotex::fuzz {
namespace {

using namespace testing;
using namespace std::string_view_literals;

Bytes jpeg_seed(J_COLOR_SPACE colour, int channels, bool is_progressive) {
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* file = nullptr;
  unsigned long file_bytes = 0;
  jpeg_mem_dest(&jpeg, &file, &file_bytes);
  jpeg.image_width = 9;
  jpeg.image_height = 5;
  jpeg.input_components = channels;
  jpeg.in_color_space = colour;
  jpeg_set_defaults(&jpeg);
  if (is_progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  const Bytes exif = Bytes::copy_of("Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0"sv);
  jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif.data(), static_cast<unsigned>(exif.size()));
  Image picture = natural_picture({9, 5}, 1, Alpha::varied);
  for (std::uint32_t y = 0; y < 5; ++y) {
    JSAMPROW row = &picture.edit().row(y)->red;
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  Bytes seed = Bytes::copy_of(ByteSpan(file, file_bytes));
  std::free(file);
  return seed;
}

std::vector<Bytes> jpeg_seeds() {
  return {jpeg_seed(JCS_RGB, 3, false), jpeg_seed(JCS_RGB, 3, true), jpeg_seed(JCS_GRAYSCALE, 1, false),
          jpeg_seed(JCS_CMYK, 4, true)};
}

std::vector<Bytes> webp_seeds() {
  std::vector<Bytes> seeds;
  for (const Alpha alpha : {Alpha::opaque, Alpha::varied}) {
    const Image picture = natural_picture({9, 5}, 1, alpha);
    for (const bool is_lossless : {false, true}) {
      std::uint8_t* file = nullptr;
      const std::size_t file_bytes = is_lossless ? WebPEncodeLosslessRGBA(picture.bytes().data(), 9, 5, 36, &file)
                                                 : WebPEncodeRGBA(picture.bytes().data(), 9, 5, 36, 75, &file);
      seeds.push_back(Bytes::copy_of(ByteSpan(file, file_bytes)));
      WebPFree(file);
    }
  }
  return seeds;
}

Bytes bmp_seed(std::uint32_t bits, std::uint32_t compression, std::string_view masks_or_palette, const Bytes& texels) {
  Bytes header = Bytes::copy_of("BM" + std::string(52, '\0'));
  const auto texels_offset = static_cast<std::uint32_t>(header.size() + masks_or_palette.size());
  for (const auto& [offset, value] :
       {std::pair(10, texels_offset), {14, 40}, {18, 5}, {22, 2}, {28, bits}, {30, compression}}) {
    header = with_field(header, offset, value);
  }
  return joined({header, Bytes::copy_of(masks_or_palette), texels});
}

std::vector<Bytes> bmp_seeds() {
  const Bytes runs = Bytes::copy_of("\2\1\0\3\0\1\0\0\0\0\0\2\1\0\2\1\0\1"sv);
  return {bmp_seed(1, 0, "abc.def.", random_bytes(8)),
          bmp_seed(8, 1, "abc.def.", runs),
          bmp_seed(4, 2, "abc.def.", runs),
          bmp_seed(16, 3, "\0\xF8\0\0\xE0\7\0\0\x1F\0\0\0"sv, random_bytes(24)),
          bmp_seed(24, 0, "", random_bytes(32)),
          bmp_seed(32, 0, "", random_bytes(40))};
}

std::vector<Bytes> ppm_seeds() {
  std::vector<Bytes> seeds;
  for (const char* file : {"P1 2 2\n0110", "P2\n# a\n2 1 15\n3 15\n", "P3 1 1 255 1 2 3", "P4 9 1\nab",
                           "P5 1 1 999\n\1b", "P6\r\n2 1\r\n255\r\nabcdef"}) {
    seeds.push_back(Bytes::copy_of(file));
  }
  return seeds;
}

}  // namespace

std::vector<Target> picture_targets() {
  return {file_target<Kind::jpeg>(jpeg_seeds), file_target<Kind::webp>(webp_seeds), file_target<Kind::bmp>(bmp_seeds),
          file_target<Kind::ppm>(ppm_seeds)};
}

}  // namespace retrotex::fuzz
