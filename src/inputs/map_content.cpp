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
// derive. Others do not make the vectors whole. Such a map is told from a bluish picture by its red and green, which
// in a picture rise and fall together with the light.
bool looks_like_normals(const Texture& texture) {
  const std::vector<Rgba> sample = sample_of(texture);
  const bool lacks_blue = std::ranges::all_of(sample, [](Rgba texel) { return texel.blue == 0; });
  const auto mean_of = [&](const auto& value) {
    double sum = 0;
    for (const Rgba texel : sample) sum += value(component(texel.red), component(texel.green), component(texel.blue));
    return sum / static_cast<double>(sample.size());
  };
  const double mean_x = mean_of([](double x, double, double) { return x; });
  const double mean_y = mean_of([](double, double y, double) { return y; });
  const double lean = std::sqrt(mean_x * mean_x + mean_y * mean_y);
  const auto mostly_have_length = [&](double least) {
    return mean_of([&](double x, double y, double z) {
             return x * x + y * y < 1.1 && (lacks_blue || (z > -0.05 && x * x + y * y + z * z >= least * least)) ? 1
                                                                                                                 : 0;
           }) > 0.9;
  };
  if (lean < 0.25 && mostly_have_length(0.8)) return true;
  const double spread =
      mean_of([&](double x, double y, double) { return (x - mean_x) * (x - mean_x) + (y - mean_y) * (y - mean_y); });
  const double together = mean_of([&](double x, double y, double) { return 2 * (x - mean_x) * (y - mean_y); });
  return lean < 0.1 && mostly_have_length(0) && together < 0.5 * spread;
}

bool looks_grey(const Texture& texture) {
  return std::ranges::all_of(sample_of(texture), [](Rgba texel) {
    return std::abs(texel.red - texel.green) <= grey_tolerance && std::abs(texel.blue - texel.green) <= grey_tolerance;
  });
}

}  // namespace retrotex
