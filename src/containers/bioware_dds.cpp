#include "containers/bioware_dds.hpp"

#include <fmt/format.h>

#include <array>

#include "containers/parsed_header.hpp"
#include "core/byte_reader.hpp"
#include "core/findings/format.hpp"
#include "core/limits.hpp"

namespace retrotex {
namespace {

constexpr std::size_t header_bytes = 20;
constexpr std::size_t channels_offset = 8;
constexpr std::size_t reserved_offset = 9;
constexpr std::size_t reserved_bytes = 3;
constexpr std::size_t level_bytes_offset = 12;

constexpr std::uint8_t dxt1_channels = 3;
constexpr std::uint8_t dxt5_channels = 4;
constexpr std::array formats{PixelFormat::dxt1, PixelFormat::dxt5};

struct Header {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint8_t channels = 0;
  ByteSpan reserved;
  std::uint32_t level_0_bytes = 0;
  float alpha_mean = 0;

  bool has_known_channels() const { return channels == dxt1_channels || channels == dxt5_channels; }
};

Header read_header(const Bytes& start) {
  ByteReader reader(start, "the BioWare DDS header");
  reader.require(header_bytes);
  return {.width = reader.u32(),
          .height = reader.u32(),
          .channels = reader.u8(),
          .reserved = reader.take(reserved_bytes),
          .level_0_bytes = reader.u32(),
          .alpha_mean = reader.f32()};
}

// No count is stored, so the levels are those that fit.
void count_levels(ParsedHeader& parsed, std::uint64_t file_bytes, const ReadOptions& options) {
  const std::uint32_t whole = levels_that_fit(parsed.encoding, parsed.info.size, file_bytes - header_bytes);
  const std::uint32_t full = full_chain_levels(parsed.info.size);
  parsed.info.levels = parsed.stored_levels = std::max(1U, whole);
  fit_levels(parsed, file_bytes, options);
  if (whole == full) {
    report_trailing_bytes(parsed, file_bytes);
  } else if (whole > 0 && !(options.loose_txi && options.loose_txi->number("mipmap") == 0)) {
    parsed.report(format_finding("short-chain",
                                 fmt::format("the file holds {} of {} levels: {} bytes are missing", whole, full,
                                             parsed.end_of(full) - file_bytes),
                                 parsed.end()));
  }
}

ParsedHeader parse_header(const ByteSource& file, const ReadOptions& options) {
  const Bytes start = file.read(0, header_bytes);
  const Header header = read_header(start);
  if (!header.has_known_channels()) {
    throw Error(format_finding("bad-header",
                               fmt::format("this is neither a standard DDS, which starts with \"DDS \", nor a BioWare "
                                           "DDS, whose byte {} is 3 or 4 rather than {}",
                                           channels_offset, header.channels),
                               channels_offset));
  }
  ParsedHeader parsed{.info = {.kind = Kind::bioware_dds,
                               .size = checked_size(header.width, header.height, 0),
                               .row_order = RowOrder::bottom_first,
                               .alpha_mean = header.alpha_mean},
                      .data_offset = header_bytes};
  parsed.set_encoding(Encoding::of(header.channels == dxt1_channels ? PixelFormat::dxt1 : PixelFormat::dxt5));
  parsed.show("channels", std::to_string(header.channels));
  parsed.show("level 0 bytes", std::to_string(header.level_0_bytes));

  report_reserved_bytes(parsed, header.reserved, reserved_offset);
  if (const std::uint64_t computed = surface_bytes(parsed.encoding, parsed.info.size);
      header.level_0_bytes != computed) {
    parsed.report(format_finding(
        "wrong-level-size",
        fmt::format("the header gives level 0 {} bytes, but it takes {}", header.level_0_bytes, computed),
        level_bytes_offset));
  }
  count_levels(parsed, file.size(), options);
  return parsed;
}

TextureInfo describe(const ByteSource& file, const ReadOptions& options) {
  return parse_header(file, options).described();
}

TextureData read(const Bytes& file, const ReadOptions& options) {
  return cut_surfaces(parse_header(MemorySource(file), options), file);
}

Bytes write(const TextureData& texture, const WriteOptions& options) {
  ByteWriter writer(header_bytes + total_surface_bytes(texture));
  writer.u32(texture.info.size.width);
  writer.u32(texture.info.size.height);
  writer.u8(texture.encoding.format == PixelFormat::dxt1 ? dxt1_channels : dxt5_channels);
  write_reserved_bytes(options, reserved_bytes, writer);
  writer.u32(static_cast<std::uint32_t>(texture.surface(0, 0).size()));
  writer.f32(texture.info.alpha_mean.value_or(1.0F));
  write_surfaces(texture, options, writer);
  return std::move(writer).finish();
}

}  // namespace

constinit const Container bioware_dds_container{
    .kind = Kind::bioware_dds,
    .name = "bioware-dds",
    .title = "BioWare DDS",
    .extensions = {"dds"},
    .has_plausible_fields = [](const Bytes& start, std::uint64_t) { return looks_like_bioware_dds(start); },
    .row_order = RowOrder::bottom_first,
    .size_rule = SizeRule::bioware,
    .has_header_float = true,
    .formats = formats,
    .encoding_of = Encoding::of,
    .describe = describe,
    .read = read,
    .write = write};

bool looks_like_bioware_dds(const Bytes& start) {
  if (start.size() < header_bytes) return false;
  const Header header = read_header(start);
  const auto is_sane = [](std::uint32_t side) { return side >= 1 && side <= largest_side_texels; };
  return header.has_known_channels() && is_sane(header.width) && is_sane(header.height);
}

}  // namespace retrotex
