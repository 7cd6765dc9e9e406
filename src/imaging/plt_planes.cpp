#include "imaging/plt_planes.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/bands.hpp"
#include "core/buffer.hpp"
#include "imaging/taps.hpp"
#include "retrotex/plt.hpp"

namespace retrotex {
namespace {

constexpr std::size_t plt_band_texels = 1 << 16;

// The source texel under the centre of each target texel, along one axis.
std::vector<std::size_t> nearest_sources(std::uint32_t source_side, std::uint32_t target_side) {
  std::vector<std::size_t> sources(target_side);
  for (std::size_t target = 0; target < target_side; ++target) {
    sources[target] = (2 * target + 1) * source_side / (2 * std::size_t{target_side});
  }
  return sources;
}

Bytes flipped_plane(const Bytes& plane, Size size) {
  Buffer flipped(plane.size());
  for (std::size_t y = 0; y < size.height; ++y) {
    std::copy_n(plane.data() + (size.height - 1 - y) * size.width, size.width, flipped.data() + y * size.width);
  }
  return std::move(flipped).finish();
}

// Shades of two layers index two palettes, and a hole is no shade at all, so only like is blended with like.
class ShadeFilter {
 public:
  ShadeFilter(const PltPlanes& source, Size target)
      : source_(source),
        across_(source.size.width, target.width, Filter::box),
        down_(source.size.height, target.height, Filter::box) {}

  std::uint8_t shade_at(std::size_t x, std::size_t y, std::uint8_t nearest_shade, std::uint8_t layer) const {
    const bool has_hole = plt_layers[layer].has_hole;
    if (has_hole && nearest_shade == plt_hole_shade) return nearest_shade;
    double sum = 0;
    double total = 0;
    std::ptrdiff_t row = down_.first(y);
    for (const float row_weight : down_.weights(y)) {
      const std::size_t start = inside(row++, source_.size.height) * source_.size.width;
      std::ptrdiff_t column = across_.first(x);
      for (const float column_weight : across_.weights(x)) {
        const std::size_t texel = start + inside(column++, source_.size.width);
        const std::uint8_t shade = source_.shades.data()[texel];
        if (source_.layers.data()[texel] != layer || (has_hole && shade == plt_hole_shade)) continue;
        const double weight = row_weight * column_weight;
        sum += weight * shade;
        total += weight;
      }
    }
    return static_cast<std::uint8_t>(std::lround(sum / total));
  }

 private:
  static std::size_t inside(std::ptrdiff_t position, std::uint32_t side) {
    return static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(position, 0, side - 1));
  }

  const PltPlanes& source_;
  Taps across_;
  Taps down_;
};

}  // namespace

PltPlanes PltPlanes::of(const TextureData& plt) {
  const Size size = plt.info.size;
  Buffer shades(size.area());
  Buffer layers(size.area());
  for (std::size_t y = 0; y < size.height; ++y) {
    const std::uint8_t* const stored = plt.surface(0, 0).data() + (size.height - 1 - y) * size.width * 2;
    std::uint8_t* const shade = shades.data() + y * size.width;
    std::uint8_t* const layer = layers.data() + y * size.width;
    for (std::size_t x = 0; x < size.width; ++x) {
      shade[x] = stored[2 * x];
      layer[x] = plt_layer_of(stored[2 * x + 1]);
    }
  }
  return {size, std::move(shades).finish(), std::move(layers).finish()};
}

TextureData PltPlanes::joined() const {
  const std::size_t width = size.width;
  Buffer surface(size.area() * 2);
  for (std::size_t y = 0; y < size.height; ++y) {
    std::uint8_t* const stored = surface.data() + (size.height - 1 - y) * width * 2;
    const std::uint8_t* const shade = shades.data() + y * width;
    const std::uint8_t* const layer = layers.data() + y * width;
    for (std::size_t x = 0; x < width; ++x) {
      stored[2 * x] = shade[x];
      stored[2 * x + 1] = layer[x];
    }
  }
  return {.info = {.kind = Kind::plt,
                   .format = PixelFormat::shade_layer,
                   .size = size,
                   .row_order = RowOrder::bottom_first,
                   .memory_bytes = surface.size()},
          .encoding = Encoding::of(PixelFormat::shade_layer),
          .surfaces = {std::move(surface).finish()}};
}

PltPlanes PltPlanes::flipped() const {
  return {size, flipped_plane(shades, size), flipped_plane(layers, size)};
}

PltPlanes PltPlanes::resized(Size target, const Executor& executor) const {
  if (target == size) return *this;
  const Bytes nearest_shades = scale_nearest(shades, size, target);
  const Bytes nearest_layers = scale_nearest(layers, size, target);
  const ShadeFilter filter(*this, target);
  Buffer filtered(target.area());
  for_each_band(executor, target, plt_band_texels, [&](std::uint32_t first_row, std::uint32_t rows) {
    for (std::size_t y = first_row; y < first_row + rows; ++y) {
      for (std::size_t x = 0, texel = y * target.width; x < target.width; ++x, ++texel) {
        filtered.data()[texel] = filter.shade_at(x, y, nearest_shades.data()[texel], nearest_layers.data()[texel]);
      }
    }
  });
  return {target, std::move(filtered).finish(), nearest_layers};
}

Bytes scale_nearest(const Bytes& plane, Size size, Size target) {
  if (target == size) return plane;
  const std::vector<std::size_t> columns = nearest_sources(size.width, target.width);
  Buffer scaled(target.area());
  std::uint8_t* next = scaled.data();
  for (const std::size_t y : nearest_sources(size.height, target.height)) {
    const std::uint8_t* const row = plane.data() + y * size.width;
    for (const std::size_t x : columns) *next++ = row[x];
  }
  return std::move(scaled).finish();
}

}  // namespace retrotex
