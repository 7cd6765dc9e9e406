#include "retrotex/image.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/buffer.hpp"

namespace retrotex {

Image::Image(Size size) : size_(size) {
  Buffer buffer(size.area() * sizeof(Rgba));
  own_storage_ = buffer.storage();
  bytes_ = std::move(buffer).finish();
}

Image::Image(Size size, Rgba colour) : Image(size) {
  std::fill_n(edit().first_row, size.area(), colour);
}

Image::Image(Size size, Bytes rgba) : size_(size), bytes_(std::move(rgba)) {
  if (bytes_.size() != size.area() * sizeof(Rgba)) throw std::invalid_argument("an image needs four bytes a texel");
}

Image Image::copy_of(ImageView view) {
  Image copy(view.size);
  const MutableImageView texels = copy.edit();
  for (std::uint32_t y = 0; y < view.size.height; ++y) std::copy_n(view.row(y), view.size.width, texels.row(y));
  return copy;
}

ImageView Image::view() const {
  return {reinterpret_cast<const Rgba*>(bytes_.data()), size_, static_cast<std::ptrdiff_t>(size_.width)};
}

MutableImageView Image::edit() {
  if (own_storage_.use_count() != 1) *this = copy_of(view());
  const ImageView texels = view();
  return {const_cast<Rgba*>(texels.first_row), size_, texels.stride_texels};
}

}  // namespace retrotex
