#pragma once

#include <cstdint>

#include "containers/container.hpp"

namespace retrotex {

/// The 18 bytes that start a TGA, as they are stored.
struct TgaHeader {
  std::uint8_t id_bytes = 0;
  std::uint8_t colour_map_type = 0;
  std::uint8_t image_type = 0;  ///< 1 is colour-mapped, 2 true colour, 3 grey; 8 more means run-length encoded.
  std::uint16_t colour_map_first = 0;
  std::uint16_t colour_map_entries = 0;
  std::uint8_t colour_map_bits = 0;
  std::uint16_t x_origin = 0;
  std::uint16_t y_origin = 0;
  std::uint16_t width = 0;
  std::uint16_t height = 0;
  std::uint8_t texel_bits = 0;
  std::uint8_t descriptor = 0;

  bool colour_mapped() const { return (image_type & 7) == 1; }
  bool grey() const { return (image_type & 7) == 3; }
  bool run_length_encoded() const { return (image_type & 8) != 0; }
  int alpha_bits() const { return descriptor & 0x0f; }
  bool right_to_left() const { return (descriptor & 0x10) != 0; }
  RowOrder row_order() const { return (descriptor & 0x20) != 0 ? RowOrder::top_first : RowOrder::bottom_first; }
};

/// Throws Error if the file is shorter than the header. No field is checked.
TgaHeader read_tga_header(const Bytes& file);

/// TGA has no signature, so this asks whether the header's fields make sense together. `start` has at least the first
/// 18 bytes, where the file does.
bool looks_like_tga(ByteSpan start, std::uint64_t file_bytes);

extern const Container tga_container;

}  // namespace retrotex
