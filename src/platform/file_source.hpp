#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/byte_source.hpp"
#include "platform/os.hpp"

// Files are read rather than mapped: a mapped file that shrinks kills the process.

namespace retrotex {

/// A regular file, open for as long as this lives.
class OpenFile final : public ByteSource {
 public:
  /// Throws Error.
  explicit OpenFile(const std::string& path);
  std::uint64_t size() const override { return status_.size_bytes; }
  const os::Status& status() const { return status_; }

 private:
  Bytes read_inside(std::uint64_t offset, std::size_t size_bytes) const override;
  std::string path_;
  os::File file_;
  os::Status status_;
};

/// A file, or a range of one, that holds no handle between reads, so there may be any number of them. Reading fails
/// once the file has changed.
class ClosedFile final : public ByteSource {
 public:
  /// Throws Error.
  explicit ClosedFile(const std::string& path);
  ClosedFile(const ClosedFile& whole, std::uint64_t offset, std::uint64_t size_bytes);
  std::uint64_t size() const override { return size_bytes_; }
  /// Of the whole file, as it was when this was made.
  const os::Status& status() const { return file_->status; }
  std::uint64_t offset() const { return offset_; }
  /// The same bytes behind one handle, for several reads. Throws Error.
  std::shared_ptr<const ByteSource> open() const;

 private:
  struct Identity {
    std::string path;
    os::Status status;
  };

  Bytes read_inside(std::uint64_t offset, std::size_t size_bytes) const override;
  std::shared_ptr<const Identity> file_;
  std::uint64_t offset_ = 0;
  std::uint64_t size_bytes_;
};

/// Reads it to its end. Throws Error.
Bytes read_standard_input();

/// Hands over all the bytes in order, in pieces of bounded size.
void read_in_pieces(const ByteSource& source, const std::function<void(ByteSpan)>& take);

bool same_bytes(const ByteSource& left, const ByteSource& right);

}  // namespace retrotex
