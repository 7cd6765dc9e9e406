#include "support/pictures.hpp"

#include <algorithm>
#include <random>

#include "core/buffer.hpp"

namespace retrotex::testing {
namespace {

int lattice_value(std::uint32_t x, std::uint32_t y, std::uint32_t seed) {
  std::uint32_t hash = x * 0x9E3779B1U ^ y * 0x85EBCA77U ^ seed * 0xC2B2AE3DU;
  hash = (hash ^ hash >> 15) * 0x2C1B3C6DU;
  hash = (hash ^ hash >> 12) * 0x297A2D39U;
  return static_cast<int>(hash >> 24) - 128;
}

// From -128 to 127, changing over `cell` texels.
int value_noise(std::uint32_t x, std::uint32_t y, int cell, std::uint32_t seed) {
  const int right = static_cast<int>(x % cell);
  const int down = static_cast<int>(y % cell);
  const auto across = [&](std::uint32_t row) {
    return lattice_value(x / cell, row, seed) * (cell - right) + lattice_value(x / cell + 1, row, seed) * right;
  };
  return (across(y / cell) * (cell - down) + across(y / cell + 1) * down) / (cell * cell);
}

std::uint8_t to_byte(int value) {
  return static_cast<std::uint8_t>(std::clamp(value, 0, 255));
}

}  // namespace

Image natural_picture(Size size, std::uint32_t seed, Alpha alpha) {
  Image picture(size);
  const MutableImageView texels = picture.edit();
  for (std::uint32_t y = 0; y < size.height; ++y) {
    for (std::uint32_t x = 0; x < size.width; ++x) {
      const auto noise = [&](int cell, std::uint32_t layer) { return value_noise(x, y, cell, seed * 16 + layer); };
      const int patch = noise(23, 0) > 20 ? 40 : 0;
      const int light = 110 + noise(37, 1) / 2 + noise(5, 2) / 5 + noise(1, 3) / 12;
      const int cover = 128 + noise(11, 4) * 2 + noise(2, 5) / 8;
      const int shown = alpha == Alpha::varied ? cover : alpha == Alpha::holes && cover < 128 ? 0 : 255;
      texels.row(y)[x] = {to_byte(light + patch + noise(17, 6) / 4 + noise(1, 7) / 40),
                          to_byte(light + noise(29, 8) / 6),
                          to_byte(light - patch + noise(13, 9) / 4 + noise(1, 10) / 40), to_byte(shown)};
    }
  }
  return picture;
}

Image noise_picture(Size size, std::uint32_t seed) {
  return {size, random_bytes(size.area() * sizeof(Rgba), seed)};
}

Bytes random_bytes(std::size_t size_bytes, std::uint32_t seed) {
  std::mt19937 random(seed);
  Buffer bytes(size_bytes);
  for (std::uint8_t& byte : bytes.span()) byte = static_cast<std::uint8_t>(random() >> 24);
  return std::move(bytes).finish();
}

Image red_over_blue(Size size) {
  Image picture(size, blue);
  std::fill_n(picture.edit().first_row, std::size_t{size.width} * (size.height / 2), red);
  return picture;
}

}  // namespace retrotex::testing
