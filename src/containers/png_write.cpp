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

Bytes filtered_rows(const TextureData& texture, PngFilter filter, const Executor& executor) {
  const StoredPicture picture = StoredPicture::of(texture, 0, 0);
  const Size size = picture.size;
  const std::size_t row_bytes = surface_bytes(texture.encoding, {size.width, 1});
  Buffer filtered((1 + row_bytes) * size.height);
  for_each_band(executor, size, 4 * cached_band_texels, [&](std::uint32_t first_row, std::uint32_t rows) {
    const std::uint32_t rows_above = filter == PngFilter::paeth && first_row > 0 ? 1 : 0;
    const Bytes band =
        picture.encode_rows(texture.encoding, RowOrder::top_first, first_row - rows_above, rows_above + rows);
    filter_png_rows(band.span().subspan(rows_above * row_bytes), band.span().first(rows_above * row_bytes),
                    {size.width, rows}, filter, filtered.span().subspan(first_row * (1 + row_bytes)));
  });
  return std::move(filtered).finish();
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
  static Compressors compressors;
  constexpr std::size_t most_other_bytes = 1024;  // All but the stream, with a palette of 768.
  const Bytes rows = filtered_rows(texture, filter, executor);
  ByteWriter writer(most_other_bytes + libdeflate_zlib_compress_bound(nullptr, rows.size()));
  writer.text(png_signature);
  copy_chunk(writer, "IHDR", header_data(texture));
  if (texture.encoding.format == PixelFormat::p8) copy_chunk(writer, "PLTE", palette_data(*texture.encoding.table));
  write_chunk(writer, "IDAT", [&](MutableByteSpan room) { return compressors.deflate(level, rows.span(), room); });
  copy_chunk(writer, "IEND", {});
  return std::move(writer).finish();
}

}  // namespace

Bytes write_png(const TextureData& texture, const WriteOptions& options) {
  if (options.quality == Quality::best) {
    const Bytes plain = write_filtered(texture, PngFilter::none, 6, *options.executor);
    const Bytes predicted = write_filtered(texture, PngFilter::paeth, 6, *options.executor);
    return predicted.size() < plain.size() ? predicted : plain;
  }
  const bool repeats = options.origin == TexelOrigin::few_colours || texture.encoding.format == PixelFormat::p8;
  return write_filtered(texture, repeats ? PngFilter::none : PngFilter::paeth, 1, *options.executor);
}

}  // namespace retrotex
