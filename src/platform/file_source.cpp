#include "platform/file_source.hpp"

#include <fmt/format.h>

#include <vector>

#include "core/findings/batch.hpp"
#include "core/findings/common.hpp"
#include "core/limits.hpp"
#include "platform/failures.hpp"

namespace retrotex {
namespace {

constexpr std::size_t piece_bytes = 1 << 20;

}  // namespace

OpenFile::OpenFile(const std::string& path) : path_(path), file_(os::File::open(path)), status_(file_.status()) {
  if (status_.type == os::FileType::folder) throw read_failure(path, "it is a folder");
  if (status_.type != os::FileType::file) {
    throw Error(batch_finding("not-a-file", fmt::format("{} is a pipe or a device, not a regular file", path)));
  }
}

Bytes OpenFile::read_inside(std::uint64_t offset, std::size_t size_bytes) const {
  Buffer buffer(size_bytes);
  if (file_.read_at(offset, buffer.span()) < size_bytes) {
    throw Error(batch_finding("input-changed", fmt::format("{} had {} bytes, and shrank while it was being read", path_,
                                                           status_.size_bytes)));
  }
  return std::move(buffer).finish();
}

ClosedFile::ClosedFile(const std::string& path)
    : file_(std::make_shared<Identity>(Identity{path, OpenFile(path).status()})),
      size_bytes_(file_->status.size_bytes) {}

ClosedFile::ClosedFile(const ClosedFile& whole, std::uint64_t offset, std::uint64_t size_bytes)
    : file_(whole.file_), offset_(whole.offset_ + offset), size_bytes_(size_bytes) {}

std::shared_ptr<const ByteSource> ClosedFile::open() const {
  auto file = std::make_shared<OpenFile>(file_->path);
  if (!file->status().is_same_file(file_->status)) {
    throw Error(batch_finding("input-changed", fmt::format("{} changed while it was being read", file_->path)));
  }
  return std::make_shared<SliceSource>(std::move(file), offset_, size_bytes_);
}

Bytes ClosedFile::read_inside(std::uint64_t offset, std::size_t size_bytes) const {
  return open()->read(offset, size_bytes);
}

Bytes read_standard_input() {
  std::vector<std::uint8_t> bytes;
  const Buffer piece(piece_bytes);
  while (const std::size_t count = os::read_standard_input(piece.span())) {
    if (bytes.size() + count > limits::archive_read_bytes) {
      throw Error(common_finding("over-limit", "standard input is longer than the limit of 4 GiB"));
    }
    bytes.insert(bytes.end(), piece.data(), piece.data() + count);
  }
  return Bytes(std::move(bytes));
}

void read_in_pieces(const ByteSource& source, const std::function<void(ByteSpan)>& take) {
  for (std::uint64_t offset = 0; offset < source.size(); offset += piece_bytes) {
    take(source.read(offset, piece_bytes).span());
  }
}

bool same_bytes(const ByteSource& left, const ByteSource& right) {
  if (left.size() != right.size()) return false;
  for (std::uint64_t offset = 0; offset < left.size(); offset += piece_bytes) {
    if (left.read(offset, piece_bytes) != right.read(offset, piece_bytes)) return false;
  }
  return true;
}

}  // namespace retrotex
