#include "core/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <locale>
#include <sstream>

namespace retrotex {
namespace {

struct Character {
  utf8proc_int32_t code = 0;
  std::size_t size_bytes = 0;  // 0 if the bytes are not UTF-8.
};

Character first_character(std::string_view text) {
  Character character;
  const utf8proc_ssize_t size_bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                       static_cast<utf8proc_ssize_t>(text.size()), &character.code);
  character.size_bytes = static_cast<std::size_t>(std::max<utf8proc_ssize_t>(size_bytes, 0));
  return character;
}

// utf8proc's functions on whole strings refuse bytes that are not UTF-8, which a file's name may hold.
std::string with_each_letter(std::string_view text, utf8proc_int32_t (*lowered)(utf8proc_int32_t)) {
  if (std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; })) return ascii_lower(text);
  std::string result;
  while (!text.empty()) {
    const Character character = first_character(text);
    std::array<utf8proc_uint8_t, 4> bytes{static_cast<utf8proc_uint8_t>(text[0])};
    const utf8proc_ssize_t count =
        character.size_bytes == 0 ? 1 : utf8proc_encode_char(lowered(character.code), bytes.data());
    result.append(bytes.begin(), bytes.begin() + count);
    text.remove_prefix(std::max<std::size_t>(character.size_bytes, 1));
  }
  return result;
}

// A carriage return by itself would let the text overwrite its own line.
std::size_t layout_bytes(std::string_view text) {
  return text.starts_with("\r\n") ? 2 : text.starts_with('\n') || text.starts_with('\t') ? 1 : 0;
}

std::string escaped(std::string_view text, bool keeps_layout) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t kept_bytes = std::max(printable_character_bytes(text), keeps_layout ? layout_bytes(text) : 0);
    if (kept_bytes == 0) safe += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(text[0]));
    safe += text.substr(0, kept_bytes);
    text.remove_prefix(std::max<std::size_t>(kept_bytes, 1));
  }
  return safe;
}

}  // namespace

std::string printable(std::string_view text) {
  return escaped(text, false);
}

std::string printable_lines(std::string_view text) {
  return escaped(text, true);
}

std::string fold_case(std::string_view text) {
  // Going by the capital joins small letters that share one, such as the two Greek sigmas.
  return with_each_letter(text, [](utf8proc_int32_t code) { return utf8proc_tolower(utf8proc_toupper(code)); });
}

std::string lower_case(std::string_view text) {
  return with_each_letter(text, utf8proc_tolower);
}

// Apple's and LLVM's standard libraries have no from_chars for it.
std::optional<double> parse_decimal(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) return std::nullopt;
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double number = 0;
  return stream >> number && stream.eof() && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::size_t printable_character_bytes(std::string_view text) {
  const Character character = first_character(text);
  return character.size_bytes == 0 || utf8proc_category(character.code) == UTF8PROC_CATEGORY_CC ? 0
                                                                                                : character.size_bytes;
}

}  // namespace retrotex
