#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "retrotex/text.hpp"

namespace retrotex {

inline constexpr std::string_view utf8_byte_order_mark = "\xEF\xBB\xBF";

/// The games compare names and words without ASCII case, and leave all other bytes alone.
inline std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return lower;
}

/// Without blanks, line ends and NULs at either end.
inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks(" \t\r\n\0", 5);
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// What follows the last dot of a path's last part, in lower case; empty if there is no dot.
inline std::string lower_extension(std::string_view path) {
  const std::size_t dot = path.find_last_of("./\\");
  return dot == std::string_view::npos || path[dot] != '.' ? std::string() : ascii_lower(path.substr(dot + 1));
}

/// Lower case in any alphabet.
std::string lower_case(std::string_view text);

/// A finite number such as "-1.5e3" that fills the whole text, whatever the locale.
std::optional<double> parse_decimal(std::string_view text);

/// The length of the first character, or 0 if it is a control or not UTF-8. The text is not empty.
std::size_t printable_character_bytes(std::string_view text);

}  // namespace retrotex
