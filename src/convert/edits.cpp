#include "convert/edits.hpp"

#include <bit>
#include <cstring>

namespace retrotex {
namespace {

constexpr auto alpha_bits = std::bit_cast<std::uint32_t>(Rgba{0, 0, 0, 255});

/// Which texels of a level have an edit under them.
class EditMask {
 public:
  EditMask(ImageView before, ImageView after) : size_(before.size), edits_(size_.area()) {
    for (std::uint32_t y = 0; y < size_.height; ++y) {
      if (std::memcmp(before.row(y), after.row(y), size_.width * sizeof(Rgba)) == 0) continue;
      for (std::uint32_t x = 0; x < size_.width; ++x) {
        const std::uint32_t bits =
            std::bit_cast<std::uint32_t>(before.row(y)[x]) ^ std::bit_cast<std::uint32_t>(after.row(y)[x]);
        edits_[index(x, y)] = ((bits & ~alpha_bits) != 0 ? colour : 0) | ((bits & alpha_bits) != 0 ? alpha : 0);
      }
    }
  }

  /// Moves down one level. At odd sizes a texel lies under two of the next level's.
  void halve() {
    const Size half = level_size(size_, 1);
    std::vector<std::uint8_t> edits(half.area());
    for (std::uint32_t y = 0; y < size_.height; ++y) {
      const auto [top, bottom] = covering(y, size_.height, half.height);
      for (std::uint32_t x = 0; x < size_.width; ++x) {
        const std::uint8_t edit = edits_[index(x, y)];
        if (edit == 0) continue;
        const auto [left, right] = covering(x, size_.width, half.width);
        for (const std::size_t row : {top, bottom}) {
          edits[row * half.width + left] |= edit;
          edits[row * half.width + right] |= edit;
        }
      }
    }
    size_ = half;
    edits_ = std::move(edits);
  }

  void restore_unedited(ImageView original, MutableImageView texels) const {
    for (std::uint32_t y = 0; y < size_.height; ++y) {
      for (std::uint32_t x = 0; x < size_.width; ++x) {
        const std::uint8_t edit = edits_[index(x, y)];
        Rgba& texel = texels.row(y)[x];
        const std::uint8_t texel_alpha = (edit & alpha) != 0 ? texel.alpha : original.row(y)[x].alpha;
        if ((edit & colour) == 0) texel = original.row(y)[x];
        texel.alpha = texel_alpha;
      }
    }
  }

 private:
  static constexpr std::uint8_t colour = 1;
  static constexpr std::uint8_t alpha = 2;

  static std::pair<std::uint32_t, std::uint32_t> covering(std::uint32_t position, std::uint32_t side,
                                                          std::uint32_t half) {
    if (side == 2 * half) return {position / 2, position / 2};
    return {position * half / side, ((position + 1) * half - 1) / side};
  }

  std::size_t index(std::uint32_t x, std::uint32_t y) const { return std::size_t{y} * size_.width + x; }

  Size size_;
  std::vector<std::uint8_t> edits_;
};

}  // namespace

void keep_unedited_mip_texels(Draft& draft, Draft& original) {
  const std::uint32_t levels = std::min(draft.levels(), original.levels());
  for (std::uint32_t layer = 0; levels > 1 && layer < draft.layers.size(); ++layer) {
    if (draft.layers[layer][levels - 1].state != DraftSurface::State::mip) continue;
    EditMask mask(original.pixels(layer, 0).view(), draft.pixels(layer, 0).view());
    original.layers[layer][0].pixels = {};
    for (std::uint32_t level = 1; level < levels; ++level) {
      mask.halve();
      DraftSurface& surface = draft.layers[layer][level];
      if (surface.state != DraftSurface::State::mip) continue;
      mask.restore_unedited(original.pixels(layer, level).view(), surface.pixels.edit());
    }
  }
}

}  // namespace retrotex
