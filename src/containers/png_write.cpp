#include <libdeflate.h>

#include <algorithm>

#include "codecs/stored_picture.hpp"
#include "containers/png_deflate.hpp"
#include "containers/png_filter.hpp"
#include "containers/png_parts.hpp"
#include "core/bands.hpp"
#include "core/byte_writer.hpp"
#include "core/loops.hpp"

namespace retrotex {
namespace {

// Each band starts without the history of the one before, which makes a file about 0.2% larger at this size.
constexpr std::size_t deflated_band_texels = 1 << 18;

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

Bytes filtered_rows(const TextureData& texture, PngFilter filter, std::uint32_t first_row, std::uint32_t rows,
                    const Executor& executor) {
  Buffer filtered(line_bytes(texture) * rows);
  const Size size{texture.info.size.width, rows};
  for_each_band(executor, size, 2 * cached_band_texels, [&](std::uint32_t skipped, std::uint32_t count) {
    filter_band(texture, filter, first_row + skipped, count, filtered.span().subspan(skipped * line_bytes(texture)));
  });
  return std::move(filtered).finish();
}

struct Method {
  PngFilter filter;
  Repeats repeats;
};

// Unfiltered rows deflate best where colours repeat, as those of detailed blocks do. Smooth blocks are better
// predicted, and a few strips show which these are, unless the picture is so small that they would be much of it. Other
// pictures get no trial: where a strip misleads, they lose far more.
Method quick_choice_of_method(const TextureData& texture, TexelOrigin origin) {
  constexpr Method plain{PngFilter::none, Repeats::distant}, predicted{PngFilter::paeth, Repeats::adjacent};
  constexpr std::uint32_t strip_rows = 8, least_rows = 128, rows_for_a_strip = 512;
  const std::uint32_t height = texture.info.size.height;
  if (texture.encoding.format == PixelFormat::p8) return plain;
  if (origin == TexelOrigin::continuous) return {PngFilter::paeth, Repeats::distant};
  if (height < least_rows) return plain;

  const std::uint32_t strips = (height + rows_for_a_strip - 1) / rows_for_a_strip;
  const std::size_t strip_bytes = strip_rows * line_bytes(texture);
  const Buffer sample(strips * strip_bytes);
  const auto deflated_bytes = [&](Method method) {
    for (std::uint32_t strip = 0; strip < strips; ++strip) {
      const std::uint32_t middle_row = height * (2 * strip + 1) / (2 * strips) / 4 * 4;
      filter_band(texture, method.filter, middle_row, strip_rows, sample.span().subspan(strip * strip_bytes));
    }
    return deflate_band(sample.span(), method.repeats, true).stream.size();
  };
  const std::size_t plain_bytes = deflated_bytes(plain), predicted_bytes = deflated_bytes(predicted);
  // Flat strips say nothing of the rest.
  if (std::min(plain_bytes, predicted_bytes) < sample.size() / 50) return plain;
  // Unfiltered rows gain most from the rows above them, which a strip lacks.
  return predicted_bytes < plain_bytes - plain_bytes / 32 ? predicted : plain;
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

// `write_data` writes the chunk's data to `writer`.
template <class WriteData>
void write_chunk(ByteWriter& writer, std::string_view type, const WriteData& write_data) {
  const MutableByteSpan head = writer.claim(png_chunk_head_bytes);
  const std::size_t data_offset = writer.offset();
  write_data();
  const std::size_t size_bytes = writer.offset() - data_offset;
  std::ranges::copy(type, std::ranges::copy(big_endian_bytes(size_bytes), head.begin()).out);
  writer.bytes(big_endian_bytes(libdeflate_crc32(0, head.last(type.size()).data(), type.size() + size_bytes)));
}

void copy_chunk(ByteWriter& writer, std::string_view type, const Bytes& data) {
  write_chunk(writer, type, [&] { writer.bytes(data.span()); });
}

template <class WriteStream>
Bytes file_around(const TextureData& texture, const WriteStream& write_stream) {
  constexpr std::size_t most_other_bytes = 1024;  // All but the stream, with a palette of 768.
  const std::uint32_t height = texture.info.size.height;
  ByteWriter writer(most_other_bytes + most_deflated_bytes(line_bytes(texture) * height, (height + 3) / 4));
  writer.text(png_signature);
  copy_chunk(writer, "IHDR", header_data(texture));
  if (texture.encoding.format == PixelFormat::p8) copy_chunk(writer, "PLTE", palette_data(*texture.encoding.table));
  write_chunk(writer, "IDAT", [&] { write_stream(writer); });
  copy_chunk(writer, "IEND", {});
  return std::move(writer).finish();
}

Bytes write_quickly(const TextureData& texture, Method method, const Executor& executor) {
  const Size size = texture.info.size;
  return file_around(texture, [&](ByteWriter& writer) {
    BandedStream stream(writer);
    InOrder<DeflatedBand> bands([&](std::size_t, const DeflatedBand& band) { stream.append(band); });
    for_each_band(executor, size, deflated_band_texels, [&](std::uint32_t first_row, std::uint32_t rows) {
      const Bytes filtered = filtered_rows(texture, method.filter, first_row, rows, Executor::serial());
      bands.put(first_row / band_rows(size, deflated_band_texels),
                deflate_band(filtered.span(), method.repeats, first_row + rows == size.height));
    });
    stream.finish();
  });
}

Bytes write_thoroughly(const TextureData& texture, PngFilter filter, const Executor& executor) {
  const Bytes filtered = filtered_rows(texture, filter, 0, texture.info.size.height, executor);
  return file_around(texture, [&](ByteWriter& writer) { deflate_thoroughly(filtered.span(), writer); });
}

}  // namespace

Bytes write_png(const TextureData& texture, const WriteOptions& options) {
  if (options.quality == Quality::best) {
    const Bytes plain = write_thoroughly(texture, PngFilter::none, *options.executor);
    const Bytes predicted = write_thoroughly(texture, PngFilter::paeth, *options.executor);
    return predicted.size() < plain.size() ? predicted : plain;
  }
  return write_quickly(texture, quick_choice_of_method(texture, options.origin), *options.executor);
}

}  // namespace retrotex
