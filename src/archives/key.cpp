#include <fmt/format.h>

#include <algorithm>

#include "archives/tables.hpp"
#include "core/findings/archive.hpp"
#include "core/findings/common.hpp"

namespace retrotex {
namespace {

constexpr std::size_t key_header_bytes = 64;
constexpr std::size_t bif_record_bytes = 12;
constexpr std::size_t key_entry_bytes = 22;
constexpr std::size_t bif_header_bytes = 20;
constexpr std::size_t bif_entry_bytes = 16;

// An entry's id is the BIF's index above the member's.
constexpr std::uint32_t member_index_bits = 20;
constexpr std::uint32_t most_bifs = 1U << (32 - member_index_bits);

struct Entry {
  std::size_t position = 0;  // In the KEY's table.
  std::uint32_t index = 0;   // In the BIF's.
};

struct Bif {
  std::string path;
  std::vector<Entry> entries;
};

// Forward slashes, with each part made safe as a member's name is. ".." and "C:" then name nothing outside the game.
std::string relative_path(std::string stored) {
  std::ranges::replace(stored, '\\', '/');
  std::string path;
  for (std::size_t start = 0; start < stored.size();) {
    const std::string part = stored.substr(start, stored.find('/', start) - start);
    start += part.size() + 1;
    if (!part.empty() && part != ".") path += (path.empty() ? "" : "/") + safe_name(part);
  }
  return path;
}

std::vector<Bif> read_bif_records(const ByteSource& key, std::uint64_t offset, std::uint32_t count) {
  if (count > most_bifs) {
    throw Error(
        common_finding("over-limit", fmt::format("the KEY has {} BIFs, and the limit is {}", count, most_bifs), 8));
  }
  constexpr std::size_t longest_path_bytes = 1024;
  ByteReader records = read_part(key, offset, count * bif_record_bytes, "the table of BIFs");
  std::vector<Bif> bifs(count);
  for (Bif& bif : bifs) {
    records.skip(4);  // The BIF's size.
    const std::uint32_t path_offset = records.u32();
    const std::size_t path_bytes = std::min<std::size_t>(records.u16(), longest_path_bytes);
    records.skip(2);  // The drives that hold it.
    ByteReader path = read_part(key, path_offset, path_bytes, "a BIF's path");
    bif.path = relative_path(read_name(path, path_bytes));
  }
  return bifs;
}

std::shared_ptr<const ByteSource> open_checked(const std::string& path, const BifOpener& open_bif) {
  std::shared_ptr<const ByteSource> file = open_bif ? open_bif(path) : nullptr;
  if (!file) {
    // Mobile KOTOR's KEY calls its BZFs ".bif". Finding one lets readable_kind() refuse it by name.
    const std::string packed_path = path.substr(0, path.rfind('.')) + ".bzf";
    if (const auto packed = open_bif ? open_bif(packed_path) : nullptr) readable_kind(*packed, packed_path);
    throw Error(archive_finding("missing-bif", "there is no such file"));
  }
  if (readable_kind(*file, path) != ArchiveKind::bif) throw Error(archive_finding("not-an-archive", "it is no BIF"));
  return file;
}

// Says where the members of one BIF lie. Those that its table lacks keep a null file.
void place_members(const Bif& bif, const BifOpener& open_bif, std::vector<Member>& members) {
  const std::shared_ptr<const ByteSource> file = open_checked(bif.path, open_bif);
  ByteReader header = read_part(*file, 0, bif_header_bytes, "the BIF header");
  header.skip(archive_signature_bytes);
  const std::uint64_t count = read_member_count(header);
  header.skip(4);  // Fixed resources, which no game uses.
  const ByteReader table = read_part(*file, header.u32(), count * bif_entry_bytes, "the table of members");
  for (const Entry& entry : bif.entries) {
    if (entry.index >= count) continue;
    ByteReader row = table;
    row.skip(entry.index * bif_entry_bytes + 4);
    Member& member = members[entry.position];
    member.file = file;
    member.offset = row.u32();
    member.size_bytes = row.u32();
  }
}

}  // namespace

Archive read_key(const ByteSource& key, const BifOpener& open_bif) {
  ByteReader header = read_part(key, 0, key_header_bytes, "the KEY header");
  header.skip(archive_signature_bytes);
  const std::uint32_t bif_count = header.u32();
  const std::uint64_t count = read_member_count(header);
  std::vector<Bif> bifs = read_bif_records(key, header.u32(), bif_count);
  ByteReader table = read_part(key, header.u32(), count * key_entry_bytes, "the table of names");

  Archive archive{ArchiveKind::key, std::vector<Member>(count)};
  for (std::size_t position = 0; position < count; ++position) {
    Resource& resource = archive.members[position].resource;
    resource.name = read_name(table, short_name_bytes);
    resource.type = table.u16();
    const std::uint32_t id = table.u32();
    const std::uint32_t bif = id >> member_index_bits;
    if (bif < bif_count) bifs[bif].entries.push_back({position, id & ((1U << member_index_bits) - 1)});
  }

  std::vector<bool> reported(count);
  for (const Bif& bif : bifs) {
    try {
      if (!bif.entries.empty()) place_members(bif, open_bif, archive.members);
    } catch (const Error& error) {
      Finding& fault = archive.findings.emplace_back(error.finding());
      fault.message = fmt::format("{}, which holds {} of the members: {}", bif.path, bif.entries.size(), fault.message);
      fault.offset.reset();
      for (const Entry& entry : bif.entries) reported[entry.position] = true;
    }
  }
  for (std::size_t position = 0; position < count; ++position) {
    if (archive.members[position].file || reported[position]) continue;
    archive.findings.push_back(archive_finding(
        "bad-member", fmt::format("no BIF has the entry for {}", file_name_of(archive.members[position].resource)),
        table.offset() - (count - position) * key_entry_bytes));
  }
  std::erase_if(archive.members, [](const Member& member) { return !member.file; });
  return archive;
}

}  // namespace retrotex
