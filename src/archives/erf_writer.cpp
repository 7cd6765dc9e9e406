#include "archives/erf_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "archives/tables.hpp"
#include "core/byte_writer.hpp"
#include "core/findings/archive.hpp"
#include "core/findings/common.hpp"
#include "core/limits.hpp"

namespace retrotex {
namespace {

constexpr std::uint64_t piece_bytes = 1 << 20;

struct Offsets {
  std::uint64_t keys, places, content;
};

Offsets offsets_of(const ErfHeader& header, std::uint64_t member_count) {
  const std::uint64_t keys = erf_header_bytes + header.descriptions.size();
  const std::uint64_t places = keys + member_count * (header.name_bytes() + erf_key_bytes_after_name);
  return {keys, places, places + member_count * erf_place_bytes};
}

Bytes header_and_tables(const ErfHeader& header, std::span<const Member* const> members) {
  const Offsets offsets = offsets_of(header, members.size());
  ByteWriter out(offsets.content);
  out.text(header.signature);
  out.u32(header.description_count);
  out.u32(header.descriptions.size());
  out.u32(members.size());
  out.u32(erf_header_bytes);
  out.u32(offsets.keys);
  out.u32(offsets.places);
  out.bytes(header.spare.span());
  out.bytes(header.descriptions.span());

  std::uint32_t id = 0;
  for (const Member* member : members) {
    out.text(member->resource.name);
    out.zeros(header.name_bytes() - member->resource.name.size());
    out.u32(id++);
    out.u16(member->resource.type);
    out.u16(0);
  }
  std::uint64_t offset = offsets.content;
  for (const Member* member : members) {
    out.u32(offset);
    out.u32(member->size_bytes);
    offset += member->size_bytes;
  }
  return std::move(out).finish();
}

}  // namespace

std::optional<ErfHeader> new_erf_header(std::string_view extension) {
  if (extension != "erf" && extension != "mod" && extension != "hak") return {};
  constexpr std::size_t date_bytes = 8;
  constexpr std::uint32_t no_string = 0xFFFFFFFF;
  ByteWriter spare(erf_spare_bytes);
  spare.zeros(date_bytes);
  spare.u32(no_string);
  spare.zeros(erf_spare_bytes - spare.offset());
  const char* signature = extension == "mod" ? "MOD V1.0" : extension == "hak" ? "HAK V1.0" : "ERF V1.0";
  return ErfHeader{.signature = signature, .spare = std::move(spare).finish()};
}

void require_storable(const ErfHeader& header, const Resource& resource) {
  if (resource.name.size() > header.name_bytes()) {
    throw Error(archive_finding("unstorable-member",
                                fmt::format("the name {} has {} bytes, and the archive holds at most {}",
                                            safe_name(resource.name), resource.name.size(), header.name_bytes())));
  }
  if (resource.type > std::numeric_limits<std::uint16_t>::max()) {
    throw Error(archive_finding("unstorable-member",
                                fmt::format("the type of {} does not fit 16 bits", file_name_of(resource))));
  }
}

std::uint64_t checked_erf_bytes(const ErfHeader& header, std::uint64_t member_count, std::uint64_t content_bytes) {
  require_member_count(member_count);
  const std::uint64_t size_bytes = offsets_of(header, member_count).content + content_bytes;
  if (size_bytes > limits::archive_write_bytes) {
    throw Error(common_finding("over-limit", fmt::format("the archive would have {} bytes, and the limit is {} GiB",
                                                         size_bytes, limits::archive_write_bytes >> 30)));
  }
  return size_bytes;
}

void write_erf(const ErfHeader& header, std::span<const Member* const> members, const ByteSink& sink) {
  std::uint64_t content_bytes = 0;
  for (const Member* member : members) {
    require_storable(header, member->resource);
    content_bytes += member->open()->size();
  }
  checked_erf_bytes(header, members.size(), content_bytes);

  sink(header_and_tables(header, members).span());
  for (const Member* member : members) {
    const std::shared_ptr<const ByteSource> content = member->open();
    for (std::uint64_t at = 0; at < content->size(); at += piece_bytes) sink(content->read(at, piece_bytes).span());
  }
}

}  // namespace retrotex
