#pragma once

#include <string>
#include <vector>

#include "archives/archive.hpp"

// Archives laid out by hand, sharing no code with the readers or the writer.

namespace retrotex::testing {

struct Packed {
  std::string name;
  std::uint32_t type = 0;
  std::string content;

  bool operator==(const Packed&) const = default;
};

using Contents = std::vector<Packed>;

inline std::string little(std::uint64_t value, int size_bytes = 4) {
  std::string bytes;
  for (int index = 0; index < size_bytes; ++index) bytes += static_cast<char>(value >> (8 * index));
  return bytes;
}

inline std::string padded(std::string text, std::size_t size_bytes) {
  text.resize(size_bytes);
  return text;
}

inline std::string with_u32(std::string file, std::size_t offset, std::uint32_t value) {
  return file.replace(offset, 4, little(value));
}

struct ErfShape {
  std::string signature = "ERF V1.0";
  std::string description;
  std::string spare = std::string(128, '\0');
  std::size_t gap_bytes = 0;  // Between the two tables.
};

inline std::string erf_bytes(const Contents& contents, const ErfShape& shape = {}) {
  const std::size_t name_bytes = shape.signature.ends_with("1.1") ? 32 : 16;
  const bool described = !shape.description.empty();
  const std::string description = described ? little(0) + little(shape.description.size()) + shape.description : "";
  const std::size_t keys_at = 160 + description.size();
  const std::size_t places_at = keys_at + contents.size() * (name_bytes + 8) + shape.gap_bytes;
  std::string keys, places, data;
  for (const Packed& member : contents) {
    keys += padded(member.name, name_bytes) + little(places.size() / 8) + little(member.type);
    places += little(places_at + contents.size() * 8 + data.size()) + little(member.content.size());
    data += member.content;
  }
  return shape.signature + little(described) + little(description.size()) + little(contents.size()) + little(160) +
         little(keys_at) + little(places_at) + shape.spare + description + keys + padded("", shape.gap_bytes) + places +
         data;
}

inline std::string rim_bytes(const Contents& contents) {
  std::string table, data;
  for (const Packed& member : contents) {
    table += padded(member.name, 16) + little(member.type) + little(0) +
             little(120 + contents.size() * 32 + data.size()) + little(member.content.size());
    data += member.content;
  }
  return padded("RIM V1.0" + little(0) + little(contents.size()) + little(120), 120) + table + data;
}

inline std::string bif_bytes(const Contents& contents) {
  std::string table, data;
  for (const Packed& member : contents) {
    table += little(0) + little(20 + contents.size() * 16 + data.size()) + little(member.content.size()) +
             little(member.type);
    data += member.content;
  }
  return "BIFFV1  " + little(contents.size()) + little(0) + little(20) + table + data;
}

struct NamedBif {
  std::string path;
  Contents contents;
};

inline std::string key_bytes(const std::vector<NamedBif>& bifs) {
  std::string records, paths, entries;
  for (const NamedBif& bif : bifs) {
    std::uint64_t id = records.size() / 12 << 20;
    for (const Packed& member : bif.contents)
      entries += padded(member.name, 16) + little(member.type, 2) + little(id++);
    records += little(0) + little(64 + bifs.size() * 12 + paths.size()) + little(bif.path.size());
    paths += bif.path;
  }
  const std::size_t entries_at = 64 + records.size() + paths.size();
  return padded("KEY V1  " + little(bifs.size()) + little(entries.size() / 22) + little(64) + little(entries_at), 64) +
         records + paths + entries;
}

inline std::shared_ptr<const ByteSource> source_of(std::string_view bytes) {
  return std::make_shared<MemorySource>(Bytes::copy_of(bytes));
}

inline Contents contents_of(const Archive& archive) {
  Contents contents;
  for (const Member& member : archive.members) {
    contents.push_back({member.resource.name, member.resource.type, std::string(member.open()->read_all().text())});
  }
  return contents;
}

/// Any number of bytes, of which the first are given and the rest are zeros. It notes how it is read.
class HugeSource final : public ByteSource {
 public:
  HugeSource(std::string start, std::uint64_t size_bytes) : start_(std::move(start)), size_bytes_(size_bytes) {}
  std::uint64_t size() const override { return size_bytes_; }

  mutable std::uint64_t bytes_read = 0;

 private:
  Bytes read_inside(std::uint64_t offset, std::size_t size_bytes) const override {
    bytes_read += size_bytes;
    return Bytes::copy_of(padded(offset < start_.size() ? start_.substr(offset) : "", size_bytes));
  }

  std::string start_;
  std::uint64_t size_bytes_;
};

}  // namespace retrotex::testing
