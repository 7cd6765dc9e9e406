#pragma once

#include <gtest/gtest.h>

#include <sstream>
#include <string>

#include "imaging/metrics.hpp"
#include "retrotex/convert.hpp"
#include "support/findings.hpp"
#include "support/pictures.hpp"
#include "support/textures.hpp"

namespace retrotex::testing {

/// Options as the command line spells them: "--to tpc --flip".
inline ConvertOptions options_of(const std::string& words) {
  ConvertOptions options;
  std::istringstream stream(words);
  for (std::string name, value; stream >> name;) {
    if (name != "--flip") stream >> value;
    set_option(options, name.substr(2), value);
  }
  return options;
}

/// A conversion's result, and the same read back from its bytes and its TXI.
struct Output : Converted {
  Texture texture;

  bool tells(std::string_view code) const { return has_finding(info.findings, code); }
  std::string txi() const { return info.txi() ? info.txi()->text() : ""; }
  operator const Texture&() const { return texture; }
};

inline Output converted(const Texture& input, const std::string& options, const ConvertContext& context = {}) {
  const Converted result = convert(input, options_of(options), context);
  return {result,
          Texture::read(result.file, {.loose_txi = result.info.loose_txi, .dds_row_order = result.info.row_order})};
}

inline Finding refusal(const Texture& input, const std::string& options, const ConvertContext& context = {}) {
  return refusal_of([&] { converted(input, options, context); });
}

inline Texture picture(const Image& image, const std::string& txi = "") {
  return Texture::from_image(image, txi.empty() ? std::nullopt : std::optional(Txi(txi)));
}

inline Texture picture(Size size, Alpha alpha = Alpha::opaque, const std::string& txi = "") {
  return picture(natural_picture(size, 1, alpha), txi);
}

inline Texture random_stored(const TextureSpec& spec) {
  return Texture::read(random_file(spec));
}

inline int largest_error(const Image& first, const Image& second) {
  return measure_error(first.view(), second.view()).largest;
}

inline Image painted(Image image, std::uint32_t x, std::uint32_t y, Size patch, Rgba colour) {
  const MutableImageView part = image.edit().cropped(x, y, patch);
  for (std::uint32_t row = 0; row < patch.height; ++row) std::fill_n(part.row(row), patch.width, colour);
  return image;
}

inline std::span<const Rgba> texels_of(const Image& image) {
  return {image.view().first_row, image.size().area()};
}

}  // namespace retrotex::testing
