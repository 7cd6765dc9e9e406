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

// Faulting a large buffer in by pages of 4 KiB takes longer than most of the work that is done in it.
std::shared_ptr<std::uint8_t> allocate(std::size_t size_bytes) {
  const bool is_large = size_bytes >= 4 * huge_page_bytes;
  const std::align_val_t alignment{is_large ? huge_page_bytes : vector_bytes};
  auto* const bytes = static_cast<std::uint8_t*>(::operator new(size_bytes, alignment));
#ifdef __linux__
  if (is_large) ::madvise(bytes, size_bytes, MADV_HUGEPAGE);
#endif
  return {bytes, [alignment](std::uint8_t* freed) { ::operator delete(freed, alignment); }};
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
