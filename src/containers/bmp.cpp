#include "containers/bmp.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "codecs/stored_picture.hpp"
#include "containers/channel_masks.hpp"
#include "containers/palette.hpp"
#include "containers/picture.hpp"
#include "core/byte_reader.hpp"

namespace retrotex {
namespace {

constexpr std::uint32_t bmp_info_offset = 14;
constexpr std::uint32_t bmp_size_offset = 18;
constexpr std::uint32_t bmp_compression_offset = 30;
constexpr std::uint32_t bmp_masks_offset = 54;

// The length of the second header tells its version.
constexpr std::uint32_t oldest_info_bytes = 12, os2_info_bytes = 64, info_with_alpha_mask_bytes = 56;
constexpr std::array<std::uint8_t, 7> info_lengths{oldest_info_bytes, 40, 52, 56, os2_info_bytes, 108, 124};

enum BmpCompression : std::uint8_t { bmp_raw, bmp_rle8, bmp_rle4, bmp_masks, bmp_jpeg, bmp_png, bmp_alpha_masks };

struct BmpHeader {
  std::uint32_t info_bytes = 0;
  Size size;
  RowOrder row_order = RowOrder::bottom_first;
  std::uint32_t texel_bits = 0;
  std::uint32_t compression = bmp_raw;
  std::uint32_t palette_entries = 0;
  std::uint64_t texels_offset = 0;
  Encoding encoding;  ///< Of the texels that we hand on: for a palette, of its colours.

