#include "retrotex/texture.hpp"

#include <fmt/format.h>

#include "codecs/stored_picture.hpp"
#include "containers/container.hpp"
#include "containers/surface_index.hpp"
#include "core/findings/common.hpp"

namespace retrotex {
namespace {

void require_index(std::string_view what, std::uint32_t index, std::uint32_t count) {
  if (index < count) return;
  throw Error(
      common_finding("no-such-surface", fmt::format("there is no {} {}: the last is {}", what, index, count - 1)));
}

}  // namespace

void require_surface(const TextureInfo& info, std::uint32_t layer, std::uint32_t level) {
  require_index("layer", layer, info.layers);
  require_index("level", level, info.levels);
}

Texture::Texture(TextureData data) : data_(std::make_shared<const TextureData>(std::move(data))) {}

Texture Texture::read(const Bytes& file, const ReadOptions& options) {
  return Texture(read_texture(file, options));
}

Texture Texture::from_image(const Image& image, std::optional<Txi> txi) {
  return Texture({.info = {.kind = Kind::png,
                           .format = PixelFormat::rgba,
                           .size = checked_size(image.size().width, image.size().height),
                           .loose_txi = std::move(txi),
                           .memory_bytes = image.bytes().size()},
                  .encoding = Encoding::of(PixelFormat::rgba),
                  .surfaces = {image.bytes()}});
}

const TextureInfo& Texture::info() const {
  return data_->info;
}

const Bytes& Texture::surface(std::uint32_t layer, std::uint32_t level) const {
  require_surface(info(), layer, level);
  return data_->surface(layer, level);
}

Size Texture::level_size(std::uint32_t level) const {
  require_index("level", level, info().levels);
  return data_->level_size(level);
}

Image Texture::decode(std::uint32_t layer, std::uint32_t level, const Executor& executor) const {
  return StoredPicture{data_->encoding, surface(layer, level), level_size(level), info().row_order}.decode(executor);
}

std::span<const Rgba> Texture::colour_table() const {
  if (!data_->encoding.table) return {};
  return data_->encoding.table->colours;
}

}  // namespace retrotex
