#pragma once

#include <cstdint>
#include <memory>

#include "retrotex/bytes.hpp"

namespace retrotex {

/// Bytes that are fetched on demand: a file, an archive member or memory. Several threads may read at once.
class ByteSource {
 public:
  virtual ~ByteSource() = default;
  virtual std::uint64_t size() const = 0;
  /// Gives the part of the range that lies inside the source, so it is shorter at the end. Throws Error if it fails.
  Bytes read(std::uint64_t offset, std::uint64_t size_bytes) const;
  Bytes read_all() const { return read(0, size()); }

 private:
  /// The range is not empty and lies inside the source.
  virtual Bytes read_inside(std::uint64_t offset, std::size_t size_bytes) const = 0;
};

class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(Bytes bytes) : bytes_(std::move(bytes)) {}
  std::uint64_t size() const override { return bytes_.size(); }

 private:
  Bytes read_inside(std::uint64_t offset, std::size_t size_bytes) const override;
  Bytes bytes_;
};

/// A range of another source, cut to the part that lies inside it.
class SliceSource final : public ByteSource {
 public:
  SliceSource(std::shared_ptr<const ByteSource> whole, std::uint64_t offset, std::uint64_t size_bytes);
  std::uint64_t size() const override { return size_bytes_; }

 private:
  Bytes read_inside(std::uint64_t offset, std::size_t size_bytes) const override;
  std::shared_ptr<const ByteSource> whole_;
  std::uint64_t offset_;
  std::uint64_t size_bytes_;
};

}  // namespace retrotex
