#include "inputs/map_content.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <vector>

#include "codecs/stored_picture.hpp"

namespace retrotex {
namespace {

constexpr std::uint32_t sampled_rows = 32;
constexpr std::uint32_t sampled_columns = 127;
constexpr int grey_tolerance = 12;

std::vector<Rgba> sample_of(const Texture& texture) {
  const StoredPicture picture = StoredPicture::of(texture.data(), 0, 0);
  std::vector<Rgba> sample;
  for (std::uint32_t y = 0; y < picture.size.height; y += std::max(1U, picture.size.height / sampled_rows)) {
    const Image row = picture.decode_rows(y, 1);
    for (std::uint32_t x = 0; x < picture.size.width; x += std::max(1U, picture.size.width / sampled_columns))
      sample.push_back(row.at(x, 0));
  }
  return sample;
}

double component(std::uint8_t value) {
  return value / 127.5 - 1;
}

}  // namespace

// Normals point out of the surface, and lean every way alike. Some tools leave blue full, or empty, for a shader to
// derive.
bool looks_like_normals(const Texture& texture) {
  const std::vector<Rgba> sample = sample_of(texture);
  const bool lacks_blue = std::ranges::all_of(sample, [](Rgba texel) { return texel.blue == 0; });
  double x_sum = 0;
  double y_sum = 0;
  double fitting = 0;
  for (const Rgba texel : sample) {
    const double x = component(texel.red);
    const double y = component(texel.green);
    const double z = component(texel.blue);
    const bool is_unit = z > -0.05 && x * x + y * y + z * z > 0.64;
    fitting += x * x + y * y < 1.1 && (lacks_blue || is_unit) ? 1 : 0;
    x_sum += x;
    y_sum += y;
  }
  const auto count = static_cast<double>(sample.size());
  return fitting > 0.9 * count && std::sqrt(x_sum * x_sum + y_sum * y_sum) < 0.25 * count;
}

bool looks_grey(const Texture& texture) {
  return std::ranges::all_of(sample_of(texture), [](Rgba texel) {
    return std::abs(texel.red - texel.green) <= grey_tolerance && std::abs(texel.blue - texel.green) <= grey_tolerance;
  });
}

}  // namespace retrotex
