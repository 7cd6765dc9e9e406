#include "containers/three_df_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <utility>

#include "containers/parsed_header.hpp"
#include "core/findings/common.hpp"
#include "core/findings/format.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace retrotex {
namespace {

// Glide 3 knows these too, and the variants of fxt1, but no file that uses one has been found.
constexpr std::array<std::string_view, 7> voodoo5_name_starts{"fxt1",   "dxt",     "p6666",  "yuyv422",
                                                              "uyvy22", "uyvy422", "ayuv444"};

constexpr std::string_view signature = "3df v";
constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t most_glide_header_bytes = 99;
constexpr std::size_t most_glide_version_letters = 4;
constexpr std::size_t most_quoted_letters = 16;

std::string quoted(std::string_view token) {
  return '"' + as_plain_ascii(token.substr(0, most_quoted_letters)) + '"';
}

// Reads the header's words, as 3dfx's readers do with scanf, and keeps the findings.
class Scanner {
 public:
  Scanner(std::string_view text, Findings& findings) : text_(text), findings_(findings) {}

  std::size_t offset() const { return offset_; }

  void glide_rejects(std::string_view what, std::size_t offset) {
    findings_.push_back(format_finding("glide-rejects-header", fmt::format("Glide cannot load {}", what), offset));
  }

  // Moves to the next word, past blanks and comment lines, and gives its offset.
  std::size_t next_word() {
    for (skip(blanks); text_[offset_] == '#'; skip(blanks)) {
      if (!std::exchange(has_comment_, true)) glide_rejects("a header with a comment", offset_);
      offset_ = found(text_.find('\n', offset_));
    }
    return offset_;
  }

  std::string_view token() {
    const std::size_t start = offset_;
    offset_ = found(text_.find_first_of(blanks, start));
    return text_.substr(start, offset_ - start);
  }

  bool accept(std::string_view words) {
    const std::string_view typed = text_.substr(offset_, words.size());
    if (ascii_lower(typed) != words) return false;
    if (typed != words) glide_rejects(fmt::format("\"{}\" in place of \"{}\"", typed, words), offset_);
    offset_ += words.size();
    return true;
  }

  void expect(std::string_view words) {
    if (accept(words)) return;
    const std::string_view rest = text_.substr(offset_, most_quoted_letters);
    if (words.starts_with(ascii_lower(rest))) refuse_unfinished();
    refuse(fmt::format("\"{}\"", words), rest, offset_);
  }

  // 3dfx's readers take C literals: 0x starts a hexadecimal number, and 0 an octal one.
  std::uint32_t number() {
    const std::size_t start = next_word();
    const std::string_view typed = token();
    const bool hexadecimal = typed.starts_with("0x") || typed.starts_with("0X");
    const std::string_view digits = typed.substr(hexadecimal ? 2 : 0);
    const int base = hexadecimal ? 16 : typed.starts_with('0') ? 8 : 10;
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (error != std::errc() || end != digits.data() + digits.size()) refuse("a number", typed, start);
    return value;
  }

  void finish_line() {
    skip(" \t\r");
    if (text_[offset_] != '\n') refuse("a line end", text_.substr(offset_), offset_);
    ++offset_;
  }

  [[noreturn]] static void refuse(std::string_view expected, std::string_view typed, std::size_t offset) {
    throw Error(format_finding(
        "bad-header", fmt::format("the 3DF header should have {} at byte {}, not {}", expected, offset, quoted(typed)),
        offset));
  }

 private:
  void skip(std::string_view letters) { offset_ = found(text_.find_first_not_of(letters, offset_)); }

  std::size_t found(std::size_t position) const {
    if (position == std::string_view::npos) refuse_unfinished();
    return position;
  }

  [[noreturn]] void refuse_unfinished() const {
    if (text_.size() >= limits::three_df_header_bytes) {
      throw Error(common_finding("over-limit",
                                 fmt::format("the 3DF header is longer than the limit of {} bytes", text_.size()), 0));
    }
    throw Error(common_finding(
        "truncated", fmt::format("the file ends inside the 3DF header, after {} bytes", text_.size()), text_.size()));
  }

