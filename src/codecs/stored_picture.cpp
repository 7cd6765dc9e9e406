#include "codecs/stored_picture.hpp"

#include <algorithm>

#include "core/bands.hpp"

namespace retrotex {
namespace {

bool is_upright_rgba(const Encoding& encoding, RowOrder order) {
  return order == RowOrder::top_first && encoding.decodes_like(Encoding::of(PixelFormat::rgba));
}

}  // namespace

StoredPicture StoredPicture::of(const Image& image) {
  return {Encoding::of(PixelFormat::rgba), image.bytes(), image.size(), RowOrder::top_first};
}

StoredPicture StoredPicture::of(const TextureData& texture, std::uint32_t layer, std::uint32_t level) {
  SurfaceForm form = texture.form_of(layer, level);
  return {std::move(form.encoding), texture.surface(layer, level), texture.level_size(level), form.row_order};
}

Image StoredPicture::decode(const Executor& executor) const {
  if (is_upright_rgba(encoding, row_order)) return {size, surface};
  Image image(size);
  decode_surface(encoding, surface.span(), in_row_order(image.edit(), row_order), executor);
  return image;
}

Image StoredPicture::decode_rows(std::uint32_t first_row, std::uint32_t rows, RowOrder counted) const {
  const std::uint32_t start = counted == row_order ? first_row : size.height - first_row - rows;
  // Only whole blocks can be decoded, so there may be spare rows at both ends.
  const std::uint32_t block_start = start / 4 * 4;
  const std::uint32_t block_end = std::min(size.height, (start + rows + 3) / 4 * 4);
  const Size band_size{size.width, block_end - block_start};
  const Bytes band =
      surface.slice(surface_bytes(encoding, {size.width, block_start}), surface_bytes(encoding, band_size));
  const Image decoded = StoredPicture{encoding, band, band_size, row_order}.decode(Executor::serial());

  const std::size_t spare_above = row_order == RowOrder::top_first ? start - block_start : block_end - start - rows;
  const std::size_t row_bytes = size.width * sizeof(Rgba);
  return {{size.width, rows}, decoded.bytes().slice(spare_above * row_bytes, rows * row_bytes)};
}

Bytes StoredPicture::encode(const Encoding& target, RowOrder order, const EncodeOptions& options,
                            const Executor& executor) const {
  if (is_upright_rgba(target, order)) return decode(executor).bytes();
  Buffer encoded(surface_bytes(target, size));
  encode_into(encoded.span(), target, order, options, executor);
  return std::move(encoded).finish();
}

void StoredPicture::encode_into(MutableByteSpan encoded, const Encoding& target, RowOrder order,
                                const EncodeOptions& options, const Executor& executor) const {
  if (has_form(target, order)) {
    std::copy_n(surface.data(), surface.size(), encoded.data());  // GCC 12 makes a loop over bytes of ranges::copy.
    return;
  }
  // A dither runs on from band to band.
  if (options.dither != Dither::none || is_upright_rgba(encoding, row_order)) {
    return encode_surface(target, in_row_order(decode(executor).view(), order), options, encoded, executor);
  }
  for_each_band(executor, size, cached_band_texels, [&](std::uint32_t first_row, std::uint32_t rows) {
    encode_surface(target, in_row_order(decode_rows(first_row, rows, order).view(), order), options,
                   surface_rows(target, encoded, size.width, first_row, rows), Executor::serial());
  });
}

Bytes StoredPicture::encode_rows(const Encoding& target, RowOrder order, std::uint32_t first_row,
                                 std::uint32_t rows) const {
  if (has_form(target, order)) {
    return surface.slice(surface_bytes(target, {size.width, first_row}), surface_bytes(target, {size.width, rows}));
  }
  return of(decode_rows(first_row, rows, order)).encode(target, order, {}, Executor::serial());
}

}  // namespace retrotex
