#include "retrotex/txi.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/findings/common.hpp"
#include "core/findings/format.hpp"
#include "core/limits.hpp"
#include "core/lines.hpp"
#include "core/text.hpp"
#include "core/utf16.hpp"

namespace retrotex {
namespace {

constexpr std::string_view token_ends(" \t\r\n\0", 5);
constexpr std::array<std::string_view, 4> list_words{"upperleftcoords", "lowerrightcoords", "channelscale",
                                                     "channeltranslate"};

std::size_t first_line_offset(std::string_view text) {
  return text.starts_with(utf8_byte_order_mark) ? utf8_byte_order_mark.size() : 0;
}

// Some trailers end in NULs, which belong to no line.
std::string_view without_final_nuls(std::string_view text) {
  return text.substr(0, text.find_last_not_of('\0') + 1);
}

std::string_view first_token(std::string_view text) {
  return text.substr(0, text.find_first_of(token_ends));
}

bool is_comment(std::string_view line) {
  return line.starts_with('#') || line.starts_with("//") || line.starts_with(';');
}

void require_within_limit(std::string_view text) {
  if (text.size() <= limits::txi_bytes) return;
  throw Error(
      common_finding("over-limit", fmt::format("the TXI is longer than the limit of {} bytes", limits::txi_bytes)));
}

void require_readable(std::string_view text) {
  require_within_limit(text);
  if (is_utf16(text)) {
    throw Error(
        format_finding("utf16-txi", "the TXI is saved as UTF-16 (\"Unicode\"), which the games cannot read", 0));
  }
}

// How many lines may follow an entry. A list without a count runs up to `endlist`.
double list_capacity(const Txi::Entry& entry) {
  if (std::find(list_words.begin(), list_words.end(), entry.word) == list_words.end()) return 0;
  return parse_decimal(first_token(entry.value)).value_or(std::numeric_limits<double>::infinity());
}

std::vector<Txi::Entry> parse_entries(std::string_view text) {
  std::vector<Txi::Entry> entries;
  double capacity = 0;
  Lines lines(text, first_line_offset(text));
  while (const std::optional<std::string_view> whole_line = lines.next()) {
    const auto offset = static_cast<std::size_t>(whole_line->data() - text.data());
    const std::string_view line = trimmed(*whole_line);
    if (line.empty() || is_comment(line)) continue;

    std::string word = ascii_lower(first_token(line));
    // Only numbers join a list, so a count that is too high hides no later word.
    if (capacity > 0 && static_cast<double>(entries.back().list.size()) < capacity && parse_decimal(word)) {
      entries.back().list.emplace_back(line);
    } else if (capacity > 0 && word == "endlist") {
      capacity = 0;
    } else {
      std::string value(trimmed(line.substr(word.size())));
      entries.push_back({.word = std::move(word), .value = std::move(value), .line = lines.number(), .offset = offset});
      capacity = list_capacity(entries.back());
    }
    entries.back().size_bytes = lines.offset() - entries.back().offset;
  }
  return entries;
}

const Txi::Entry* last_entry(const std::vector<Txi::Entry>& entries, std::string_view word) {
  const std::string lower = ascii_lower(word);
  const auto found =
      std::find_if(entries.rbegin(), entries.rend(), [&](const Txi::Entry& entry) { return entry.word == lower; });
  return found == entries.rend() ? nullptr : &*found;
}

std::string line_of(std::string_view word, std::string_view value) {
  constexpr std::string_view line_breaks("\r\n\0", 3);
  if (word.find_first_of(line_breaks) != word.npos || value.find_first_of(line_breaks) != value.npos) {
    throw UsageError("a TXI word or value cannot hold a line break");
  }
  if (word.empty() || first_token(word) != word || is_comment(word)) {
    throw UsageError(fmt::format("\"{}\" is not a TXI word: give one word, such as envmaptexture", word));
  }
  return std::string(trimmed(fmt::format("{} {}", word, trimmed(value))));
}

std::string_view line_end_style(std::string_view text) {
  const std::size_t last = text.find_last_of("\r\n");
  return last == text.npos || text.substr(0, last + 1).ends_with("\r\n") ? "\r\n" : text.substr(last, 1);
}

}  // namespace

Txi::Txi(std::string text) : text_(std::move(text)) {
  require_readable(text_);
  entries_ = parse_entries(without_final_nuls(text_));
}

bool Txi::blank() const {
  return trimmed(std::string_view(text_).substr(first_line_offset(text_))).empty();
}

std::optional<std::string> Txi::value(std::string_view word) const {
  const Entry* entry = last_entry(entries_, word);
  if (entry == nullptr) return std::nullopt;
  return std::string(first_token(entry->value));
}

std::optional<double> Txi::number(std::string_view word) const {
  return parse_decimal(value(word).value_or(""));
}

bool Txi::is_on(std::string_view word) const {
  return number(word).value_or(0) != 0;
}

void Txi::set(std::string_view word, std::string_view value) {
  const std::string line = line_of(word, value);
  const std::string_view lines = without_final_nuls(text_);
  std::string text = text_;
  if (const Entry* entry = last_entry(entries_, word)) {
    const std::string_view old_line =
        trimmed(lines.substr(entry->offset, lines.find_first_of("\r\n", entry->offset) - entry->offset));
    text.replace(static_cast<std::size_t>(old_line.data() - lines.data()), old_line.size(), line);
  } else {
    const std::string_view line_end = line_end_style(lines);
    const bool last_line_is_open =
        lines.size() > first_line_offset(lines) && !lines.ends_with('\n') && !lines.ends_with('\r');
    text.insert(lines.size(), fmt::format("{}{}{}", last_line_is_open ? line_end : "", line, line_end));
  }
  *this = Txi(std::move(text));
}

void Txi::unset(std::string_view word) {
  const std::string lower = ascii_lower(word);
  std::string kept;
  std::size_t offset = 0;
  for (const Entry& entry : entries_) {
    if (entry.word != lower) continue;
    kept.append(text_, offset, entry.offset - offset);
    offset = entry.offset + entry.size_bytes;
  }
  *this = Txi(kept.append(text_, offset));
}

Txi Txi::for_game() const {
  std::string text;
  Lines lines(text_, first_line_offset(text_));
  while (const std::optional<std::string_view> line = lines.next()) {
    text += *line;
    if (line->data() + line->size() < text_.data() + text_.size()) text += "\r\n";
  }
  return Txi(std::move(text));
}

Txi txi_from_utf16(std::string_view bytes) {
  require_within_limit(bytes);
  return Txi(is_utf16(bytes) ? utf8_from_utf16(bytes) : std::string(bytes));
}

}  // namespace retrotex
