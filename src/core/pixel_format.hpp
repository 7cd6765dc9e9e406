#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "retrotex/bytes.hpp"
#include "retrotex/format.hpp"
#include "retrotex/image.hpp"

namespace retrotex {

enum class Storage : std::uint8_t { packed, palette, ncc, blocks, tinted };

enum class ByteOrder : std::uint8_t { little, big };

/// Bits of a texel's value, counted from the least significant. With no bits, a colour is 0 and alpha is 255.
struct BitField {
  std::uint8_t shift = 0;
  std::uint8_t bits = 0;

  bool operator==(const BitField&) const = default;
};

/// Where each channel lies in a texel of one to four bytes. Grey has one field for all three colours, and so has the
/// index of a palette or NCC format.
struct PackedLayout {
  std::uint8_t size_bytes = 0;
  ByteOrder order = ByteOrder::little;
  BitField red, green, blue, alpha;

  bool operator==(const PackedLayout&) const = default;
};

/// What a format can tell apart.
enum class ColourRange : std::uint8_t { none, grey, red_green, full };

struct FormatInfo {
  PixelFormat format;
  std::string_view name;
  Storage storage;
  std::uint8_t unit_bytes;  ///< Of a texel, or of a 4x4 block. 0 for `masked`, where the file says.
  ColourRange colour;
  std::uint8_t alpha_bits;  ///< 0 for DXT1, whose holes depend on the container.
  PackedLayout packed;      ///< As 3DF stores it; for `rgba`, `rgb`, `grey` and `grey-alpha`, as PNG does.
};

std::span<const FormatInfo> pixel_formats();
const FormatInfo& format_info(PixelFormat format);

inline bool is_block_format(PixelFormat format) {
  return format_info(format).storage == Storage::blocks;
}

/// Whether any picture can be stored in it, so that `--format` offers it.
inline bool has_encoder(PixelFormat format) {
  return format < PixelFormat::masked;
}

inline bool needs_table(PixelFormat format) {
  return format_info(format).storage == Storage::palette || format_info(format).storage == Storage::ncc;
}

/// The byte order of TGA and of most uncompressed DDS files.
inline constexpr PackedLayout bgra_layout{4, ByteOrder::little, {16, 8}, {8, 8}, {0, 8}, {24, 8}};
inline constexpr PackedLayout bgr_layout{3, ByteOrder::little, {16, 8}, {8, 8}, {0, 8}, {}};

/// A palette or an NCC table.
struct ColourTable {
  Storage storage = Storage::palette;
  std::array<Rgba, 256> colours{};  ///< What each index decodes to. Alpha is 255.
  Bytes stored;                     ///< As a 3DF holds it: 1024 bytes of palette or 80 of NCC table.
};

/// What selector 3 of a three-colour DXT1 block means: a hole in standard DDS, black in BioWare's containers.
enum class Dxt1Selector3 : std::uint8_t { opaque_black, transparent };

/// All that is needed to turn a surface's bytes into texels.
struct Encoding {
  PixelFormat format = PixelFormat::rgba;
  PackedLayout packed;  ///< Unused by block formats.
  Dxt1Selector3 selector3 = Dxt1Selector3::opaque_black;
  std::shared_ptr<const ColourTable> table;

  /// The format's usual layout, with no table.
  static Encoding of(PixelFormat format) { return {format, format_info(format).packed}; }

  /// Bytes in a texel, or in a block.
  std::size_t unit_bytes() const;
  /// Whether a texel can decode to anything but opaque.
  bool has_alpha() const;
  /// True when the same bytes decode to the same texels under both.
  bool decodes_like(const Encoding& other) const;
};

}  // namespace retrotex
