#pragma once

#include <cstdint>

#include "core/byte_writer.hpp"

// The zlib stream of a PNG, made quickly in bands or thoroughly as a whole.

namespace retrotex {

/// A part of a stream that refers to no other, so that any thread can make it.
struct DeflatedBand {
  Bytes stream;
  std::uint32_t adler = 0;  ///< Of the rows.
  std::size_t rows_bytes = 0;
};

/// Room for the worst case of a stream in so many bands.
std::size_t most_deflated_bytes(std::size_t rows_bytes, std::size_t bands);

/// The bytes may differ between processors.
DeflatedBand deflate_band(ByteSpan rows, bool is_last);

/// Joins bands, in their order, into one stream.
class BandedStream {
 public:
  explicit BandedStream(ByteWriter& writer);
  void append(const DeflatedBand& band);
  void finish();

 private:
  ByteWriter& writer_;
  std::uint32_t adler_ = 1;
};

void deflate_thoroughly(ByteSpan rows, ByteWriter& writer);

}  // namespace retrotex
