#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "containers/container.hpp"
#include "core/buffer.hpp"

// What the files of the PNG container share. png.cpp walks the chunks and reads the usual files, png_rows.cpp has
// libpng read the unusual and the damaged ones, and png_write.cpp writes.

namespace retrotex {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

/// A chunk is its length, its type, its data and a checksum of the last two.
inline constexpr std::size_t png_chunk_head_bytes = 8;
inline constexpr std::size_t png_checksum_bytes = 4;

struct PngColourType {
  std::uint8_t code;
  std::string_view name;
  std::uint8_t channels;
  PixelFormat format;
};

inline constexpr std::array png_colour_types{
    PngColourType{6, "RGBA", 4, PixelFormat::rgba},  PngColourType{2, "RGB", 3, PixelFormat::rgb},
    PngColourType{0, "grey", 1, PixelFormat::grey},  PngColourType{4, "grey and alpha", 2, PixelFormat::grey_alpha},
    PngColourType{3, "indexed", 1, PixelFormat::p8},
};

constexpr std::array<std::uint8_t, 4> big_endian_bytes(std::uint32_t value) {
  return {static_cast<std::uint8_t>(value >> 24), static_cast<std::uint8_t>(value >> 16),
          static_cast<std::uint8_t>(value >> 8), static_cast<std::uint8_t>(value)};
}

struct PngProgress {
  std::size_t rows = 0;  ///< An interlaced file has each row seven times.
  std::string error;     ///< Why libpng stopped early, if it did.
};

/// Fills `texels`, in `format`, as far as the data goes. `chunks` are the whole IHDR, PLTE and tRNS chunks, and
/// `stream` is the zlib stream in pieces. The chunks' checksums are not verified, nor the stream's if it `is_damaged`.
PngProgress decode_png_stream(std::span<const ByteSpan> chunks, std::span<const ByteSpan> stream, PixelFormat format,
                              bool is_damaged, MutableByteSpan texels);

Bytes write_png(const TextureData& texture, const WriteOptions& options);

}  // namespace retrotex
