#include "containers/tpc_trailer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/findings/format.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace retrotex {
namespace {

constexpr std::size_t glance_bytes = 64;
constexpr std::size_t smallest_block_bytes = 8;
constexpr std::size_t stray_txi_bytes = 4096;
constexpr std::size_t shortest_word_letters = 3;
constexpr std::size_t longest_word_letters = 32;
constexpr std::string_view word_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
constexpr std::string_view blanks = " \t\r\n";

bool is_control(unsigned char byte) {
  return byte < ' ' && blanks.find(static_cast<char>(byte)) == std::string_view::npos;
}

bool is_ascii_text(unsigned char byte) {
  return byte <= '~' && !is_control(byte);
}

bool is_all_ascii_text(std::string_view bytes) {
  return std::all_of(bytes.begin(), bytes.end(), is_ascii_text);
}

// From the first word, and without the NULs or the end-of-file mark that may close a text.
std::string_view content_of(std::string_view bytes) {
  if (bytes.starts_with(utf8_byte_order_mark)) bytes.remove_prefix(utf8_byte_order_mark.size());
  bytes.remove_prefix(std::min(bytes.size(), bytes.find_first_not_of(blanks)));
  return bytes.substr(0, bytes.find_last_not_of(std::string_view("\0\x1A", 2)) + 1);
}

// A setting is a line of "word value".
bool opens_with_setting(std::string_view content) {
  const std::string_view line = content.substr(0, content.find_first_of("\r\n"));
  const std::size_t word_end = line.find_first_not_of(word_letters);
  return word_end >= shortest_word_letters && word_end < line.size() &&
         (line[word_end] == ' ' || line[word_end] == '\t') && is_all_ascii_text(line);
}

// Comments and values may be in any code page, but words are ASCII and short, unlike a run of grey texels.
bool could_be_text(std::string_view content) {
  const std::string_view word = content.substr(0, content.find_first_of(" \t\r\n#/;"));
  return std::none_of(content.begin(), content.end(), is_control) && is_all_ascii_text(word) &&
         word.size() <= longest_word_letters;
}

// Some writers count levels that they do not store, which leaves the TXI where a level should be.
std::uint64_t end_of_texels(const ParsedHeader& parsed, const ByteSource& file) {
  std::uint64_t end = file.size();
  // A flat area of plain texels can spell a word, so those are doubted only in a file that is too short.
  if (!is_block_format(parsed.encoding.format) && parsed.end() <= file.size()) return end;
  for (std::uint32_t levels = parsed.stored_levels - 1; levels >= 1; --levels) {
    const Bytes glance = file.read(parsed.end_of(levels), glance_bytes);
    const std::string_view content = content_of(glance.text());
    if (!is_all_ascii_text(content)) break;
    // A flat block has colours that may be letters, and selectors that may be "UUUU", but never in lower case.
    const std::string_view block = content.substr(0, smallest_block_bytes);
    if (opens_with_setting(content) && block == ascii_lower(block)) end = parsed.end_of(levels);
  }
  return end;
}

// Others store levels that they do not count.
void skip_uncounted_levels(ParsedHeader& parsed, std::uint32_t level_count, const ByteSource& file) {
  if (parsed.end() > file.size() || txi_at(file, parsed.end())) return;
  const std::uint32_t most = std::clamp(level_count, full_chain_levels(parsed.info.size), most_stored_levels);
  for (std::uint32_t levels = most; levels > parsed.stored_levels; --levels) {
    if (!texels_can_end_at(file, parsed.end_of(levels))) continue;
    if (levels > level_count) {
      parsed.report(format_finding(
          "bad-level-count",
          fmt::format("the file stores {} levels, but only the {} in its header are read", levels, parsed.info.levels),
          parsed.end()));
    }
    parsed.stored_levels = levels;
  }
}

// The settings at the end of a file whose texels are followed by something else.
std::string stray_txi(const ByteSource& file, std::uint64_t texels_end) {
  const std::uint64_t size_bytes = std::min<std::uint64_t>(stray_txi_bytes, file.size() - texels_end);
  const Bytes tail = file.read(file.size() - size_bytes, size_bytes);
  const std::string_view text = tail.text();
  std::size_t start = text.find_last_not_of('\0') + 1;
  while (start > 0 && is_ascii_text(text[start - 1])) --start;
  const auto starts_setting = [&](std::size_t offset) {
    return text[offset] >= 'a' && text[offset] <= 'z' &&
           opens_with_setting(content_of(text.substr(offset, glance_bytes)));
  };
  while (start < text.size() && !starts_setting(start)) ++start;
  return std::string(text.substr(start));
}

Txi txi_after(ParsedHeader& parsed, const ByteSource& file, std::uint64_t texels_end) {
  if (std::optional<Txi> txi = txi_at(file, texels_end)) return *std::move(txi);
  Txi txi(stray_txi(file, texels_end));
  if (txi.blank()) {
    report_trailing_bytes(parsed, file.size());
  } else {
    parsed.report(format_finding(
        "bytes-before-txi",
        fmt::format("{} bytes lie between the last level and the TXI", file.size() - texels_end - txi.text().size()),
        texels_end));
  }
  return txi;
}

}  // namespace

bool texels_can_end_at(const ByteSource& file, std::uint64_t offset) {
  return offset == file.size() || opens_with_setting(content_of(file.read(offset, glance_bytes).text()));
}

std::optional<Txi> txi_at(const ByteSource& file, std::uint64_t offset) {
  const auto is_txi = [](const Bytes& bytes) {
    const std::string_view content = content_of(bytes.text());
    return opens_with_setting(content) || could_be_text(content);
  };
  if (offset > file.size() || !is_txi(file.read(offset, glance_bytes))) return std::nullopt;
  const Bytes rest = file.read(offset, limits::txi_bytes + 1);
  if (!is_txi(rest)) return std::nullopt;
  return Txi(std::string(rest.text()));
}

void read_levels_and_txi(ParsedHeader& parsed, std::uint32_t level_count, const ByteSource& file,
                         const ReadOptions& options) {
  const std::uint64_t texels_end = end_of_texels(parsed, file);
  if (texels_end == file.size()) skip_uncounted_levels(parsed, level_count, file);
  fit_levels(parsed, texels_end, options);
  parsed.info.embedded_txi = txi_after(parsed, file, std::min(texels_end, parsed.end()));
}

}  // namespace retrotex
