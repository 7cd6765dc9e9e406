#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string_view>

namespace retrotex {

inline bool is_blank(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\0';
}

/// Takes the first word off a line. Double quotes make one word of several, and are no part of it.
inline std::string_view take_word(std::string_view& line) {
  std::size_t start = 0;
  while (start < line.size() && is_blank(line[start])) ++start;
  const bool is_quoted = start < line.size() && line[start] == '"';
  if (is_quoted) ++start;
  std::size_t end = start;
  while (end < line.size() && (is_quoted ? line[end] != '"' : !is_blank(line[end]))) ++end;
  const std::string_view word = line.substr(start, end - start);
  line.remove_prefix(std::min(line.size(), end + 1));
  return word;
}

/// Whether `word` is `lower` in any letter case.
inline bool is_word(std::string_view word, std::string_view lower) {
  return std::ranges::equal(word, lower, [](char letter, char wanted) {
    return (letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter) == wanted;
  });
}

/// Whether it is one of these words, which have blanks between them.
inline bool is_among(std::string_view word, std::string_view lower_words) {
  while (!lower_words.empty()) {
    if (is_word(word, take_word(lower_words))) return true;
  }
  return false;
}

inline std::optional<std::size_t> whole_number(std::string_view word) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

inline constexpr std::size_t texture_slots = 11;

/// The slot that a word from `texture0` to `texture10` fills.
inline std::optional<std::size_t> texture_slot(std::string_view word) {
  constexpr std::string_view prefix = "texture";
  if (!is_word(word.substr(0, prefix.size()), prefix)) return std::nullopt;
  const std::optional<std::size_t> slot = whole_number(word.substr(prefix.size()));
  return slot && *slot < texture_slots ? slot : std::nullopt;
}

}  // namespace retrotex
