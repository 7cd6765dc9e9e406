#include "retrotex/bytes.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/buffer.hpp"

namespace retrotex {

Bytes::Bytes(std::vector<std::uint8_t> bytes) {
  auto owner = std::make_shared<const std::vector<std::uint8_t>>(std::move(bytes));
  bytes_ = *owner;
  owner_ = std::move(owner);
}

Bytes Bytes::copy_of(ByteSpan bytes) {
  return Buffer::copy_of(bytes).finish();
}

Bytes Bytes::copy_of(std::string_view text) {
  return copy_of(ByteSpan(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

Bytes Bytes::slice(std::size_t offset, std::size_t size_bytes) const {
  if (offset > size() || size_bytes > size() - offset) throw std::out_of_range("a slice reaches past its bytes");
  return {owner_, bytes_.subspan(offset, size_bytes)};
}

bool Bytes::operator==(const Bytes& other) const {
  return size() == other.size() && (data() == other.data() || std::equal(data(), data() + size(), other.data()));
}

}  // namespace retrotex
