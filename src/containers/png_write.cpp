#include <libdeflate.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <new>

#include "codecs/stored_picture.hpp"
#include "containers/png_filter.hpp"
#include "containers/png_parts.hpp"
#include "core/bands.hpp"
#include "core/byte_writer.hpp"

namespace retrotex {
namespace {

constexpr int quick_level = 1, thorough_level = 6;

// Setting a compressor up costs more than a small picture does, so those that are idle wait here, by level.
class Compressors {
 public:
  /// Gives the length of the stream. `stream` has room for the worst case.
  std::size_t deflate(int level, ByteSpan rows, MutableByteSpan stream) {
    Compressor compressor = take(level);
    const std::size_t size_bytes =
        libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), stream.data(), stream.size());
    const std::lock_guard lock(mutex_);
    idle_[level].push_back(std::move(compressor));
    return size_bytes;
  }

 private:
  using Compressor = std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)>;

  Compressor take(int level) {
    const std::lock_guard lock(mutex_);
    std::vector<Compressor>& idle = idle_[level];
    if (idle.empty()) idle.emplace_back(libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    Compressor compressor = std::move(idle.back());
    idle.pop_back();
    if (!compressor) throw std::bad_alloc();
    return compressor;
  }

  std::mutex mutex_;
  std::map<int, std::vector<Compressor>> idle_;
};

Compressors& compressors() {
  static Compressors shared;
  return shared;
}

std::size_t line_bytes(const TextureData& texture) {
  return 1 + surface_bytes(texture.encoding, {texture.info.size.width, 1});
}

void filter_band(const TextureData& texture, PngFilter filter, std::uint32_t first_row, std::uint32_t rows,
                 MutableByteSpan filtered) {
  const std::uint32_t rows_above = filter == PngFilter::paeth && first_row > 0 ? 1 : 0;
  const Bytes band = StoredPicture::of(texture, 0, 0)
                         .encode_rows(texture.encoding, RowOrder::top_first, first_row - rows_above, rows_above + rows);
  const std::size_t above_bytes = rows_above * (line_bytes(texture) - 1);
  filter_png_rows(band.span().subspan(above_bytes), band.span().first(above_bytes), {texture.info.size.width, rows},
                  filter, filtered);
}

Bytes filtered_rows(const TextureData& texture, PngFilter filter, const Executor& executor) {
  Buffer filtered(line_bytes(texture) * texture.info.size.height);
  for_each_band(executor, texture.info.size, 4 * cached_band_texels, [&](std::uint32_t first_row, std::uint32_t rows) {
    filter_band(texture, filter, first_row, rows, filtered.span().subspan(first_row * line_bytes(texture)));
  });
  return std::move(filtered).finish();
}

// Unfiltered rows deflate best where colours repeat, as those of detailed blocks do. Smooth blocks are better
// predicted, and a few strips show which these are, unless the picture is so small that they would be much of it. Other
// pictures get no trial: where a strip misleads, they lose far more.
PngFilter quick_choice_of_filter(const TextureData& texture, TexelOrigin origin) {
  constexpr std::uint32_t strip_rows = 8, least_rows = 128, rows_for_a_strip = 512;
  const std::uint32_t height = texture.info.size.height;
  if (texture.encoding.format == PixelFormat::p8) return PngFilter::none;
  if (origin == TexelOrigin::continuous) return PngFilter::paeth;
  if (height < least_rows) return PngFilter::none;

  const std::uint32_t strips = (height + rows_for_a_strip - 1) / rows_for_a_strip;
  const std::size_t strip_bytes = strip_rows * line_bytes(texture);
  const Buffer sample(strips * strip_bytes), stream(libdeflate_zlib_compress_bound(nullptr, sample.size()));
  const auto deflated_bytes = [&](PngFilter filter) {
    for (std::uint32_t strip = 0; strip < strips; ++strip) {
      const std::uint32_t middle_row = height * (2 * strip + 1) / (2 * strips) / 4 * 4;
      filter_band(texture, filter, middle_row, strip_rows, sample.span().subspan(strip * strip_bytes));
    }
    return compressors().deflate(quick_level, sample.span(), stream.span());
  };
  const std::size_t plain = deflated_bytes(PngFilter::none), predicted = deflated_bytes(PngFilter::paeth);
  // Flat strips say nothing of the rest.
  if (std::min(plain, predicted) < sample.size() / 50) return PngFilter::none;
  return predicted < plain ? PngFilter::paeth : PngFilter::none;
}

Bytes header_data(const TextureData& texture) {
  ByteWriter writer(13);
  writer.bytes(big_endian_bytes(texture.info.size.width));
  writer.bytes(big_endian_bytes(texture.info.size.height));
  writer.u8(8);
  for (const PngColourType& type : png_colour_types) {
    if (type.format == texture.encoding.format) writer.u8(type.code);
  }
  writer.zeros(3);  // The standard compression and filters, and no interlacing.
  return std::move(writer).finish();
}

Bytes palette_data(const ColourTable& table) {
  ByteWriter writer(table.colours.size() * 3);
  for (const Rgba colour : table.colours) writer.bytes(std::array{colour.red, colour.green, colour.blue});
  return std::move(writer).finish();
}

// `fill` gets all the room that is left for the chunk's data, and says how much it used.
template <class Fill>
void write_chunk(ByteWriter& writer, std::string_view type, const Fill& fill) {
  const MutableByteSpan head = writer.claim(png_chunk_head_bytes);
  const std::size_t size_bytes = writer.claim(fill(writer.room())).size();
  std::ranges::copy(type, std::ranges::copy(big_endian_bytes(size_bytes), head.begin()).out);
  writer.bytes(big_endian_bytes(libdeflate_crc32(0, head.last(type.size()).data(), type.size() + size_bytes)));
}

void copy_chunk(ByteWriter& writer, std::string_view type, const Bytes& data) {
  write_chunk(writer, type,
              [&](MutableByteSpan room) { return std::ranges::copy(data.span(), room.begin()).out - room.begin(); });
}

Bytes write_filtered(const TextureData& texture, PngFilter filter, int level, const Executor& executor) {
  constexpr std::size_t most_other_bytes = 1024;  // All but the stream, with a palette of 768.
  const Bytes rows = filtered_rows(texture, filter, executor);
  ByteWriter writer(most_other_bytes + libdeflate_zlib_compress_bound(nullptr, rows.size()));
  writer.text(png_signature);
  copy_chunk(writer, "IHDR", header_data(texture));
  if (texture.encoding.format == PixelFormat::p8) copy_chunk(writer, "PLTE", palette_data(*texture.encoding.table));
  write_chunk(writer, "IDAT", [&](MutableByteSpan room) { return compressors().deflate(level, rows.span(), room); });
  copy_chunk(writer, "IEND", {});
  return std::move(writer).finish();
}

}  // namespace

Bytes write_png(const TextureData& texture, const WriteOptions& options) {
  if (options.quality == Quality::best) {
    const Bytes plain = write_filtered(texture, PngFilter::none, thorough_level, *options.executor);
    const Bytes predicted = write_filtered(texture, PngFilter::paeth, thorough_level, *options.executor);
    return predicted.size() < plain.size() ? predicted : plain;
  }
  return write_filtered(texture, quick_choice_of_filter(texture, options.origin), quick_level, *options.executor);
}

}  // namespace retrotex
