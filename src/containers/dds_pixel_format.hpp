#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "core/byte_reader.hpp"
#include "core/byte_writer.hpp"
#include "core/pixel_format.hpp"

// How a standard DDS names its pixel format: by four letters, by channel masks, or by a DXGI number.

namespace retrotex {

/// The 32 bytes at offset 76.
struct DdsPixelFormat {
  static constexpr std::uint32_t offset = 76;
  static constexpr std::uint32_t standard_bytes = 32;

  std::uint32_t size_bytes = standard_bytes;
  std::uint32_t flags = 0;
  std::string four_cc = std::string(4, '\0');
  std::uint32_t texel_bits = 0;
  std::array<std::uint32_t, 4> masks{};  ///< Red, green, blue, alpha.

  static DdsPixelFormat read(ByteReader& reader);
  void write(ByteWriter& writer) const;

  /// For any encoding that this file's functions give.
  static DdsPixelFormat of(const Encoding& encoding);
  /// Says that a DX10 header follows.
  static DdsPixelFormat dx10();

  bool has_dx10_header() const;
  /// Whether 256 RGBA colours follow the header. The encoding is then `p8` without its table.
  bool has_palette() const;
  /// Throws Error, naming any format that we do not read. It does not apply where there is a DX10 header.
  Encoding encoding() const;
  /// For people.
  std::string text() const;
};

/// The encodings that we write: DXT1 may have holes, and blue is the first byte of a colour.
Encoding dds_encoding_of(PixelFormat format);

/// Throws Error, naming any format that we do not read. `offset` is where the header holds the number.
Encoding dxgi_encoding(std::uint32_t dxgi_format, std::uint64_t offset);

[[noreturn]] void refuse_unsupported_dds(std::string_view what, std::uint64_t offset);

}  // namespace retrotex
