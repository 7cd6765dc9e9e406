#include "core/byte_writer.hpp"

#include <algorithm>
#include <stdexcept>

namespace retrotex {

MutableByteSpan ByteWriter::claim(std::size_t size_bytes) {
  if (size_bytes > buffer_.size() - position_)
    throw std::length_error("a writer ran out of the room that it was given");
  position_ += size_bytes;
  return buffer_.span().subspan(position_ - size_bytes, size_bytes);
}

void ByteWriter::bytes(ByteSpan bytes) {
  std::copy(bytes.begin(), bytes.end(), claim(bytes.size()).begin());
}

void ByteWriter::text(std::string_view text) {
  std::copy(text.begin(), text.end(), claim(text.size()).begin());
}

void ByteWriter::zeros(std::size_t size_bytes) {
  std::fill_n(claim(size_bytes).begin(), size_bytes, std::uint8_t{0});
}

void ByteWriter::little_endian(std::uint32_t value, std::size_t size_bytes) {
  for (std::uint8_t& byte : claim(size_bytes)) {
    byte = static_cast<std::uint8_t>(value);
    value >>= 8;
  }
}

}  // namespace retrotex
