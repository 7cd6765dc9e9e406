#include "core/utf16.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdint>

#include "core/text.hpp"

namespace retrotex {
namespace {

// An editor that took the text for UTF-8 may have put that mark in front.
std::string_view without_utf8_marks(std::string_view bytes) {
  while (bytes.starts_with(utf8_byte_order_mark)) bytes.remove_prefix(utf8_byte_order_mark.size());
  return bytes;
}

}  // namespace

bool is_utf16(std::string_view bytes) {
  bytes = without_utf8_marks(bytes);
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  // Without a byte-order mark, UTF-16 shows as a NUL beside each letter.
  return bytes.size() >= 4 && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3] && !bytes[0] != !bytes[1];
}

std::string utf8_from_utf16(std::string_view bytes) {
  bytes = without_utf8_marks(bytes);
  const std::size_t high_byte = bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0') ? 0 : 1;
  const auto unit = [&](std::size_t offset) -> std::int32_t {
    if (offset + 2 > bytes.size()) return 0;
    return static_cast<std::uint8_t>(bytes[offset + high_byte]) << 8 |
           static_cast<std::uint8_t>(bytes[offset + 1 - high_byte]);
  };
  std::string text;
  for (std::size_t offset = 0; offset + 2 <= bytes.size(); offset += 2) {
    std::int32_t character = unit(offset);
    if (character == 0xFEFF && text.empty()) continue;
    if (character >> 10 == 0xD800 >> 10 && unit(offset + 2) >> 10 == 0xDC00 >> 10) {
      offset += 2;
      character = 0x10000 + ((character & 0x3FF) << 10 | (unit(offset) & 0x3FF));
    }
    std::array<utf8proc_uint8_t, 4> encoded{};
    const auto count = utf8proc_encode_char(utf8proc_codepoint_valid(character) ? character : 0xFFFD, encoded.data());
    text.append(encoded.begin(), encoded.begin() + count);
  }
  return text;
}

}  // namespace retrotex
