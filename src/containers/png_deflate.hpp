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

/// How far back a repeat is looked for. In noise, a distant one is chance and costs more than its bytes would.
enum class Repeats : std::uint8_t { distant, adjacent };

/// The bytes may differ between processors.
DeflatedBand deflate_band(ByteSpan rows, Repeats repeats, bool is_last);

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
