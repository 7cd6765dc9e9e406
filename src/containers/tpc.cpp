#include "containers/tpc.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "containers/tpc_layout.hpp"
#include "core/byte_reader.hpp"
#include "core/findings/common.hpp"
#include "core/findings/format.hpp"

namespace retrotex {
namespace {

constexpr std::uint8_t grey_encoding = 1;
constexpr std::uint8_t rgb_encoding = 2;
constexpr std::uint8_t rgba_encoding = 4;
constexpr std::uint8_t swizzled_encoding = 12;

constexpr std::array formats{PixelFormat::dxt1, PixelFormat::dxt5, PixelFormat::rgba, PixelFormat::rgb,
                             PixelFormat::grey};

TpcHeader read_header(const Bytes& start) {
  ByteReader reader(start, "the TPC header");
  reader.require(TpcHeader::size_bytes);
  return {.data_size = reader.u32(),
          .alpha_mean = reader.f32(),
          .sheet = {reader.u16(), reader.u16()},
          .encoding = reader.u8(),
          .level_count = reader.u8()};
}

ByteSpan reserved_bytes_of(const Bytes& start) {
  return start.span().subspan(TpcHeader::reserved_offset, TpcHeader::reserved_bytes);
}

std::optional<Encoding> encoding_named_by(const TpcHeader& header) {
  const bool blocks = header.data_size != 0;
  if (header.encoding == grey_encoding) return Encoding::of(PixelFormat::grey);
  if (header.encoding == rgb_encoding) return Encoding::of(blocks ? PixelFormat::dxt1 : PixelFormat::rgb);
  if (header.encoding == rgba_encoding) return Encoding::of(blocks ? PixelFormat::dxt5 : PixelFormat::rgba);
  if (header.encoding == swizzled_encoding && !blocks) return Encoding{PixelFormat::rgba, bgra_layout};
  return std::nullopt;
}

std::uint8_t encoding_byte_of(PixelFormat format) {
  if (format == PixelFormat::grey) return grey_encoding;
  return format == PixelFormat::dxt1 || format == PixelFormat::rgb ? rgb_encoding : rgba_encoding;
}

ParsedHeader parse_header(const ByteSource& file, const ReadOptions& options) {
  const Bytes start = file.read(0, TpcHeader::size_bytes);
  const TpcHeader header = read_header(start);
  const std::optional<Encoding> encoding = encoding_named_by(header);
  if (!encoding) {
    throw Error(format_finding("bad-header",
                               fmt::format("this is no TPC for KOTOR: its encoding byte is {} with a size field of {}, "
                                           "rather than 1, 2, 4, or 12 with no size",
                                           header.encoding, header.data_size),
                               TpcHeader::encoding_offset));
  }
  // The limit on a side is for one layer, and is applied once the layout is known.
  if (header.sheet.area() == 0) checked_size(header.sheet.width, header.sheet.height, TpcHeader::sheet_offset);

  ParsedHeader parsed{.info = {.kind = Kind::tpc, .row_order = RowOrder::bottom_first, .alpha_mean = header.alpha_mean},
                      .data_offset = TpcHeader::size_bytes};
  parsed.set_encoding(*encoding);
  parsed.show("data size", std::to_string(header.data_size));
  parsed.show("sheet", size_text(header.sheet));
  parsed.show("encoding", std::to_string(header.encoding));
  parsed.show("mip count", std::to_string(header.level_count));
  if (header.encoding == swizzled_encoding) {
    parsed.report(format_finding("xbox-swizzle", "the texels are swizzled for the Xbox", TpcHeader::encoding_offset));
  }
  report_reserved_bytes(parsed, reserved_bytes_of(start), TpcHeader::reserved_offset);
  read_tpc_layout(parsed, header, file, options);
  return parsed;
}

// A swizzled texel's index takes one bit of x and one of y in turn, from the lowest, while each has bits left.
Bytes unswizzled(const Bytes& surface, Size size) {
  std::uint32_t x_bits = 0;
  std::uint32_t y_bits = 0;
  for (std::uint32_t side = 1, bit = 1; side < std::max(size.width, size.height); side *= 2) {
    if (side < size.width) x_bits |= std::exchange(bit, bit * 2);
    if (side < size.height) y_bits |= std::exchange(bit, bit * 2);
  }
  // (part - bits) & bits adds one to a number whose bits are spread over `bits`.
  Buffer rows(surface.size());
  std::uint8_t* texel = rows.data();
  for (std::uint32_t y = 0, y_part = 0; y < size.height; ++y, y_part = (y_part - y_bits) & y_bits) {
    for (std::uint32_t x = 0, x_part = 0; x < size.width; ++x, x_part = (x_part - x_bits) & x_bits) {
      texel = std::copy_n(surface.data() + (x_part | y_part) * sizeof(Rgba), sizeof(Rgba), texel);
    }
  }
  return std::move(rows).finish();
}

TextureInfo describe(const ByteSource& file, const ReadOptions& options) {
  return parse_header(file, options).described();
}

TextureData read(const Bytes& file, const ReadOptions& options) {
  TextureData texture = cut_surfaces(parse_header(MemorySource(file), options), file);
  if (read_header(file).encoding != swizzled_encoding) return texture;
  for (std::size_t index = 0; index < texture.surfaces.size(); ++index) {
    const Size size = texture.level_size(static_cast<std::uint32_t>(index % texture.info.levels));
    if (sides_are_powers_of_two(size)) texture.surfaces[index] = unswizzled(texture.surfaces[index], size);
  }
  return texture;
}

std::string shape_of(const TextureInfo& info) {
  return fmt::format("{} {}, {} of {}x{} with {} levels", name_of(info.layout), name_of(info.format), info.layers,
                     info.size.width, info.size.height, info.levels);
}

[[noreturn]] void refuse_to_write(std::string message) {
  throw Error(format_finding("tpc-would-be-misread", std::move(message)));
}

TextureInfo read_back(const Bytes& file, const TextureInfo& meant) {
  try {
    return parse_header(MemorySource(file), {.loose_txi = meant.loose_txi}).info;
  } catch (const Error& error) {
    refuse_to_write("with this TXI the TPC could not be read: " + error.finding().message);
  }
}

void require_read_back_as(const TextureInfo& meant, const Txi& txi, const Bytes& file) {
  const TextureInfo found = read_back(file, meant);
  if (shape_of(found) != shape_of(meant) || found.grid != meant.grid) {
    refuse_to_write(
        fmt::format("with this TXI the TPC ({}) would be read as another ({})", shape_of(meant), shape_of(found)));
  }
  if (found.embedded_txi != txi)
    refuse_to_write("the TXI holds bytes that are not text, and would be taken for texels");
}

TpcHeader header_for(const TextureData& texture) {
  const TextureInfo& info = texture.info;
  const bool flipbook = info.layout == Layout::flipbook;
  const Size grid = flipbook ? info.grid : Size{1, info.layers};
  const std::uint64_t width = std::uint64_t{info.size.width} * grid.width;
  const std::uint64_t height = std::uint64_t{info.size.height} * grid.height;
  const std::uint64_t block_bytes =
      flipbook ? total_surface_bytes(texture) : surface_bytes(texture.encoding, info.size);
  if (std::max(width, height) > std::numeric_limits<std::uint16_t>::max() ||
      block_bytes > std::numeric_limits<std::uint32_t>::max()) {
    throw Error(common_finding("over-limit",
                               fmt::format("a sheet of {}x{} does not fit the fields of a TPC header", width, height)));
  }
  return {.data_size = is_block_format(info.format) ? static_cast<std::uint32_t>(block_bytes) : 0,
          .alpha_mean = info.alpha_mean.value_or(1.0F),
          .sheet = {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)},
          .encoding = encoding_byte_of(info.format),
          .level_count = static_cast<std::uint8_t>(flipbook ? 1 : info.levels)};
}

Bytes write(const TextureData& texture, const WriteOptions& options) {
  const TpcHeader header = header_for(texture);
  const Txi txi = texture.info.embedded_txi.value_or(Txi());
  ByteWriter writer(TpcHeader::size_bytes + total_surface_bytes(texture) + txi.text().size());
  writer.u32(header.data_size);
  writer.f32(header.alpha_mean);
  writer.u16(static_cast<std::uint16_t>(header.sheet.width));
  writer.u16(static_cast<std::uint16_t>(header.sheet.height));
  writer.u8(header.encoding);
  writer.u8(header.level_count);
  write_reserved_bytes(options, TpcHeader::reserved_bytes, writer);
  write_surfaces(texture, options, writer);
  writer.text(txi.text());

  Bytes file = std::move(writer).finish();
  require_read_back_as(texture.info, txi, file);
  return file;
}

}  // namespace

