#pragma once

#include <cstdint>

#include "containers/parsed_header.hpp"

namespace retrotex {

/// The fields that start a TPC.
struct TpcHeader {
  static constexpr std::size_t size_bytes = 128;
  static constexpr std::size_t sheet_offset = 8;
  static constexpr std::size_t encoding_offset = 12;
  static constexpr std::size_t level_count_offset = 13;
  static constexpr std::size_t reserved_offset = 14;
  static constexpr std::size_t reserved_bytes = size_bytes - reserved_offset;

  /// 0 for plain texels. For blocks, the bytes in level 0 of one layer; but in a flipbook, those in all its surfaces.
  std::uint32_t data_size = 0;
  float alpha_mean = 1;
  Size sheet;  ///< All layers side by side.
  std::uint8_t encoding = 0;
  std::uint8_t level_count = 1;  ///< A flipbook says 1, whatever it has.
};

/// No field says whether a TPC is plain, a cube or a flipbook. This works it out from the header and the TXI, and fills
/// in the size, layers, levels and TXI of `parsed`, which has the encoding that the header names. Throws Error.
void read_tpc_layout(ParsedHeader& parsed, const TpcHeader& header, const ByteSource& file, const ReadOptions& options);

}  // namespace retrotex
