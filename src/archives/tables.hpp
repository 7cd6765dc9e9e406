#pragma once

#include "archives/archive.hpp"
#include "core/byte_reader.hpp"

// What the readers of this folder share.

namespace retrotex {

inline constexpr std::size_t erf_header_bytes = 160;
inline constexpr std::size_t erf_spare_bytes = 128;
inline constexpr std::size_t erf_key_bytes_after_name = 8;
inline constexpr std::size_t erf_place_bytes = 8;
inline constexpr std::size_t short_name_bytes = 16;

/// Throws Error if an archive of this many members is past the limit. `offset` is where a header says so.
void require_member_count(std::uint64_t count, std::optional<std::uint64_t> offset = {});

/// Says that `what` runs past the end of the file.
Finding truncation(std::string_view what, std::uint64_t offset, std::uint64_t size_bytes, const ByteSource& file);

/// A reader over exactly this range. Throws Error, before reading anything, unless the file holds all of it.
ByteReader read_part(const ByteSource& file, std::uint64_t offset, std::uint64_t size_bytes, std::string_view what);

/// Reads a header's count of members and checks it against the limit.
std::uint64_t read_member_count(ByteReader& header);

/// A name ends at its first NUL, and has none when it fills its field.
std::string read_name(ByteReader& table, std::size_t field_bytes);

/// The kind of an archive in a version that we read. Otherwise this throws an Error that says what the file is.
ArchiveKind readable_kind(const ByteSource& file, std::string_view name);

Archive read_key(const ByteSource& key, const BifOpener& open_bif);

}  // namespace retrotex
