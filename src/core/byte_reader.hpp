#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "retrotex/bytes.hpp"
#include "retrotex/finding.hpp"

namespace retrotex {

/// Says that `what` needs more bytes than remain at `offset`.
Finding truncation(std::string_view what, std::uint64_t offset, std::uint64_t size_bytes, std::uint64_t remaining);

/// Reads little-endian fields in order. Reading past the end throws an Error that says what was being read, and where.
class ByteReader {
 public:
  /// `what` names the bytes in errors ("the TPC header") and must outlive the reader. They start at `file_offset`.
  ByteReader(Bytes bytes, std::string_view what, std::uint64_t file_offset = 0)
      : bytes_(std::move(bytes)), what_(what), file_offset_(file_offset) {}

  /// The next byte's offset in the file.
  std::uint64_t offset() const { return file_offset_ + position_; }
  std::size_t remaining() const { return bytes_.size() - position_; }

  /// Throws unless this many bytes remain.
  void require(std::uint64_t size_bytes) const;
  /// The result is valid while the reader or its bytes live.
  ByteSpan take(std::size_t size_bytes);
  std::string_view text(std::size_t size_bytes);
  void skip(std::size_t size_bytes) { take(size_bytes); }

  std::uint8_t u8() { return take(1)[0]; }
  std::uint16_t u16() { return static_cast<std::uint16_t>(little_endian(2)); }
  std::uint32_t u32() { return little_endian(4); }
  float f32() { return std::bit_cast<float>(u32()); }

 private:
  std::uint32_t little_endian(std::size_t size_bytes);

  Bytes bytes_;
  std::string_view what_;
  std::uint64_t file_offset_;
  std::size_t position_ = 0;
};

}  // namespace retrotex