  std::string_view text_;
  Findings& findings_;
  std::size_t offset_ = 0;
  bool has_comment_ = false;
};

void read_version(Scanner& scanner, ThreeDfHeader& header) {
  scanner.expect(signature);
  header.version = as_plain_ascii(scanner.token());
  if (header.version.empty() || header.version.size() > most_glide_version_letters) {
    scanner.glide_rejects(fmt::format("the version {}", quoted(header.version)), signature.size());
  }
}

void read_format(Scanner& scanner, ThreeDfHeader& header) {
  const std::size_t line_offset = scanner.next_word();
  if (scanner.accept("color format:")) scanner.glide_rejects("\"color format:\" before the format's name", line_offset);
  const std::size_t offset = scanner.next_word();
  const std::string_view typed = scanner.token();
  const std::string name = ascii_lower(typed);

  const auto known = std::find_if(three_df_formats.begin(), three_df_formats.end(),
                                  [&](auto format) { return name_of(format) == name; });
  if (known != three_df_formats.end()) {
    header.format = *known;
    if (typed == name) return;
    header.findings.push_back(format_finding("texus-rejects-header",
                                             fmt::format("the format's name {} has capitals", quoted(typed)), offset));
  } else if (name == "true") {
    header.format = PixelFormat::argb8888;
    scanner.glide_rejects("\"true\" as a name for argb8888", offset);
  } else if (std::any_of(voodoo5_name_starts.begin(), voodoo5_name_starts.end(),
                         [&](std::string_view start) { return name.starts_with(start); })) {
    throw Error(format_finding(
        "unsupported-format", fmt::format("the Voodoo 4/5 format {} is not supported in a 3DF", quoted(name)), offset));
  } else {
    Scanner::refuse("the name of a pixel format", typed, offset);
  }
}

void read_lod_range(Scanner& scanner, ThreeDfHeader& header) {
  const std::size_t offset = scanner.next_word();
  scanner.expect("lod range:");
  const std::uint32_t smallest = header.smallest_side = scanner.number();
  const std::uint32_t largest = header.largest_side = scanner.number();
  if (!std::has_single_bit(smallest) || !std::has_single_bit(largest) || smallest > largest) {
    Scanner::refuse("two powers of two, the smaller first,", fmt::format("{} {}", smallest, largest), offset);
  }
  checked_size(largest, largest, offset);
  if (largest <= most_glide_side) return;
  scanner.glide_rejects(fmt::format("a side above {}", most_glide_side), offset);
  header.findings.back().remedy = fmt::format("convert it with --max-size {}", most_glide_side);
}

void read_aspect(Scanner& scanner, ThreeDfHeader& header) {
  const std::size_t offset = header.aspect_offset = scanner.next_word();
  scanner.expect("aspect ratio:");
  const Size aspect = header.aspect = {scanner.number(), scanner.number()};
  const auto [shorter, longer] = std::minmax(aspect.width, aspect.height);
  if (shorter != 1 || !std::has_single_bit(longer) || longer > most_three_df_ratio) {
    Scanner::refuse("a ratio of 1 to 1, 2, 4 or 8", fmt::format("{} {}", aspect.width, aspect.height), offset);
  }
  if (header.largest_side < longer) {
    scanner.glide_rejects(fmt::format("a ratio of {} with a longer side of {}", longer, header.largest_side), offset);
  }
}

// Glide collects four lines in a small buffer, whatever they hold. texus skips one byte after the last number.
void judge_lines(std::string_view text, std::size_t last_number_end, Scanner& scanner, ThreeDfHeader& header) {
  const auto lines = std::count(text.begin(), text.end(), '\n');
  if (lines != 4) scanner.glide_rejects(fmt::format("a header of {} lines rather than 4", lines), 0);
  if (text.size() > most_glide_header_bytes) {
    scanner.glide_rejects(
        fmt::format("a header of {} bytes, since it has room for {}", text.size(), most_glide_header_bytes), 0);
  }
  if (last_number_end + 1 < text.size()) {
    header.findings.push_back(format_finding("texus-rejects-header",
                                             fmt::format("the header ends in {}, so texus reads the texels too early",
                                                         header.ends_in_cr_lf ? "CR LF" : "a blank"),
                                             last_number_end));
  }
  if (const std::string usual = header.text(); header.findings.empty() && text != usual) {
    const auto difference = std::mismatch(text.begin(), text.end(), usual.begin(), usual.end()).first;
    header.findings.push_back(format_finding("unusual-header",
                                             "the header's spacing or numbers are not as texus writes them",
                                             static_cast<std::uint64_t>(difference - text.begin())));
  }
}

}  // namespace

std::string ThreeDfHeader::text() const {
  const bool version_fits = !version.empty() && version.size() <= most_glide_version_letters;
  return fmt::format("{}{}\n{}\nlod range: {} {}\naspect ratio: {} {}\n", signature,
                     version_fits ? version : ThreeDfHeader().version, name_of(format), smallest_side, largest_side,
                     aspect.width, aspect.height);
}

bool has_three_df_signature(std::string_view start) {
  return ascii_lower(start.substr(0, signature.size())) == signature;
}

ThreeDfHeader parse_three_df_header(std::string_view start) {
  ThreeDfHeader header;
  Scanner scanner(start, header.findings);
  read_version(scanner, header);
  read_format(scanner, header);
  read_lod_range(scanner, header);
  read_aspect(scanner, header);
  const std::size_t last_number_end = scanner.offset();
  scanner.finish_line();

  const std::string_view text = start.substr(0, scanner.offset());
  header.size_bytes = text.size();
  header.ends_in_cr_lf = text.ends_with("\r\n");
  judge_lines(text, last_number_end, scanner, header);
  return header;
}

}  // namespace retrotex
