#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "retrotex/export.hpp"

namespace retrotex {

using ByteSpan = std::span<const std::uint8_t>;

/// A read-only run of bytes that keeps its storage alive. Copies and slices share that storage.
class RETROTEX_API Bytes {
 public:
  Bytes() = default;
  /// Views `bytes`, which `owner` keeps valid. With a null owner, the caller keeps them valid.
  Bytes(std::shared_ptr<const void> owner, ByteSpan bytes) : owner_(std::move(owner)), bytes_(bytes) {}
  explicit Bytes(std::vector<std::uint8_t> bytes);
  static Bytes copy_of(ByteSpan bytes);
  static Bytes copy_of(std::string_view text);

  const std::uint8_t* data() const { return bytes_.data(); }
  std::size_t size() const { return bytes_.size(); }
  bool empty() const { return bytes_.empty(); }
  ByteSpan span() const { return bytes_; }
  std::string_view text() const { return {reinterpret_cast<const char*>(data()), size()}; }

  /// Throws std::out_of_range unless the whole range lies inside.
  Bytes slice(std::size_t offset, std::size_t size_bytes) const;

  /// Compares content.
  bool operator==(const Bytes& other) const;

 private:
  std::shared_ptr<const void> owner_;
  ByteSpan bytes_;
};

}  // namespace retrotex
