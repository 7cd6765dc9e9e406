#include "containers/png_deflate.hpp"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <memory>
#include <new>
#include <stdexcept>

#include "containers/png_parts.hpp"

namespace retrotex {
namespace {

// ISA-L's level 1 is 7% quicker, but makes files larger than Pillow's. Its level 3 is slower and no smaller.
constexpr int quick_level = 2;
constexpr std::size_t quick_scratch_bytes = ISAL_DEF_LVL2_DEFAULT;
constexpr int thorough_level = 6;

// An Adler-32 is two sums: one plus all bytes, and the total of that sum's value after each byte. So a second part's
// sums each start from the first part's.
std::uint32_t joined_adler(std::uint32_t first, std::uint32_t second, std::uint64_t second_bytes) {
  constexpr std::uint64_t modulus = 65521;
  const std::uint64_t carried = (first & 0xffff) + modulus - 1;
  const std::uint64_t sum = (carried + (second & 0xffff)) % modulus;
  const std::uint64_t total = ((first >> 16) + (second >> 16) + carried * second_bytes) % modulus;
  return static_cast<std::uint32_t>(total << 16 | sum);
}

}  // namespace

std::size_t most_deflated_bytes(std::size_t rows_bytes, std::size_t bands) {
  constexpr std::size_t band_overhead_bytes = 64;
  return libdeflate_zlib_compress_bound(nullptr, rows_bytes) + bands * band_overhead_bytes;
}

DeflatedBand deflate_band(ByteSpan rows, Repeats repeats, bool is_last) {
  const Buffer scratch(quick_scratch_bytes);
  Buffer stream(most_deflated_bytes(rows.size(), 1));
  const auto state = std::make_unique<isal_zstream>();  // Zeroed, since ISA-L 2.30 leaves hist_bits as it finds it.
  isal_deflate_stateless_init(state.get());
  state->level = quick_level;
  if (repeats == Repeats::adjacent) state->hist_bits = 3;
  state->level_buf = scratch.data();
  state->level_buf_size = quick_scratch_bytes;
  state->flush = FULL_FLUSH;  // Ends the band on a whole byte.
  state->end_of_stream = is_last ? 1 : 0;
  state->next_in = const_cast<std::uint8_t*>(rows.data());
  state->avail_in = static_cast<std::uint32_t>(rows.size());
  state->next_out = stream.data();
  state->avail_out = static_cast<std::uint32_t>(stream.size());
  if (isal_deflate_stateless(state.get()) != COMP_OK) throw std::logic_error("a band outgrew its worst case");
  return {std::move(stream).finish(state->total_out), libdeflate_adler32(1, rows.data(), rows.size()), rows.size()};
}

BandedStream::BandedStream(ByteWriter& writer) : writer_(writer) {
  writer_.text("\x78\x01");  // Deflate, with a window of 32 KiB.
}

void BandedStream::append(const DeflatedBand& band) {
  writer_.bytes(band.stream.span());
  adler_ = joined_adler(adler_, band.adler, band.rows_bytes);
}

void BandedStream::finish() {
  writer_.bytes(big_endian_bytes(adler_));
}

void deflate_thoroughly(ByteSpan rows, ByteWriter& writer) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
      libdeflate_alloc_compressor(thorough_level), libdeflate_free_compressor);
  if (!deflater) throw std::bad_alloc();
  const MutableByteSpan room = writer.room();
  writer.claim(libdeflate_zlib_compress(deflater.get(), rows.data(), rows.size(), room.data(), room.size()));
}

}  // namespace retrotex
