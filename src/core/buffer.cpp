#include "core/buffer.hpp"

#include <algorithm>
#include <new>

namespace retrotex {
namespace {

constexpr std::size_t vector_bytes = 64;
constexpr std::size_t huge_page_bytes = 2 << 20;
constexpr std::size_t padded_from_bytes = 16 << 10;

// It is aligned by hand: glibc cannot fit an aligned block into the hole that one of the same size left, so a batch's
// heap would only grow.
std::shared_ptr<std::uint8_t> allocate_aligned(std::size_t size_bytes, std::size_t alignment) {
  auto* const block = static_cast<std::uint8_t*>(::operator new(size_bytes + alignment - 1));
  return {block + -reinterpret_cast<std::uintptr_t>(block) % alignment,
          [block](std::uint8_t*) { ::operator delete(block); }};
}

std::shared_ptr<std::uint8_t> allocate_huge(std::size_t size_bytes) {
  std::shared_ptr<std::uint8_t> bytes = allocate_aligned(size_bytes, huge_page_bytes);
  if (const auto advise = on_huge_buffer.load()) advise({bytes.get(), size_bytes});
  return bytes;
}

// A small buffer has no padding, so that a sanitizer sees any read past its end.
std::shared_ptr<std::uint8_t> allocate(std::size_t size_bytes) {
  if (size_bytes < padded_from_bytes) return allocate_aligned(size_bytes, 1);
  return size_bytes < 4 * huge_page_bytes ? allocate_aligned(size_bytes, vector_bytes) : allocate_huge(size_bytes);
}

}  // namespace

Buffer::Buffer(std::size_t size_bytes) : storage_(allocate(size_bytes)), size_bytes_(size_bytes) {}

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
