#include "archives/archive.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "archives/tables.hpp"
#include "core/findings/archive.hpp"
#include "core/text.hpp"

namespace retrotex {
namespace {

using File = std::shared_ptr<const ByteSource>;

Archive read_erf(const File& file) {
  Archive archive{ArchiveKind::erf};
  ErfHeader& kept = archive.erf_header.emplace();
  ByteReader header = read_part(*file, 0, erf_header_bytes, "the ERF header");
  kept.signature = header.text(archive_signature_bytes);
  kept.description_count = header.u32();
  const std::uint64_t description_bytes = header.u32();
  const std::uint64_t count = read_member_count(header);
  const std::uint64_t description_offset = header.u32();
  const std::uint64_t keys_offset = header.u32();
  const std::uint64_t places_offset = header.u32();
  kept.spare = Bytes::copy_of(header.take(erf_spare_bytes));

  const std::size_t key_bytes = kept.name_bytes() + erf_key_bytes_after_name;
  ByteReader keys = read_part(*file, keys_offset, count * key_bytes, "the table of names");
  ByteReader places = read_part(*file, places_offset, count * erf_place_bytes, "the table of members");
  archive.members.resize(count);
  for (Member& member : archive.members) {
    member.resource.name = read_name(keys, kept.name_bytes());
    keys.skip(4);  // The id. The tables pair by position.
    member.resource.type = keys.u16();
    keys.skip(2);
    member.file = file;
    member.offset = places.u32();
    member.size_bytes = places.u32();
  }

  if (description_bytes == 0 || description_offset + description_bytes <= file->size()) {
    kept.descriptions = file->read(description_offset, description_bytes);
  } else {
    kept.description_count = 0;
    archive.findings.push_back(archive_finding(
        "bad-description", truncation("the description", description_offset, description_bytes, *file).message, 12));
  }
  return archive;
}

Archive read_rim(const File& file) {
  constexpr std::uint32_t header_bytes = 120;
  constexpr std::uint32_t entry_bytes = 32;
  ByteReader header = read_part(*file, 0, header_bytes, "the RIM header");
  header.skip(archive_signature_bytes + 4);
  const std::uint64_t count = read_member_count(header);
  const std::uint32_t table_offset = header.u32();

  ByteReader table =
      read_part(*file, table_offset == 0 ? header_bytes : table_offset, count * entry_bytes, "the table of members");
  Archive archive{ArchiveKind::rim, std::vector<Member>(count)};
  for (Member& member : archive.members) {
    member.resource.name = read_name(table, short_name_bytes);
    member.resource.type = table.u32();
    table.skip(4);
    member.file = file;
    member.offset = table.u32();
    member.size_bytes = table.u32();
  }
  return archive;
}

Archive read_tables(const File& file, std::string_view name, const BifOpener& open_bif) {
  const ArchiveKind kind = readable_kind(*file, name);
  if (kind == ArchiveKind::erf) return read_erf(file);
  if (kind == ArchiveKind::rim) return read_rim(file);
  if (kind == ArchiveKind::key) return read_key(*file, open_bif);
  throw Error(archive_finding("bif-needs-key", "a BIF holds no names, so it cannot be read without its KEY"));
}

void name_members(Archive& archive) {
  FileNamer namer;
  std::size_t copies = 0;
  const Member* first_copy = nullptr;
  for (Member& member : archive.members) {
    member.file_name = namer(member.resource);
    if (member.file_name != file_name_of(member.resource) && copies++ == 0) first_copy = &member;
  }
  if (first_copy == nullptr) return;
  archive.findings.push_back(archive_finding(
      "duplicate-member",
      fmt::format("{} is in the archive again, and that copy is listed as {}{}", file_name_of(first_copy->resource),
                  first_copy->file_name, copies > 1 ? fmt::format(" ({} repeats in all)", copies) : "")));
}

void report_nameless_members(Archive& archive) {
  const auto is_nameless = [](const Member& member) { return trimmed(member.resource.name).empty(); };
  const auto first = std::ranges::find_if(archive.members, is_nameless);
  if (first == archive.members.end()) return;
  const auto count = std::ranges::count_if(archive.members, is_nameless);
  archive.findings.push_back(archive_finding(
      "nameless-member", fmt::format("a member has no name, and is listed as {}{}", first->file_name,
                                     count > 1 ? fmt::format(" ({} such members in all)", count) : "")));
}

}  // namespace

std::shared_ptr<const ByteSource> Member::open() const {
  if (size_bytes > 0 && offset + size_bytes > file->size()) {
    const std::string what = "the member " + file_name_of(resource);
    throw Error(archive_finding("bad-member", truncation(what, offset, size_bytes, *file).message, offset));
  }
  return std::make_shared<SliceSource>(file, offset, size_bytes);
}

std::vector<const Member*> pointers_to(const std::vector<Member>& members) {
  std::vector<const Member*> pointers;
  pointers.reserve(members.size());
  for (const Member& member : members) pointers.push_back(&member);
  return pointers;
}

Archive read_archive(const File& file, std::string_view name, const BifOpener& open_bif) {
  Archive archive = read_tables(file, name, open_bif);
  name_members(archive);
  report_nameless_members(archive);
  return archive;
}

}  // namespace retrotex
