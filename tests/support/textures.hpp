#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "containers/container.hpp"

// Generated textures, and bytes made by hand. The same arguments give the same bytes on every machine.

namespace retrotex::testing {

struct TextureSpec {
  Kind kind = Kind::tpc;
  PixelFormat format = PixelFormat::dxt1;
  Size size{16, 16};         ///< Of one layer.
  std::uint32_t levels = 0;  ///< 0 is the full chain, or one level for a picture.
  Layout layout = Layout::plain;
  Size grid{2, 2};  ///< Only for a flipbook.
  std::string txi;  ///< Only for a TPC. It follows the lines that a cube or a flipbook needs.
  float alpha_mean = 1;
  std::uint32_t seed = 1;
};

/// Every byte of every surface is random, and so is the colour table.
TextureData random_texture(const TextureSpec& spec);

/// What the texture's container writes.
Bytes file_of(const TextureData& texture);

inline Bytes random_file(const TextureSpec& spec) {
  return file_of(random_texture(spec));
}

Bytes joined(std::initializer_list<Bytes> parts);

/// A copy in a buffer of exactly that size, so that a sanitizer sees any read past it.
Bytes prefix_of(const Bytes& file, std::size_t size_bytes);

Bytes with_text(const Bytes& file, std::size_t offset, std::string_view text);

/// Replaces a little-endian field of `size_bytes`.
Bytes with_field(const Bytes& file, std::size_t offset, std::uint32_t value, std::size_t size_bytes = 4);

}  // namespace retrotex::testing
