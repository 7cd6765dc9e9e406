#include "convert/edits.hpp"

#include <algorithm>
#include <bit>

#include "core/bands.hpp"

// Edits are held as a picture whose texels have a bit set wherever some texel under them changed that bit.

namespace retrotex {
namespace {

constexpr std::size_t band_texels = 1 << 16;
constexpr auto alpha_bits = std::bit_cast<std::uint32_t>(Rgba{0, 0, 0, 255});

std::uint32_t bits_of(Rgba texel) {
  return std::bit_cast<std::uint32_t>(texel);
}

/// How many texels of a side lie under one of the next level's. At odd sizes, neighbours share one.
std::uint32_t footprint(std::uint32_t side) {
  return side == 1 ? 1 : 2 + side % 2;
}

/// The edits of the level after one of this size, whose own are `edit_at(x, y)`.
template <class EditAt>
Image halved(Size size, const Executor& executor, const EditAt edit_at) {
  Image edits(level_size(size, 1));
  const MutableImageView half = edits.edit();
  for_each_band(executor, half.size, band_texels, [&](std::uint32_t first_row, std::uint32_t rows) {
    std::vector<std::uint32_t> columns(size.width);
    const std::uint32_t last = footprint(size.width) - 1;
    for (std::uint32_t y = first_row; y < first_row + rows; ++y) {
      std::fill(columns.begin(), columns.end(), 0);
      for (std::uint32_t row = 2 * y; row < 2 * y + footprint(size.height); ++row) {
        for (std::size_t x = 0; x < columns.size(); ++x) columns[x] |= edit_at(x, row);
      }
      for (std::size_t x = 0; x < half.size.width; ++x) {
        half.row(y)[x] = std::bit_cast<Rgba>(columns[2 * x] | columns[2 * x + last / 2] | columns[2 * x + last]);
      }
    }
  });
  return edits;
}

Image edits_of_level_1(ImageView before, ImageView after, const Executor& executor) {
  return halved(before.size, executor,
                [=](std::size_t x, std::uint32_t y) { return bits_of(before.row(y)[x]) ^ bits_of(after.row(y)[x]); });
}

Image edits_of_next_level(ImageView edits, const Executor& executor) {
  return halved(edits.size, executor, [=](std::size_t x, std::uint32_t y) { return bits_of(edits.row(y)[x]); });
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

void keep_unedited_mip_texels(Draft& draft, Draft& original, const Executor& executor) {
  const std::uint32_t levels = std::min(draft.levels(), original.levels());
  for (std::uint32_t layer = 0; levels > 1 && layer < draft.layers.size(); ++layer) {
    if (draft.layers[layer][levels - 1].state != DraftSurface::State::mip) continue;
    Image edits = edits_of_level_1(original.pixels(layer, 0).view(), draft.pixels(layer, 0).view(), executor);
    original.layers[layer][0].pixels = {};
    for (std::uint32_t level = 1; level < levels; ++level) {
      if (level > 1) edits = edits_of_next_level(edits.view(), executor);
      DraftSurface& surface = draft.layers[layer][level];
      if (surface.state != DraftSurface::State::mip) continue;
      restore_unedited(edits.view(), original.pixels(layer, level).view(), surface.pixels.edit());
    }
  }
}

}  // namespace retrotex
