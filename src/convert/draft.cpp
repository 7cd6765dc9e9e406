#include "convert/draft.hpp"

#include <algorithm>

#include "codecs/patch.hpp"
#include "core/byte_writer.hpp"
#include "imaging/colour_key.hpp"
#include "imaging/sheet.hpp"

namespace retrotex {

using State = DraftSurface::State;

Draft::Draft(const Texture& texture, const Executor& executor, std::optional<std::uint32_t> layer,
             std::optional<std::uint32_t> level)
    : encoding(texture.data().encoding),
      row_order(texture.info().row_order),
      executor_(&executor),
      has_alpha_(encoding.has_alpha()) {
  const TextureInfo& info = texture.info();
  layers.resize(layer ? 1 : info.layers);
  for (std::uint32_t index = 0; index < layers.size(); ++index) {
    for (std::uint32_t step = 0; step < (level ? 1 : info.levels); ++step) {
      layers[index].push_back({texture.surface(layer.value_or(index), level.value_or(step))});
    }
  }
  size = texture.level_size(level.value_or(0));
  if (layer) return;
  layout = info.layout;
  grid = layout == Layout::cube ? Size{1, 6} : info.grid;
  // TPC and standard DDS store cube faces alike, whatever they do with other textures.
  if (layout == Layout::cube) row_order = RowOrder::bottom_first;
}

StoredPicture Draft::picture(std::uint32_t layer, std::uint32_t level) const {
  const DraftSurface& surface = layers[layer][level];
  if (!surface.pixels.bytes().empty()) return StoredPicture::of(surface.pixels);
  return {encoding, surface.stored, level_size(size, level), row_order};
}

const Image& Draft::pixels(std::uint32_t layer, std::uint32_t level) {
  Image& pixels = layers[layer][level].pixels;
  if (pixels.bytes().empty()) pixels = picture(layer, level).decode(*executor_);
  return pixels;
}

const PixelTraits& Draft::traits() {
  if (traits_) return *traits_;
  PixelTraits sum;
  for (std::uint32_t layer = 0; layer < layers.size(); ++layer) sum += analyse(picture(layer, 0), *executor_);
  return traits_.emplace(sum);
}

bool Draft::opaque() {
  const auto may_have_holes = [](const Chain& chain) {
    return chain.front().state != State::stored || uses_selector3(chain.front().stored.span());
  };
  if (!has_alpha_) return true;
  if (encoding.format == PixelFormat::dxt1 && std::none_of(layers.begin(), layers.end(), may_have_holes)) return true;
  return traits().opaque();
}

void Draft::flip() {
  row_order = opposite_of(row_order);
  for (Chain& chain : layers) {
    for (DraftSurface& surface : chain) {
      if (!surface.pixels.bytes().empty()) surface.pixels = Image::copy_of(surface.pixels.view().flipped());
    }
  }
}

void Draft::use_indices(const IndexedSurface& indexed, PixelFormat format) {
  Bytes stored = indexed.indices;
  if (format == PixelFormat::ap88) {
    const ImageView texels = in_row_order(pixels(0, 0).view(), row_order);
    ByteWriter pairs(2 * size.area());
    const std::uint8_t* index = stored.data();
    for (std::uint32_t y = 0; y < size.height; ++y) {
      for (const Rgba texel : std::span(texels.row(y), size.width)) pairs.bytes(std::array{texel.alpha, *index++});
    }
    stored = std::move(pairs).finish();
  }
  encoding = Encoding::of(format);
  encoding.table = indexed.encoding.table;
  layers = {{DraftSurface{std::move(stored)}}};
  has_alpha_ = encoding.has_alpha();
  traits_.reset();
}

void Draft::pad(Size canvas) {
  layers = {{DraftSurface::of(padded_below(pixels(0, 0).view(), canvas))}};
  size = canvas;
  resampled_ = true;
  traits_.reset();
}

void Draft::key_to_holes(Rgba key) {
  edit_all([&](MutableImageView texels) { retrotex::key_to_holes(texels, key, *executor_); });
  has_alpha_ = true;
}

void Draft::holes_to_key(Rgba key) {
  edit_all([&](MutableImageView texels) { retrotex::holes_to_key(texels, key); });
  has_alpha_ = false;
}

void Draft::drop_alpha() {
  if (has_alpha_) edit_all(make_opaque);
  has_alpha_ = false;
}

void Draft::use_brightness_as_alpha() {
  edit_all(brightness_to_alpha);
  has_alpha_ = true;
}

void Draft::take_alpha(ImageView from) {
  edit_all([&](MutableImageView texels) { copy_alpha(from, texels); });
  has_alpha_ = true;
}

void Draft::drop_top_levels(std::uint32_t count) {
  if (count == 0) return;
  for (Chain& chain : layers) chain.erase(chain.begin(), chain.begin() + count);
  size = level_size(size, count);
  traits_.reset();
}

StoredPicture Draft::to_filter(std::uint32_t layer, std::uint32_t level) const {
  if (!derives_z_) return picture(layer, level);
  Image image = picture(layer, level).decode(*executor_);
  derive_normal_z(image.edit());
  return StoredPicture::of(image);
}

void Draft::resize(Size new_size, const ResampleOptions& options) {
  for (std::uint32_t layer = 0; layer < layers.size(); ++layer) {
    const Image source = to_filter(layer, 0).decode(*executor_);
    layers[layer] = {DraftSurface::of(retrotex::resize(source.view(), new_size, options, *executor_))};
  }
  size = new_size;
  resampled_ = true;
  traits_.reset();
}

void Draft::set_levels(std::uint32_t count, const ResampleOptions& options) {
  for (std::uint32_t layer = 0; layer < layers.size(); ++layer) {
    Chain& chain = layers[layer];
    const auto last = static_cast<std::uint32_t>(chain.size() - 1);
    if (count <= chain.size()) {
      chain.resize(count);
      continue;
    }
    for (Image& mip : make_mips(to_filter(layer, last), count - last, options, *executor_)) {
      chain.push_back(DraftSurface::of(std::move(mip), State::mip));
    }
  }
}

}  // namespace retrotex
