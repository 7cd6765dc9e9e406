#include "containers/ppm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "containers/picture.hpp"
#include "core/buffer.hpp"
#include "core/findings/common.hpp"
#include "core/limits.hpp"

namespace retrotex {
namespace {

// Reads the decimal numbers of a header, or of a file that is all text.
class NetpbmScanner {
 public:
  NetpbmScanner(std::string_view text, std::size_t offset) : text_(text), offset_(offset) {}

  std::size_t offset() const { return offset_; }
  bool is_at_end() const { return offset_ >= text_.size(); }

  /// The digits of a two-tone file need no blanks between them.
  std::optional<std::uint32_t> number(std::size_t most_digits = 9) {
    while (!is_at_end() && (is_space(text_[offset_]) || text_[offset_] == '#')) skip_space_or_comment();
    const std::size_t start = offset_;
    std::uint32_t value = 0;
    for (; !is_at_end() && offset_ - start < most_digits && text_[offset_] >= '0' && text_[offset_] <= '9'; ++offset_) {
      value = value * 10 + static_cast<std::uint32_t>(text_[offset_] - '0');
    }
    return offset_ > start ? std::optional(value) : std::nullopt;
  }

  void skip_space_or_comment() {
    if (!is_at_end() && text_[offset_] == '#') offset_ = text_.find_first_of("\r\n", offset_);
    offset_ = is_at_end() ? text_.size() : offset_ + 1;
  }

  static bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

 private:
  std::string_view text_;
  std::size_t offset_;
};

struct PpmHeader {
  int type = 0;  // 1 to 3 are two-tone, grey and colour as text; 4 to 6 are the same as bytes.
  Size size;
  std::uint32_t largest_value = 1;
  std::uint64_t texels_offset = 0;

  bool is_text() const { return type <= 3; }
  bool is_two_tone() const { return type % 3 == 1; }
  PixelFormat format() const { return type % 3 == 0 ? PixelFormat::rgb : PixelFormat::grey; }
  std::size_t samples() const { return surface_bytes(Encoding::of(format()), size); }
  std::size_t sample_bytes() const { return largest_value > 255 ? 2 : 1; }
  std::size_t two_tone_row_bytes() const { return (size.width + 7) / 8; }

