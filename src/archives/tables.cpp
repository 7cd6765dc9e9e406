#include "archives/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/findings/archive.hpp"
#include "core/findings/common.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace retrotex {
namespace {

struct Signature {
  std::string_view tag;
  ArchiveKind kind;
};

// NWN's official modules are MODs under the tag NWM. Some real NWN2 archives have a blank tag.
constexpr auto signatures = std::to_array<Signature>({
    {"ERF ", ArchiveKind::erf},
    {"MOD ", ArchiveKind::erf},
    {"HAK ", ArchiveKind::erf},
    {"SAV ", ArchiveKind::erf},
    {"NWM ", ArchiveKind::erf},
    {"    ", ArchiveKind::erf},
    {"RIM ", ArchiveKind::rim},
    {"KEY ", ArchiveKind::key},
    {"BIFF", ArchiveKind::bif},
    {"BZF ", ArchiveKind::bif},
});

bool is_version(std::string_view text) {
  return (text[0] == 'V' || text[0] == 'E') && text.find_first_not_of("0123456789. ", 1) == std::string_view::npos;
}

bool is_read(ArchiveKind kind, std::string_view version) {
  if (kind == ArchiveKind::erf) return version == "V1.0" || version == "V1.1";
  return version == (kind == ArchiveKind::rim ? "V1.0" : "V1  ");
}

}  // namespace

std::optional<ArchiveKind> detect_archive(ByteSpan start) {
  if (start.size() < archive_signature_bytes) return {};
  const std::string_view text(reinterpret_cast<const char*>(start.data()), archive_signature_bytes);
  const auto* match = std::ranges::find(signatures, text.substr(0, 4), &Signature::tag);
  if (match == signatures.end() || !is_version(text.substr(4))) return {};
  // Indented text has four blanks too.
  if (match->tag == "    " && !is_read(match->kind, text.substr(4))) return {};
  return match->kind;
}

bool is_archive_extension(std::string_view extension) {
  constexpr std::array<std::string_view, 9> extensions{"erf", "mod", "hak", "sav", "nwm", "rim", "key", "bif", "bzf"};
  return std::ranges::count(extensions, extension) > 0;
}

ArchiveKind readable_kind(const ByteSource& file, std::string_view name) {
  const Bytes start = file.read(0, archive_signature_bytes);
  const std::optional<ArchiveKind> kind = detect_archive(start.span());
  if (!kind) throw Error(archive_finding("not-an-archive", "it does not start with an archive's signature", 0));
  if (*kind == ArchiveKind::bif && (lower_extension(name) == "bzf" || start.text().starts_with("BZF"))) {
    throw Error(archive_finding("unsupported-archive", "it is a BZF, the compressed BIF of mobile KOTOR", 0));
  }
  const std::string_view version = start.text().substr(4);
  if (!is_read(*kind, version)) {
    const char* what = version.starts_with("E1") ? "NWN:EE's compressed E1 variant" : "a version that is not supported";
    throw Error(archive_finding("unsupported-archive", fmt::format("it is {}, {}", trimmed(start.text()), what), 4));
  }
  if (file.size() > limits::archive_read_bytes) {
    throw Error(common_finding("over-limit", fmt::format("the archive has {} bytes, and the limit is {} GiB",
                                                         file.size(), limits::archive_read_bytes >> 30)));
  }
  return *kind;
}

void require_member_count(std::uint64_t count, std::optional<std::uint64_t> offset) {
  if (count <= limits::archive_members) return;
  throw Error(common_finding(
      "over-limit", fmt::format("the archive has {} members, and the limit is {}", count, limits::archive_members),
      offset));
}

Finding truncation(std::string_view what, std::uint64_t offset, std::uint64_t size_bytes, const ByteSource& file) {
  return truncation(what, offset, size_bytes, file.size() - std::min(offset, file.size()));
}

ByteReader read_part(const ByteSource& file, std::uint64_t offset, std::uint64_t size_bytes, std::string_view what) {
  if (size_bytes > 0 && offset + size_bytes > file.size()) throw Error(truncation(what, offset, size_bytes, file));
  return {file.read(offset, size_bytes), what, offset};
}

std::uint64_t read_member_count(ByteReader& header) {
  const std::uint64_t offset = header.offset();
  const std::uint64_t count = header.u32();
  require_member_count(count, offset);
  return count;
}

std::string read_name(ByteReader& table, std::size_t field_bytes) {
  const std::string_view field = table.text(field_bytes);
  return std::string(field.substr(0, field.find('\0')));
}

}  // namespace retrotex
