#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "core/buffer.hpp"

namespace retrotex {

/// Writes little-endian fields in order, into room that is allocated once. Overrunning it throws std::length_error.
class ByteWriter {
 public:
  explicit ByteWriter(std::size_t capacity_bytes) : buffer_(capacity_bytes) {}

  std::size_t offset() const { return position_; }

  /// What is not yet written, for content whose length is known only once it is there. Claim it afterwards.
  MutableByteSpan room() const { return buffer_.span().subspan(position_); }
  /// The next bytes, for the caller to fill.
  MutableByteSpan claim(std::size_t size_bytes);
  void bytes(ByteSpan bytes);
  void text(std::string_view text);
  void zeros(std::size_t size_bytes);

  void u8(std::uint8_t value) { little_endian(value, 1); }
  void u16(std::uint16_t value) { little_endian(value, 2); }
  void u32(std::uint32_t value) { little_endian(value, 4); }
  void f32(float value) { u32(std::bit_cast<std::uint32_t>(value)); }

  /// All that was written.
  Bytes finish() && { return std::move(buffer_).finish(position_); }

 private:
  void little_endian(std::uint32_t value, std::size_t size_bytes);

  Buffer buffer_;
  std::size_t position_ = 0;
};

}  // namespace retrotex