  bool is_indexed() const { return texel_bits <= 8; }
  bool has_runs() const { return compression == bmp_rle8 || compression == bmp_rle4; }
  std::size_t palette_entry_bytes() const { return info_bytes == oldest_info_bytes ? 3 : 4; }
  std::size_t row_bytes() const { return (std::size_t{size.width} * texel_bits + 7) / 8; }
  std::size_t padded_row_bytes() const { return (row_bytes() + 3) / 4 * 4; }
  /// Some writers do not pad the last row.
  std::size_t raw_bytes() const { return padded_row_bytes() * (size.height - 1) + row_bytes(); }
};

bool has_bmp_signature(std::string_view start) {
  return start.size() >= bmp_size_offset && start.starts_with("BM") &&
         std::ranges::count(info_lengths, static_cast<std::uint8_t>(start[bmp_info_offset])) > 0 &&
         start.substr(bmp_info_offset + 1, 3) == std::string_view("\0\0\0", 3);
}

void check_depth(const BmpHeader& header) {
  const std::uint32_t bits = header.texel_bits, compression = header.compression;
  if (header.info_bytes == os2_info_bytes && compression > bmp_rle4) {
    refuse_unsupported_picture("a BMP with a compression of OS/2", bmp_compression_offset);
  }
  if (compression == bmp_jpeg || compression == bmp_png) {
    refuse_unsupported_picture("a BMP that wraps a JPEG or a PNG", bmp_compression_offset);
  }
  if (bits == 64) refuse_unsupported_picture("a BMP of 64 bits a texel", bmp_compression_offset - 2);
  const bool is_direct = bits == 16 || bits == 24 || bits == 32;
  const bool fits = compression == bmp_raw    ? is_direct || bits == 1 || bits == 2 || bits == 4 || bits == 8
                    : compression == bmp_rle8 ? bits == 8
                    : compression == bmp_rle4 ? bits == 4
                                              : is_direct && compression <= bmp_alpha_masks;
  if (fits) return;
  throw Error(picture_finding("picture-bad-header",
                              fmt::format("BMP has no compression {} with {} bits a texel", compression, bits),
                              bmp_compression_offset));
}

// `reader` stands where the masks are, which is the same place whether they lie in the header or after it.
Encoding bmp_encoding(const BmpHeader& header, ByteReader& reader) {
  if (header.compression >= bmp_masks) {
    const bool has_alpha = header.compression == bmp_alpha_masks || header.info_bytes >= info_with_alpha_mask_bytes;
    const ChannelMasks masks{reader.u32(), reader.u32(), reader.u32(), has_alpha ? reader.u32() : 0};
    return masked_encoding(header.texel_bits, masks, bmp_masks_offset);
  }
  if (header.texel_bits == 16) return masked_encoding(16, {0x7C00, 0x3E0, 0x1F, 0}, bmp_masks_offset);
  // The fourth byte is spare by the book, but Photoshop and others keep alpha there.
  return header.texel_bits == 32 ? Encoding{PixelFormat::rgba, bgra_layout} : Encoding{PixelFormat::rgb, bgr_layout};
}

BmpHeader read_bmp_header(const ByteSource& file) {
  ByteReader reader(file.read(0, bmp_masks_offset + sizeof(ChannelMasks)), "the BMP header");
  reader.skip(10);
  BmpHeader header;
  header.texels_offset = reader.u32();
  header.info_bytes = reader.u32();
  const bool is_oldest = header.info_bytes == oldest_info_bytes;
  const auto side = [&]() -> std::int64_t {
    return is_oldest ? reader.u16() : static_cast<std::int32_t>(reader.u32());
  };
  const std::int64_t width = side(), height = side();
  header.size =
      checked_size(static_cast<std::uint32_t>(width), static_cast<std::uint64_t>(std::abs(height)), bmp_size_offset);
  if (height < 0) header.row_order = RowOrder::top_first;
  reader.skip(2);  // Planes
  header.texel_bits = reader.u16();
  if (!is_oldest) {
    header.compression = reader.u32();
    reader.skip(12);  // The length of the texels, and the resolution
    header.palette_entries = reader.u32();
    reader.skip(4);
  }
  check_depth(header);
  header.encoding = bmp_encoding(header, reader);

  const std::uint64_t palette_offset = std::max<std::uint64_t>(bmp_info_offset + header.info_bytes, reader.offset());
  const std::uint32_t most_entries = header.is_indexed() ? 1U << header.texel_bits : 0;
  if (header.palette_entries == 0 || header.palette_entries > most_entries) header.palette_entries = most_entries;
  // Some writers leave the offset out, or forget the palette in it. Others store fewer colours than they imply.
  if (header.texels_offset <= palette_offset) {
    header.texels_offset = palette_offset + header.palette_entries * header.palette_entry_bytes();
  }
  header.palette_entries = static_cast<std::uint32_t>(std::min<std::uint64_t>(
      header.palette_entries, (header.texels_offset - palette_offset) / header.palette_entry_bytes()));
  return header;
}

TextureInfo bmp_info(const BmpHeader& header, std::uint64_t file_bytes, const ReadOptions& options) {
  TextureInfo info{.format = header.encoding.format, .size = header.size, .row_order = header.row_order};
  info.memory_bytes = surface_bytes(header.encoding, header.size);
  info.header = {{"header bytes", std::to_string(header.info_bytes)},
                 {"bits a texel", std::to_string(header.texel_bits)},
                 {"compression", header.has_runs() ? "run lengths" : "none"}};
  if (header.is_indexed()) info.header.push_back({"palette", fmt::format("{} colours", header.palette_entries)});

  const std::uint64_t remaining = file_bytes - std::min(header.texels_offset, file_bytes);
  require_plausible_size(header.size, header.is_indexed() ? header.size.area() : info.memory_bytes,
                         header.texels_offset, remaining);
  if (!header.has_runs() && remaining < header.raw_bytes()) {
    refuse_or_salvage(fmt::format("the pixels take {} bytes, but the file holds {}", header.raw_bytes(), remaining),
                      header.texels_offset, options, info.findings);
  }
  return info;
}

// The first index of a byte is in its highest bits.
std::uint8_t packed_index(ByteSpan packed, std::size_t position, std::uint32_t bits) {
  const std::size_t bit = position * bits;
  return static_cast<std::uint8_t>(packed[bit / 8] >> (8 - bits - bit % 8) & ((1U << bits) - 1));
}

// Without the padding, with a byte for each index, and with zeros for all that is missing.
Bytes unpack_bmp_rows(const BmpHeader& header, ByteSpan stored) {
  const std::size_t row_bytes = header.is_indexed() ? header.size.width : header.row_bytes();
  Buffer texels(row_bytes * header.size.height);
  for (std::size_t y = 0; y < header.size.height; ++y) {
    const ByteSpan row = stored.subspan(std::min(y * header.padded_row_bytes(), stored.size()));
    std::uint8_t* const into = texels.data() + y * row_bytes;
    const std::size_t present = std::min(row_bytes, row.size() * 8 / std::min(header.texel_bits, 8U));
    if (header.texel_bits >= 8) {
      std::copy_n(row.data(), present, into);
    } else {
      for (std::size_t x = 0; x < present; ++x) into[x] = packed_index(row, x, header.texel_bits);
    }
    std::fill(into + present, into + row_bytes, 0);
  }
  return std::move(texels).finish();
}

// False if the runs end before the picture does. Texels that they skip keep their index.
bool unpack_bmp_runs(const BmpHeader& header, ByteSpan runs, MutableByteSpan indices) {
  constexpr std::uint8_t end_of_row = 0, end_of_picture = 1, move = 2;
  const std::size_t width = header.size.width, height = header.size.height;
  const std::uint32_t bits = header.texel_bits;
  std::size_t x = 0, y = 0;
  // Writers put a row's padding into its runs too.
  const auto put = [&](ByteSpan packed, std::size_t count) {
    for (std::size_t at = 0; at < count && x < width; ++at) {
      indices[y * width + x++] = packed_index(packed, at % (packed.size() * 8 / bits), bits);
    }
  };
  while (y < height && runs.size() >= 2) {
    const ByteSpan pair = runs.first(2);
    runs = runs.subspan(2);
    if (pair[0] != 0) {
      put(pair.last(1), pair[0]);
    } else if (pair[1] == end_of_picture) {
      return true;
    } else if (pair[1] == end_of_row) {
      x = 0;
      ++y;
    } else {
      const std::size_t size_bytes = pair[1] == move ? 2 : (pair[1] * bits + 15) / 16 * 2;
      if (runs.size() < size_bytes) return false;
      if (pair[1] == move) {
        x += runs[0];
        y += runs[1];
      } else {
        put(runs.first(size_bytes), pair[1]);
      }
      runs = runs.subspan(size_bytes);
    }
  }
  return y >= height || (y + 1 == height && x >= width);
}

Encoding bmp_palette(const BmpHeader& header, const Bytes& file) {
  ByteReader reader(file, "the BMP's palette");
  reader.skip(bmp_info_offset + header.info_bytes);
  std::vector<Rgba> colours(header.palette_entries);
  for (Rgba& colour : colours) {
    const ByteSpan entry = reader.take(header.palette_entry_bytes());
    colour = {entry[2], entry[1], entry[0], 255};
  }
  return palette_encoding(colours);
}

TextureData read_bmp(const Bytes& file, const ReadOptions& options) {
  const BmpHeader header = read_bmp_header(MemorySource(file));
  TextureData texture{.info = bmp_info(header, file.size(), options), .encoding = header.encoding};
  const ByteSpan stored = file.span().subspan(header.texels_offset);
  Bytes texels;
  if (header.has_runs()) {
    std::vector<std::uint8_t> indices(header.size.area());
    if (!unpack_bmp_runs(header, stored, indices)) {
      refuse_or_salvage("the bytes of the runs end before the picture does", file.size(), options,
                        texture.info.findings);
    }
    texels = Bytes(std::move(indices));
  } else {
    texels = unpack_bmp_rows(header, stored);
  }

  if (header.is_indexed()) {
    texture.indexed = {bmp_palette(header, file), texels};
    texels = StoredPicture{texture.indexed->encoding, texels, header.size, header.row_order}.encode(
        header.encoding, header.row_order, {}, Executor::serial());
  } else if (header.texel_bits == 32 && header.compression == bmp_raw && is_fourth_byte_zero(texels.span())) {
    texels = with_full_fourth_byte(texels.span());
  }
  texture.surfaces = {texels};
  return texture;
}

}  // namespace

constinit const Container bmp_container{
    .kind = Kind::bmp,
    .name = "bmp",
    .title = "BMP",
    .extensions = {"bmp"},
    .is_picture = true,
    .is_often_screenshot = true,
    .has_signature = has_bmp_signature,
    .without_signature = "this is not a BMP: its first bytes are not a BMP header",
    .row_order = RowOrder::bottom_first,
    .describe = [](const ByteSource& file,
                   const ReadOptions& options) { return bmp_info(read_bmp_header(file), file.size(), options); },
    .read = read_bmp};

}  // namespace retrotex
