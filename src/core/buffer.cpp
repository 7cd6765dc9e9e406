#include "core/buffer.hpp"

#include <algorithm>
#include <new>

namespace retrotex {
namespace {

constexpr std::align_val_t vector_alignment{64};

}  // namespace

Buffer::Buffer(std::size_t size_bytes)
    : storage_(static_cast<std::uint8_t*>(::operator new(size_bytes, vector_alignment)),
               [](std::uint8_t* bytes) { ::operator delete(bytes, vector_alignment); }),
      size_bytes_(size_bytes) {}

Buffer Buffer::copy_of(ByteSpan bytes) {
  Buffer buffer(bytes.size());
  std::copy(bytes.begin(), bytes.end(), buffer.data());
  return buffer;
}

Bytes Buffer::finish(std::size_t used_bytes) && {
  const ByteSpan used = span().first(std::min(used_bytes, size_bytes_));
  return {std::move(storage_), used};
}

}  // namespace retrotex
