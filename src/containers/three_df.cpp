#include "containers/three_df.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "codecs/colour_table.hpp"
#include "containers/parsed_header.hpp"
#include "containers/three_df_header.hpp"
#include "core/findings/format.hpp"
#include "core/limits.hpp"

namespace retrotex {
namespace {

constexpr std::size_t ncc_y_words = 16;

struct ThreeDf {
  ParsedHeader parsed;
  std::size_t table_offset = 0;
  std::optional<Bytes> mended_file;  // Where the file was copied in text mode, this is what the parsed describes.
};

ThreeDfHeader read_header(const ByteSource& file) {
  return parse_three_df_header(file.read(0, limits::three_df_header_bytes).text());
}

ParsedHeader parse_header(const ThreeDfHeader& header, const ReadOptions& options) {
  ParsedHeader parsed{.info = {.kind = Kind::three_df,
                               .size = {std::max(1U, header.largest_side / header.aspect.height),
                                        std::max(1U, header.largest_side / header.aspect.width)},
                               .findings = header.findings},
                      .data_offset = header.size_bytes + stored_table_bytes(format_info(header.format).storage)};
  parsed.set_encoding(Encoding::of(header.format));
  parsed.info.levels = parsed.stored_levels = std::countr_zero(header.largest_side / header.smallest_side) + 1;
  parsed.show("version", header.version);
  parsed.show("lod range", fmt::format("{} {}", header.smallest_side, header.largest_side));
  parsed.show("aspect ratio", fmt::format("{} {}", header.aspect.width, header.aspect.height));

  if (Size& size = parsed.info.size; options.swap_aspect && size.width != size.height) {
    std::swap(size.width, size.height);
    parsed.report(format_finding(
        "aspect-swapped", fmt::format("read as {0}x{1}, although the header says {1}x{0}", size.width, size.height),
        header.aspect_offset));
  }
  return parsed;
}

// A sound file may have a CR LF header too. In a damaged one every LF of the body has a CR before it as well.
std::optional<Bytes> without_added_carriage_returns(const Bytes& file, std::size_t header_bytes,
                                                    std::uint64_t sound_bytes) {
  const std::string_view text = file.text();
  if (text.find('\n', header_bytes) >= sound_bytes) return std::nullopt;
  ByteWriter mended(file.size());
  mended.text(text.substr(0, header_bytes));
  bool has_bare_feed = false;
  for (std::size_t offset = header_bytes; offset < text.size(); ++offset) {
    has_bare_feed |= text[offset] == '\n' && text[offset - 1] != '\r';
    if (!text.substr(offset).starts_with("\r\n")) mended.u8(file.data()[offset]);
  }
  if (has_bare_feed && mended.offset() != sound_bytes) return std::nullopt;
  return std::move(mended).finish();
}

// Stripping takes a few bytes in a hundred at most, so a file that lacks more was cut off.
bool looks_stripped(const ByteSource& file, std::uint64_t sound_bytes) {
  return (sound_bytes - file.size()) * 8 <= sound_bytes &&
         file.read_all().text().find_first_of("\r\x1A") == std::string_view::npos;
}

// The bytes that a 3DF lacks are usually scattered, so even its first level cannot be trusted.
void refuse_or_salvage(ParsedHeader& parsed, const ByteSource& file, const ReadOptions& options) {
  const std::string shortfall = fmt::format("the header calls for {} bytes but the file has {}, so {} are missing",
                                            parsed.end(), file.size(), parsed.end() - file.size());
  Finding damage =
      looks_stripped(file, parsed.end())
          ? format_finding("text-mode-stripping",
                           shortfall + "; it has no 0D or 1A byte, the sign of a copy made in text mode", file.size())
          : format_finding("missing-pixels", shortfall, file.size());
  if (!options.salvage) throw Error(std::move(damage));

  const std::uint64_t present = file.size() - std::min(file.size(), parsed.data_offset);
  const std::uint32_t whole = levels_that_fit(parsed.encoding, parsed.info.size, present);
  parsed.report(
      format_finding("salvaged",
                     fmt::format("{}; {} of {} levels can be read whole, and texels after a lost byte are shifted",
                                 damage.message, whole, parsed.info.levels),
                     file.size()));
  parsed.info.levels = parsed.stored_levels = std::max(1U, whole);
  fit_levels(parsed, file.size(), options);
}

// The words are big-endian. The card takes 8 bits of a Y word, and 9 signed bits of an I or Q word.
void check_ncc_table(ParsedHeader& parsed, const Bytes& table, std::size_t table_offset) {
  for (std::size_t word = 0; word < table.size() / 2; ++word) {
    const auto value = static_cast<std::int16_t>(table.data()[2 * word] << 8 | table.data()[2 * word + 1]);
    const int lowest = word < ncc_y_words ? 0 : -256;
    if (value >= lowest && value <= 255) continue;
    parsed.report(format_finding("ncc-out-of-range",
                                 fmt::format("word {} of the NCC table is {}, outside {} to 255", word, value, lowest),
                                 table_offset + 2 * word));
    return;
  }
}

// Only a file of the wrong length is read beyond its header and table.
ThreeDf examine(const ByteSource& stored, const ReadOptions& options) {
  const ThreeDfHeader header = read_header(stored);
  ThreeDf found{parse_header(header, options), header.size_bytes};
  ParsedHeader& parsed = found.parsed;
  if (header.ends_in_cr_lf && stored.size() > parsed.end()) {
    found.mended_file = without_added_carriage_returns(stored.read_all(), header.size_bytes, parsed.end());
  }
  const MemorySource mended(found.mended_file.value_or(Bytes()));
  const ByteSource& file = found.mended_file ? mended : stored;
  if (found.mended_file) {
    parsed.report(
        format_finding("text-mode-expansion",
                       fmt::format("a copy in text mode added {} CR bytes after the header, which are left out",
                                   stored.size() - file.size()),
                       header.size_bytes));
  }

  report_trailing_bytes(parsed, file.size());
  if (file.size() < parsed.end()) refuse_or_salvage(parsed, file, options);
  if (format_info(header.format).storage == Storage::ncc) {
    check_ncc_table(parsed, file.read(header.size_bytes, stored_table_bytes(Storage::ncc)), header.size_bytes);
  }
  return found;
}

TextureInfo describe(const ByteSource& file, const ReadOptions& options) {
  return examine(file, options).parsed.described();
}

TextureData read(const Bytes& stored, const ReadOptions& options) {
  ThreeDf found = examine(MemorySource(stored), options);
  const Bytes file = found.mended_file.value_or(stored);
  if (Encoding& encoding = found.parsed.encoding; needs_table(encoding.format)) {
    const Storage storage = format_info(encoding.format).storage;
    encoding.table = read_colour_table(storage, file.slice(found.table_offset, stored_table_bytes(storage)));
  }
  return cut_surfaces(std::move(found.parsed), file);
}

Bytes write(const TextureData& texture, const WriteOptions& options) {
  const Size size = texture.info.size;
  const auto [shorter, longer] = std::minmax(size.width, size.height);
  ThreeDfHeader header{.format = texture.encoding.format,
                       .smallest_side = longer >> (texture.info.levels - 1),
                       .largest_side = longer,
                       .aspect = {size.width / shorter, size.height / shorter}};
  if (!options.model_file.empty()) header.version = read_header(MemorySource(options.model_file)).version;
  const std::string text = header.text();
  const Bytes table = needs_table(header.format) ? texture.encoding.table->stored : Bytes();

  ByteWriter writer(text.size() + table.size() + total_surface_bytes(texture));
  writer.text(text);
  writer.bytes(table.span());
  write_surfaces(texture, options, writer);
  return std::move(writer).finish();
}

}  // namespace

constinit const Container three_df_container{
    .kind = Kind::three_df,
    .name = "3df",
    .title = "3DF",
    .extensions = {"3df"},
    .has_signature = has_three_df_signature,
    .without_signature =
        "this is not a 3dfx texture, whose first bytes are \"3df v\" (some games keep 3D models under this extension)",
    .row_order = RowOrder::top_first,
    .size_rule = SizeRule::glide,
    .formats = three_df_formats,
    .encoding_of = Encoding::of,
    .describe = describe,
    .read = read,
    .write = write};

bool three_df_holds(Size size) {
  const auto [shorter, longer] = std::minmax(size.width, size.height);
  return sides_are_powers_of_two(size) && longer <= most_glide_side && longer <= shorter * most_three_df_ratio;
}

}  // namespace retrotex
