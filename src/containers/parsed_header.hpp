#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "containers/container.hpp"
#include "core/byte_writer.hpp"
#include "core/finding_area.hpp"

// What the game containers share. Each stores layer after layer, and each layer's levels from the largest.

namespace retrotex {

/// What a file's header says, and where its surfaces lie.
struct ParsedHeader {
  TextureInfo info;
  Encoding encoding;
  std::uint64_t data_offset = 0;
  /// The levels that each layer has room for. Fewer are read where the file is short.
  std::uint32_t stored_levels = 1;

  /// Where the texels would end if each layer had this many levels.
  std::uint64_t end_of(std::uint32_t levels) const {
    return data_offset + info.layers * chain_bytes(encoding, info.size, levels);
  }
  std::uint64_t end() const { return end_of(stored_levels); }

  void set_encoding(Encoding found);
  /// Takes the header's count of levels, in which 0 means 1. `offset` is where the header holds it.
  void set_level_count(std::uint32_t count, std::uint64_t offset);
  void report(Finding finding) { info.findings.push_back(std::move(finding)); }
  bool has(FindingCode code) const { return has_finding(info.findings, code); }
  /// Adds a line to info.header.
  void show(std::string name, std::string value) { info.header.push_back({std::move(name), std::move(value)}); }

  /// The finished description.
  TextureInfo described() &&;
};

/// The most levels that a header may count and still be believed about the room that they take.
inline constexpr std::uint32_t most_stored_levels = 31;

/// Sets info.levels to the levels that every layer has whole before `texels_end`, and reports those that are missing.
/// An incomplete level 0 is refused, unless it can be salvaged.
void fit_levels(ParsedHeader& parsed, std::uint64_t texels_end, const ReadOptions& options);

void report_trailing_bytes(ParsedHeader& parsed, std::uint64_t file_bytes);

/// `reserved` starts at `offset` in the file.
void report_reserved_bytes(ParsedHeader& parsed, ByteSpan reserved, std::uint64_t offset);

/// The surfaces are views of `file`, but for those that it ends in or before: these are filled up with zeros.
TextureData cut_surfaces(ParsedHeader parsed, const Bytes& file);

std::size_t total_surface_bytes(const TextureData& texture);

void write_surfaces(const TextureData& texture, const WriteOptions& options, ByteWriter& writer);

/// Writes the bytes that the model file has at the writer's offset, or zeros if there is none.
void write_reserved_bytes(const WriteOptions& options, std::size_t size_bytes, ByteWriter& writer);

/// Bytes of a file, made fit for a message: any but printable ASCII becomes a question mark.
std::string as_plain_ascii(std::string_view bytes);

}  // namespace retrotex
