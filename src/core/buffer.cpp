#include "core/buffer.hpp"

#include <algorithm>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace retrotex {
namespace {

constexpr std::size_t vector_bytes = 64;
constexpr std::size_t huge_page_bytes = 2 << 20;
constexpr std::size_t padded_from_bytes = 16 << 10;

std::shared_ptr<std::uint8_t> allocate_exactly(std::size_t size_bytes, std::align_val_t alignment) {
  return {static_cast<std::uint8_t*>(::operator new(size_bytes, alignment)),
          [alignment](std::uint8_t* bytes) { ::operator delete(bytes, alignment); }};
}

// glibc cannot fit an aligned block into the hole that one of the same size left, so a batch's heap would only grow.
std::shared_ptr<std::uint8_t> allocate_padded(std::size_t size_bytes) {
  auto* const block = static_cast<std::uint8_t*>(::operator new(size_bytes + vector_bytes));
  return {block + -reinterpret_cast<std::uintptr_t>(block) % vector_bytes,
          [block](std::uint8_t*) { ::operator delete(block); }};
}

// Faulting a large buffer in by pages of 4 KiB takes longer than most of the work that is done in it.
std::shared_ptr<std::uint8_t> allocate_huge(std::size_t size_bytes) {
  std::shared_ptr<std::uint8_t> bytes = allocate_exactly(size_bytes, std::align_val_t{huge_page_bytes});
#ifdef __linux__
  ::madvise(bytes.get(), size_bytes, MADV_HUGEPAGE);
#endif
  return bytes;
}

// A small buffer has no padding, so that a sanitizer sees any read past its end.
std::shared_ptr<std::uint8_t> allocate(std::size_t size_bytes) {
  if (size_bytes < padded_from_bytes) return allocate_exactly(size_bytes, std::align_val_t{vector_bytes});
  return size_bytes < 4 * huge_page_bytes ? allocate_padded(size_bytes) : allocate_huge(size_bytes);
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
