#pragma once

#include <cstdint>

#include "retrotex/image.hpp"

namespace retrotex::limits {

inline constexpr std::uint32_t frames = 65536;
inline constexpr std::uint64_t three_df_header_bytes = 4096;
inline constexpr std::uint64_t ppm_header_bytes = 65536;
inline constexpr std::uint32_t jpeg_scans = 256;
inline constexpr std::uint64_t txi_bytes = 16 << 20;
inline constexpr std::uint64_t model_bytes = 256 << 20;  ///< Also of a material, a tileset or a table.
inline constexpr std::uint64_t references_in_a_file = 1'000'000;
inline constexpr std::uint64_t archive_members = 1'000'000;
inline constexpr std::uint64_t archive_read_bytes = std::uint64_t{4} << 30;
inline constexpr std::uint64_t archive_write_bytes = std::uint64_t{2} << 30;

}  // namespace retrotex::limits
