#pragma once

#include <memory>
#include <span>

#include "core/buffer.hpp"

struct inflate_state;

namespace retrotex {

/// Reads a zlib stream a little at a time, so that its bytes are used while they are still in the processor's cache.
class Inflater {
 public:
  /// `pieces` must outlast it.
  explicit Inflater(std::span<const ByteSpan> pieces);
  ~Inflater();
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;

  /// False if the stream is corrupt, or ends before `into` is full.
  bool read(MutableByteSpan into);
  /// Whether the stream ends, with the right checksum, in fewer than `spare_bytes` more.
  bool ends_within(std::size_t spare_bytes);

 private:
  bool has_ended() const;

  std::span<const ByteSpan> pieces_;
  std::unique_ptr<inflate_state> state_;
  bool is_corrupt_ = false;
};

}  // namespace retrotex