  /// For text, the fewest that could do.
  std::size_t stored_bytes() const {
    if (is_text()) return samples();
    return is_two_tone() ? two_tone_row_bytes() * size.height : samples() * sample_bytes();
  }
};

// Two letters are too few to go by, so the sides must follow, unless a comment runs on past these bytes.
bool has_ppm_signature(std::string_view start) {
  if (start.size() < 4 || start[0] != 'P' || start[1] < '1' || start[1] > '6') return false;
  if (!NetpbmScanner::is_space(start[2]) && start[2] != '#') return false;
  NetpbmScanner scanner(start, 2);
  const bool has_width = scanner.number().has_value();
  return (has_width && scanner.number()) || scanner.is_at_end();
}

PpmHeader read_ppm_header(const ByteSource& file) {
  const Bytes start = file.read(0, limits::ppm_header_bytes);
  NetpbmScanner scanner(start.text(), 2);
  const auto field = [&](std::string_view name) {
    const std::optional<std::uint32_t> value = scanner.number();
    if (value && !scanner.is_at_end()) return *value;
    if (scanner.is_at_end() && file.size() > start.size()) {
      throw Error(common_finding("over-limit", fmt::format("the header is past the limit of {} bytes", start.size())));
    }
    throw Error(picture_finding("picture-bad-header", fmt::format("the header gives no {}", name), scanner.offset()));
  };
  PpmHeader header{.type = start.text()[1] - '0'};
  const std::uint32_t width = field("width");
  header.size = checked_size(width, field("height"), 3);
  if (!header.is_two_tone()) header.largest_value = field("largest value");
  if (header.largest_value == 0 || header.largest_value > 65535) {
    throw Error(picture_finding("picture-bad-header",
                                fmt::format("the largest value is {}, but must be 1 to 65535", header.largest_value),
                                scanner.offset()));
  }
  // One blank ends the header. Some writers on Windows end it in CR LF, which the length gives away.
  const bool has_two_blanks = start.text().substr(scanner.offset()).starts_with("\r\n") &&
                              file.size() == scanner.offset() + 2 + header.stored_bytes();
  scanner.skip_space_or_comment();
  header.texels_offset = scanner.offset() + (has_two_blanks ? 1 : 0);
  return header;
}

TextureInfo ppm_info(const PpmHeader& header, std::uint64_t file_bytes, const ReadOptions& options) {
  TextureInfo info = picture_info(header.format(), header.size);
  info.header = {{"type", fmt::format("P{}", header.type)}, {"largest value", std::to_string(header.largest_value)}};
  const std::uint64_t remaining = file_bytes - header.texels_offset;
  require_plausible_size(header.size, header.samples(), header.texels_offset, remaining);
  if (remaining < header.stored_bytes() && !options.salvage) {
    throw damaged_picture(
        fmt::format("the pixels take at least {} bytes, but the file holds {}", header.stored_bytes(), remaining),
        header.texels_offset);
  }
  return info;
}

// What each stored value becomes. In a two-tone file, 1 is black.
std::vector<std::uint8_t> shades_of(const PpmHeader& header) {
  if (header.is_two_tone()) return {255, 0};
  std::vector<std::uint8_t> shades(header.largest_value + 1);
  for (std::uint32_t value = 0; value < shades.size(); ++value) {
    shades[value] = static_cast<std::uint8_t>((value * 255 + header.largest_value / 2) / header.largest_value);
  }
  return shades;
}

std::optional<std::uint32_t> binary_sample(const PpmHeader& header, ByteSpan stored, std::size_t index) {
  if (header.is_two_tone()) {
    const std::size_t x = index % header.size.width;
    const std::size_t offset = index / header.size.width * header.two_tone_row_bytes() + x / 8;
    if (offset >= stored.size()) return std::nullopt;
    return stored[offset] >> (7 - x % 8) & 1;
  }
  if ((index + 1) * header.sample_bytes() > stored.size()) return std::nullopt;
  return header.sample_bytes() == 1 ? stored[index] : stored[2 * index] << 8 | stored[2 * index + 1];
}

TextureData read_ppm(const Bytes& file, const ReadOptions& options) {
  const PpmHeader header = read_ppm_header(MemorySource(file));
  TextureData texture{.info = ppm_info(header, file.size(), options), .encoding = Encoding::of(header.format())};
  const ByteSpan stored = file.span().subspan(header.texels_offset);
  if (!header.is_text() && header.largest_value == 255 && stored.size() >= header.samples()) {
    texture.surfaces = {file.slice(header.texels_offset, header.samples())};
    return texture;
  }

  const std::vector<std::uint8_t> shades = shades_of(header);
  NetpbmScanner scanner(file.text(), header.texels_offset);
  Buffer texels(header.samples());
  for (std::size_t index = 0; index < texels.size(); ++index) {
    const std::optional<std::uint32_t> value =
        header.is_text() ? scanner.number(header.is_two_tone() ? 1 : 9) : binary_sample(header, stored, index);
    if (!value) {
      const auto rows = static_cast<std::uint32_t>(index / (texels.size() / header.size.height));
      keep_rows_before_damage(texels.span(), header.size, rows,
                              fmt::format("the bytes give {} of {} values", index, texels.size()), header.texels_offset,
                              options, texture.info.findings);
      break;
    }
    texels.data()[index] = shades[std::min(*value, header.largest_value)];
  }
  texture.surfaces = {std::move(texels).finish()};
  return texture;
}

}  // namespace

constinit const Container ppm_container{
    .kind = Kind::ppm,
    .name = "ppm",
    .title = "PPM",
    .extensions = {"ppm", "pgm", "pbm", "pnm"},
    .is_picture = true,
    .is_often_screenshot = true,
    .has_signature = has_ppm_signature,
    .without_signature = "this is not a PPM: it does not start with P1 to P6 and a size",
    .row_order = RowOrder::top_first,
    .describe = [](const ByteSource& file,
                   const ReadOptions& options) { return ppm_info(read_ppm_header(file), file.size(), options); },
    .read = read_ppm};

}  // namespace retrotex
