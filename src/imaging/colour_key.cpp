#include "imaging/colour_key.hpp"

#include <algorithm>
#include <span>

#include "imaging/cutout.hpp"
#include "imaging/filter.hpp"

namespace retrotex {
namespace {

template <class Visit>
void for_each_texel(MutableImageView texels, const Visit& visit) {
  for (std::uint32_t y = 0; y < texels.size.height; ++y)
    std::ranges::for_each(std::span(texels.row(y), texels.size.width), visit);
}

Rgba hole_of_mean_colour(MutableImageView texels, Rgba key) {
  std::uint64_t red = 0, green = 0, blue = 0, count = 0;
  for_each_texel(texels, [&](Rgba texel) {
    if (is_key(texel, key)) return;
    red += texel.red;
    green += texel.green;
    blue += texel.blue;
    ++count;
  });
  const auto mean = [&](std::uint64_t sum) {
    return static_cast<std::uint8_t>(sum / std::max<std::uint64_t>(count, 1));
  };
  return {mean(red), mean(green), mean(blue), 0};
}

}  // namespace

void key_to_holes(MutableImageView texels, Rgba key, const Executor& executor) {
  const Rgba hole = hole_of_mean_colour(texels, key);
  for_each_texel(texels, [&](Rgba& texel) { texel = is_key(texel, key) ? hole : texel; });
  take_solid_colours(Image::copy_of(texels).view(), texels, executor);
}

void harden_holes(MutableImageView texels) {
  for_each_texel(texels, [](Rgba& texel) { texel.alpha = texel.alpha < least_solid_alpha ? 0 : 255; });
}

void holes_to_key(MutableImageView texels, Rgba key) {
  for_each_texel(texels, [key](Rgba& texel) {
    if (texel.alpha < least_solid_alpha) {
      texel = key;
    } else if (is_key(texel, key)) {
      texel.blue ^= 1U;
    }
    texel.alpha = 255;
  });
}

}  // namespace retrotex
