#pragma once

#include <cstddef>
#include <cstdint>

#include "retrotex/bytes.hpp"

namespace retrotex {

/// No texture is read or made with a longer side.
inline constexpr std::uint32_t largest_side_texels = 16384;

struct Size {
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  constexpr std::size_t area() const { return std::size_t{width} * height; }
  bool operator==(const Size&) const = default;
};

/// Alpha is straight, and colour under alpha 0 is data.
struct Rgba {
  std::uint8_t red, green, blue, alpha;

  bool operator==(const Rgba&) const = default;
};

/// A rectangle of texels that something else owns. Flipping and cropping it move no texels.
template <class Texel>
struct BasicImageView {
  Texel* first_row = nullptr;
  Size size;
  std::ptrdiff_t stride_texels = 0;  ///< Negative in a flipped view.

  Texel* row(std::uint32_t y) const { return first_row + stride_texels * static_cast<std::ptrdiff_t>(y); }
  BasicImageView flipped() const { return {row(size.height - 1), size, -stride_texels}; }
  BasicImageView cropped(std::uint32_t x, std::uint32_t y, Size part) const {
    return {row(y) + x, part, stride_texels};
  }
  BasicImageView rows(std::uint32_t y, std::uint32_t count) const { return cropped(0, y, {size.width, count}); }
  operator BasicImageView<const Texel>() const { return {first_row, size, stride_texels}; }
};

using ImageView = BasicImageView<const Rgba>;
using MutableImageView = BasicImageView<Rgba>;

/// RGBA8 texels in unpadded rows. Copies are cheap: they share their texels until one of them is edited.
class RETROTEX_API Image {
 public:
  Image() = default;
  /// The texels are not initialised.
  explicit Image(Size size);
  Image(Size size, Rgba colour);
  /// Shares `rgba`. Throws std::invalid_argument unless it holds four bytes for each texel.
  Image(Size size, Bytes rgba);
  static Image copy_of(ImageView view);

  Size size() const { return size_; }
  const Bytes& bytes() const { return bytes_; }
  ImageView view() const;
  Rgba at(std::uint32_t x, std::uint32_t y) const { return view().row(y)[x]; }

  /// Gives write access, after copying the texels if anything else shares them.
  MutableImageView edit();

  bool operator==(const Image& other) const { return size_ == other.size_ && bytes_ == other.bytes_; }

 private:
  Size size_;
  Bytes bytes_;
  std::weak_ptr<const void> own_storage_;  // Empty when the bytes came from outside.
};

}  // namespace retrotex
