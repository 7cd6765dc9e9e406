#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "archives/resource.hpp"
#include "core/byte_source.hpp"
#include "retrotex/finding.hpp"

namespace retrotex {

/// `erf` is the whole family: ERF, MOD, HAK and SAV.
enum class ArchiveKind : std::uint8_t { erf, rim, key, bif };

inline constexpr std::size_t archive_signature_bytes = 8;

/// Goes by a file's first bytes. Versions that read_archive() refuses by name are recognised too.
std::optional<ArchiveKind> detect_archive(ByteSpan start);

/// Whether archives have this extension, given in lower case and without its dot.
bool is_archive_extension(std::string_view extension);

/// Where one member lies. None of its bytes have been read.
struct Member {
  Resource resource;
  std::shared_ptr<const ByteSource> file;  ///< The archive, or for a KEY the BIF.
  std::uint64_t offset = 0;
  std::uint64_t size_bytes = 0;
  std::string file_name;  ///< Safe, and unique in its archive in any letter case. The writer does not use it.

  /// Throws Error if the member does not lie inside its file.
  std::shared_ptr<const ByteSource> open() const;
};

/// As the writer takes them, so that it needs no copy of members that lie in several lists.
std::vector<const Member*> pointers_to(const std::vector<Member>& members);

/// All of an ERF that is not its members.
struct ErfHeader {
  std::string signature;  ///< Eight bytes, with the version: "HAK V1.0".
  std::uint32_t description_count = 0;
  Bytes descriptions;
  Bytes spare;  ///< Bytes 32 to 159: the date, the description's string number and the reserved bytes.

  /// The longest member name.
  std::size_t name_bytes() const { return signature.ends_with("V1.1") ? 32 : 16; }
};

struct Archive {
  ArchiveKind kind = ArchiveKind::erf;
  std::vector<Member> members;  ///< In the order of its table, duplicates included.
  /// Errors tell of members that are not in the list, such as those of a missing BIF. The rest are oddities.
  Findings findings;
  std::optional<ErfHeader> erf_header;
};

/// Opens a BIF that a KEY names. The path is relative, has forward slashes and no "..", and its letter case may be
/// wrong. Gives null if there is no such file, and may throw Error. A KEY's BIFs stay open while its members live.
using BifOpener = std::function<std::shared_ptr<const ByteSource>(const std::string& path)>;

/// Reads only the tables. Throws Error if they are damaged or past a limit, or if the file is no archive, a variant
/// that we do not read, or a BIF, whose names are in its KEY. `name` is the file's: only it tells a BZF from a BIF.
Archive read_archive(const std::shared_ptr<const ByteSource>& file, std::string_view name = {},
                     const BifOpener& open_bif = {});

}  // namespace retrotex