constinit const Container tpc_container{
    .kind = Kind::tpc,
    .name = "tpc",
    .title = "TPC",
    .extensions = {"tpc"},
    .has_plausible_fields = [](const Bytes& start, std::uint64_t) { return looks_like_tpc(start); },
    .row_order = RowOrder::bottom_first,
    .holds_cube = true,
    .holds_flipbook = true,
    .size_rule = SizeRule::bioware,
    .has_header_float = true,
    .embeds_txi = true,
    .formats = formats,
    .encoding_of = Encoding::of,
    .describe = describe,
    .read = read,
    .write = write};

bool looks_like_tpc(const Bytes& start) {
  if (start.size() < TpcHeader::size_bytes) return false;
  const TpcHeader header = read_header(start);
  const ByteSpan reserved = reserved_bytes_of(start);
  // A few reserved bytes may be set; no other kind of file has so many zeros there.
  return encoding_named_by(header) && header.sheet.area() != 0 &&
         std::count(reserved.begin(), reserved.end(), 0) * 2 >= std::ssize(reserved);
}

Bytes with_embedded_txi(const Bytes& file, const Txi& txi) {
  // The new text stands in for a loose one, so that it can give a flipbook the grid that its old text lacks.
  const ParsedHeader before = parse_header(MemorySource(file), {.loose_txi = txi});
  const std::size_t old_txi_bytes = before.info.embedded_txi.value_or(Txi()).text().size();
  const std::size_t kept_bytes = std::min<std::uint64_t>(before.end(), file.size() - old_txi_bytes);
  ByteWriter writer(kept_bytes + txi.text().size());
  writer.bytes(file.span().first(kept_bytes));
  writer.text(txi.text());

  Bytes edited = std::move(writer).finish();
  require_read_back_as(before.info, txi, edited);
  return edited;
}

}  // namespace retrotex
