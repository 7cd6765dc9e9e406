#include "core/byte_source.hpp"

#include <algorithm>

namespace retrotex {
namespace {

std::uint64_t part_inside(const ByteSource& source, std::uint64_t offset, std::uint64_t size_bytes) {
  return offset < source.size() ? std::min(size_bytes, source.size() - offset) : 0;
}

}  // namespace

Bytes ByteSource::read(std::uint64_t offset, std::uint64_t size_bytes) const {
  const std::uint64_t inside = part_inside(*this, offset, size_bytes);
  return inside == 0 ? Bytes() : read_inside(offset, inside);
}

Bytes MemorySource::read_inside(std::uint64_t offset, std::size_t size_bytes) const {
  return bytes_.slice(offset, size_bytes);
}

SliceSource::SliceSource(std::shared_ptr<const ByteSource> whole, std::uint64_t offset, std::uint64_t size_bytes)
    : whole_(std::move(whole)), offset_(offset), size_bytes_(part_inside(*whole_, offset, size_bytes)) {}

Bytes SliceSource::read_inside(std::uint64_t offset, std::size_t size_bytes) const {
  return whole_->read(offset_ + offset, size_bytes);
}

}  // namespace retrotex
