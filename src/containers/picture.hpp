#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

#include "core/findings/picture.hpp"
#include "core/texture_data.hpp"

// What PNG and TGA do alike with a damaged file.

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

}  // namespace retrotex
