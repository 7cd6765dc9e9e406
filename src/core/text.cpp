#include "core/text.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace retrotex {

std::size_t printable_character_bytes(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text[0]);
  const auto size_bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (size_bytes == 0) return lead >= 0x20 && lead < 0x7F ? 1 : 0;
  if (size_bytes == 1 || size_bytes > 4 || size_bytes > text.size()) return 0;
  char32_t character = lead & (0x7F >> size_bytes);
  for (const char next : text.substr(1, size_bytes - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    character = character << 6 | (next & 0x3F);
  }
  constexpr std::array<char32_t, 3> lowest{0xA0, 0x800, 0x10000};
  const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
  return character >= lowest.at(size_bytes - 2) && character <= 0x10FFFF && !surrogate ? size_bytes : 0;
}

}  // namespace retrotex
