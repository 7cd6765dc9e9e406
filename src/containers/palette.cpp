#include "containers/palette.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "codecs/colour_table.hpp"
#include "core/byte_writer.hpp"

namespace retrotex {

Encoding palette_encoding(std::span<const Rgba> colours) {
  ByteWriter stored(stored_table_bytes(Storage::palette));
  for (std::size_t index = 0; index < 256; ++index) {
    const Rgba colour = index < colours.size() ? colours[index] : Rgba{};
    stored.bytes(std::array<std::uint8_t, 4>{0, colour.red, colour.green, colour.blue});
  }
  Encoding encoding = Encoding::of(PixelFormat::p8);
  encoding.table = read_colour_table(Storage::palette, std::move(stored).finish());
  return encoding;
}

bool palette_has_alpha(std::span<const Rgba> colours) {
  const auto count = [&](std::uint8_t alpha) { return std::ranges::count(colours, alpha, &Rgba::alpha); };
  return count(0) != std::ssize(colours) && count(255) != std::ssize(colours);
}

}  // namespace retrotex
