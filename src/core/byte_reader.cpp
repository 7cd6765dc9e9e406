#include "core/byte_reader.hpp"

#include <fmt/format.h>

#include "core/findings/common.hpp"

namespace retrotex {

Finding truncation(std::string_view what, std::uint64_t offset, std::uint64_t size_bytes, std::uint64_t remaining) {
  return common_finding(
      "truncated", fmt::format("{} needs {} bytes at offset {} but {} remain", what, size_bytes, offset, remaining),
      offset);
}

void ByteReader::require(std::uint64_t size_bytes) const {
  if (size_bytes > remaining()) throw Error(truncation(what_, offset(), size_bytes, remaining()));
}

ByteSpan ByteReader::take(std::size_t size_bytes) {
  require(size_bytes);
  position_ += size_bytes;
  return bytes_.span().subspan(position_ - size_bytes, size_bytes);
}

std::string_view ByteReader::text(std::size_t size_bytes) {
  return {reinterpret_cast<const char*>(take(size_bytes).data()), size_bytes};
}

std::uint32_t ByteReader::little_endian(std::size_t size_bytes) {
  const ByteSpan bytes = take(size_bytes);
  std::uint32_t value = 0;
  for (std::size_t index = 0; index < size_bytes; ++index) value |= std::uint32_t{bytes[index]} << (8 * index);
  return value;
}

}  // namespace retrotex
