#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "archives/archive.hpp"

namespace retrotex {

/// The header of a new archive with this extension (lower case, no dot), or nothing if we do not write that kind.
/// It holds no date, so the same members give the same bytes.
std::optional<ErfHeader> new_erf_header(std::string_view extension);

/// Throws Error if the archive cannot hold this name or type.
void require_storable(const ErfHeader& header, const Resource& resource);

/// The size of an archive whose members hold `content_bytes` in all. Throws Error if it is past a limit.
std::uint64_t checked_erf_bytes(const ErfHeader& header, std::uint64_t member_count, std::uint64_t content_bytes);

using ByteSink = std::function<void(ByteSpan bytes)>;

/// Sends the archive to `sink` from its first byte to its last, with the members in the order given, and holds only a
/// small piece of one at a time. A member may lie in any source: an old archive, a file, a spool of new outputs.
/// Names, limits and damaged members are refused with Error before the first byte is sent.
void write_erf(const ErfHeader& header, std::span<const Member* const> members, const ByteSink& sink);

}  // namespace retrotex
