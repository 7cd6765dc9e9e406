#include <libdeflate.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <new>

#include "containers/png_filter.hpp"
#include "containers/png_parts.hpp"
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

Bytes compress(const TextureData& texture, PngFilter filter, int level) {
  static Compressors compressors;
  const Bytes rows = filter_png_rows(texture.surface(0, 0).span(), texture.info.size, filter);
  Buffer stream(libdeflate_zlib_compress_bound(nullptr, rows.size()));
  const std::size_t size_bytes = compressors.deflate(level, rows.span(), stream.span());
  return std::move(stream).finish(size_bytes);
}

Bytes compress(const TextureData& texture, const WriteOptions& options) {
  if (options.quality == Quality::best) {
    const Bytes plain = compress(texture, PngFilter::none, 6);
    const Bytes predicted = compress(texture, PngFilter::paeth, 6);
    return predicted.size() < plain.size() ? predicted : plain;
  }
  const bool repeats = options.origin == TexelOrigin::few_colours || texture.encoding.format == PixelFormat::p8;
  return compress(texture, repeats ? PngFilter::none : PngFilter::paeth, 1);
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

struct Chunk {
  std::string_view type;
  Bytes data;
};

}  // namespace

Bytes write_png(const TextureData& texture, const WriteOptions& options) {
  std::vector<Chunk> chunks{{"IHDR", header_data(texture)}};
  if (texture.encoding.format == PixelFormat::p8) chunks.push_back({"PLTE", palette_data(*texture.encoding.table)});
  chunks.push_back({"IDAT", compress(texture, options)});
  chunks.push_back({"IEND", {}});

  std::size_t size_bytes = png_signature.size();
  for (const Chunk& chunk : chunks) size_bytes += png_chunk_head_bytes + chunk.data.size() + png_checksum_bytes;
  ByteWriter writer(size_bytes);
  writer.text(png_signature);
  for (const Chunk& chunk : chunks) {
    writer.bytes(big_endian_bytes(static_cast<std::uint32_t>(chunk.data.size())));
    const MutableByteSpan checked = writer.claim(chunk.type.size() + chunk.data.size());
    std::copy_n(chunk.data.data(), chunk.data.size(), std::copy(chunk.type.begin(), chunk.type.end(), checked.data()));
    writer.bytes(big_endian_bytes(libdeflate_crc32(0, checked.data(), checked.size())));
  }
  return std::move(writer).finish();
}

}  // namespace retrotex
