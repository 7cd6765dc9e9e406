#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "retrotex/bytes.hpp"

namespace retrotex {

using MutableByteSpan = std::span<std::uint8_t>;

/// Told of each buffer that is large enough, and aligned, for huge pages. Only os::use_huge_pages() sets it.
inline std::atomic<void (*)(MutableByteSpan)> on_huge_buffer = nullptr;

/// Bytes being filled in. They start uninitialised, and end as shared, read-only Bytes.
class Buffer {
 public:
  explicit Buffer(std::size_t size_bytes);
  static Buffer copy_of(ByteSpan bytes);

  std::uint8_t* data() const { return storage_.get(); }
  std::size_t size() const { return size_bytes_; }
  MutableByteSpan span() const { return {data(), size()}; }
  const std::shared_ptr<std::uint8_t>& storage() const { return storage_; }

  Bytes finish() && { return std::move(*this).finish(size_bytes_); }
  /// Keeps only the first `used_bytes`.
  Bytes finish(std::size_t used_bytes) &&;

 private:
  std::shared_ptr<std::uint8_t> storage_;
  std::size_t size_bytes_;
};

}  // namespace retrotex
