#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "core/buffer.hpp"
#include "core/findings/picture.hpp"
#include "core/texture_data.hpp"

// What the readers of pictures do alike.

namespace retrotex {

/// Refuses a header that claims over 1032 times the bytes present, which is the most that deflate packs. This holds
/// when salvaging too, so that a tiny file never makes us allocate a huge picture.
inline void require_plausible_size(Size size, std::uint64_t unpacked_bytes, std::uint64_t offset,
                                   std::uint64_t remaining_bytes) {
  if (unpacked_bytes <= remaining_bytes * 1032) return;
  throw Error(picture_finding("picture-too-short",
                              fmt::format("{}x{} texels take {} bytes, which the {} bytes at offset {} cannot hold",
                                          size.width, size.height, unpacked_bytes, remaining_bytes, offset),
                              offset));
}

inline Error damaged_picture(const std::string& damage, std::uint64_t offset) {
  return Error(picture_finding("picture-damaged", damage, offset));
}

/// Throws, unless the caller is salvaging: then the damage becomes a warning.
inline void refuse_or_salvage(const std::string& damage, std::uint64_t offset, const ReadOptions& options,
                              Findings& findings) {
  if (!options.salvage) throw damaged_picture(damage, offset);
  findings.push_back(picture_finding("picture-salvaged", damage, offset));
}

/// For a decoder that got as far as `rows`. If the caller is salvaging and there is a row to keep, the rest become
/// zeros.
void keep_rows_before_damage(MutableByteSpan texels, Size size, std::uint32_t rows, const std::string& damage,
                             std::uint64_t offset, const ReadOptions& options, Findings& findings);

/// `what` is such as "an animated WebP".
[[noreturn]] void refuse_unsupported_picture(std::string_view what, std::uint64_t offset);

/// Of a picture in the format's usual layout, with the top row first.
TextureInfo picture_info(PixelFormat format, Size size);

/// Where the first texel of the result lies in the source, and whether the result's rows are the source's columns.
struct Reorientation {
  bool from_right = false;
  bool from_bottom = false;
  bool transposes = false;
};

/// `size` is the source's.
Bytes reoriented(const Bytes& texels, Size size, Reorientation turn);

/// For texels of four bytes, whose fourth some writers leave empty.
bool is_fourth_byte_zero(ByteSpan texels);
Bytes with_full_fourth_byte(ByteSpan texels);

}  // namespace retrotex
