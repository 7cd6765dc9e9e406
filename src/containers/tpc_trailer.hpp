#pragma once

#include <cstdint>
#include <optional>

#include "containers/parsed_header.hpp"

// Nothing in a TPC says where its TXI starts: it is whatever follows the texels. Headers do miscount levels, so the
// bytes there must also look like text.

namespace retrotex {

/// True if the file ends at `offset`, or if what starts there is beyond doubt a TXI.
bool texels_can_end_at(const ByteSource& file, std::uint64_t offset);

/// The rest of the file from `offset`, if it is text. Throws Error if that is past the limit for a TXI.
std::optional<Txi> txi_at(const ByteSource& file, std::uint64_t offset);

/// Sets the levels that the file really stores, where its header counts `level_count`, and then the embedded TXI.
void read_levels_and_txi(ParsedHeader& parsed, std::uint32_t level_count, const ByteSource& file,
                         const ReadOptions& options);

}  // namespace retrotex
