#include "convert/edits.hpp"

#include <algorithm>
#include <bit>

#include "codecs/patch.hpp"
#include "core/bands.hpp"

// Edits are held as a picture whose texels have a bit set wherever some texel under them changed that bit.

namespace retrotex {
namespace {

std::uint32_t bits_of(Rgba texel) {
  return std::bit_cast<std::uint32_t>(texel);
}

/// How many texels of a side lie under one of the next level's. At odd sizes, neighbours share one.
std::uint32_t footprint(std::uint32_t side) {
  return side == 1 ? 1 : 2 + side % 2;
}

/// Fills `half` from the edits of the rows under it, which are `edit_at(x, y)`.
template <class EditAt>
void halve(Size size, const EditAt edit_at, MutableImageView half) {
  std::vector<std::uint32_t> columns(size.width);
  const std::uint32_t last = footprint(size.width) - 1;
  for (std::uint32_t y = 0; y < half.size.height; ++y) {
    std::fill(columns.begin(), columns.end(), 0);
    for (std::uint32_t row = 2 * y; row < 2 * y + footprint(size.height); ++row) {
      for (std::size_t x = 0; x < columns.size(); ++x) columns[x] |= edit_at(x, row);
    }
    for (std::size_t x = 0; x < half.size.width; ++x) {
      half.row(y)[x] = std::bit_cast<Rgba>(columns[2 * x] | columns[2 * x + last / 2] | columns[2 * x + last]);
    }
  }
}

Image edits_of_level_1(const StoredPicture& before, const StoredPicture& after, const Executor& executor) {
  Image edits(level_size(before.size, 1));
  const MutableImageView half = edits.edit();
  for_each_band(executor, half.size, cached_band_texels / 4, [&](std::uint32_t first_row, std::uint32_t rows) {
    const std::uint32_t rows_under = 2 * (rows - 1) + footprint(before.size.height);
    const Image old_band = before.decode_rows(2 * first_row, rows_under);
    const Image new_band = after.decode_rows(2 * first_row, rows_under);
    const auto edit_at = [one = old_band.view(), other = new_band.view()](std::size_t x, std::uint32_t y) {
      return bits_of(one.row(y)[x]) ^ bits_of(other.row(y)[x]);
    };
    halve(before.size, edit_at, half.rows(first_row, rows));
  });
  return edits;
}

Image edits_of_next_level(ImageView edits) {
  Image next(level_size(edits.size, 1));
  const auto edit_at = [=](std::size_t x, std::uint32_t y) { return bits_of(edits.row(y)[x]); };
  halve(edits.size, edit_at, next.edit());
  return next;
}

/// Colour and alpha count separately.
void restore_unedited(ImageView edits, ImageView original, MutableImageView texels) {
  for (std::uint32_t y = 0; y < edits.size.height; ++y) {
    for (std::uint32_t x = 0; x < edits.size.width; ++x) {
      const std::uint32_t edit = bits_of(edits.row(y)[x]);
      const std::uint32_t kept =
          ((edit & ~alpha_bits) == 0 ? ~alpha_bits : 0) | ((edit & alpha_bits) == 0 ? alpha_bits : 0);
      Rgba& texel = texels.row(y)[x];
      texel = std::bit_cast<Rgba>((bits_of(original.row(y)[x]) & kept) | (bits_of(texel) & ~kept));
    }
  }
}

}  // namespace

void keep_unedited_mip_texels(Draft& draft, const Draft& original, const Executor& executor) {
  const std::uint32_t levels = std::min(draft.levels(), original.levels());
  for (std::uint32_t layer = 0; levels > 1 && layer < draft.layers.size(); ++layer) {
    if (draft.layers[layer][levels - 1].state != DraftSurface::State::mip) continue;
    Image edits = edits_of_level_1(original.picture(layer, 0), draft.picture(layer, 0), executor);
    for (std::uint32_t level = 1; level < levels; ++level) {
      if (level > 1) edits = edits_of_next_level(edits.view());
      DraftSurface& surface = draft.layers[layer][level];
      if (surface.state != DraftSurface::State::mip) continue;
      restore_unedited(edits.view(), original.picture(layer, level).decode(executor).view(), surface.pixels.edit());
    }
  }
}

}  // namespace retrotex
