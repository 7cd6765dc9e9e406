#include "containers/dds.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cstring>
#include <vector>

#include "containers/dds_pixel_format.hpp"
#include "containers/palette.hpp"
#include "containers/parsed_header.hpp"
#include "core/findings/format.hpp"

namespace retrotex {
namespace {

constexpr std::uint32_t header_bytes = 128;
constexpr std::uint32_t dx10_header_bytes = 20;
constexpr std::uint32_t standard_size_field = 124;
constexpr std::size_t reserved_bytes = 44;
constexpr std::size_t unused_end_bytes = 12;

constexpr std::uint32_t size_field_offset = 4;
constexpr std::uint32_t flags_offset = 8;
constexpr std::uint32_t height_offset = 12;
constexpr std::uint32_t pitch_offset = 20;
constexpr std::uint32_t level_count_offset = 28;
constexpr std::uint32_t reserved_offset = 32;
constexpr std::uint32_t four_cc_offset = 84;
constexpr std::uint32_t layout_caps_offset = 112;

// GIMP and ImageMagick sign the reserved bytes before these, and NVIDIA's tools those after them.
constexpr std::uint32_t mark_offset = 48;
constexpr std::size_t mark_bytes = 12;

constexpr std::string_view mark_of(RowOrder order) {
  return order == RowOrder::top_first ? "retrotexTOP1" : "retrotexBOT1";
}

constexpr std::uint32_t required_flags = 0x1007;
constexpr std::uint32_t pitch_flag = 0x8;
constexpr std::uint32_t level_count_flag = 0x20000;
constexpr std::uint32_t linear_size_flag = 0x80000;

constexpr std::uint32_t complex_cap = 0x8;
constexpr std::uint32_t texture_cap = 0x1000;
constexpr std::uint32_t mipmap_cap = 0x400000;
constexpr std::uint32_t cube_cap = 0x200;
constexpr std::uint32_t face_caps = 0xFC00;
constexpr std::uint32_t volume_cap = 0x200000;

constexpr std::uint32_t dx10_flat_dimension = 3;
constexpr std::uint32_t dx10_volume_dimension = 4;
constexpr std::uint32_t dx10_cube_flag = 4;
constexpr std::uint32_t dx10_alpha_mode_bits = 7;
constexpr std::uint32_t dx10_premultiplied = 2;

constexpr std::array formats{PixelFormat::dxt1, PixelFormat::dxt3, PixelFormat::dxt5,
                             PixelFormat::bc4,  PixelFormat::bc5,  PixelFormat::rgba,
                             PixelFormat::rgb,  PixelFormat::grey, PixelFormat::grey_alpha};

struct Header {
  std::uint32_t size_field = 0;
  std::uint32_t flags = 0;
  std::uint32_t height = 0;
  std::uint32_t width = 0;
  std::uint32_t pitch = 0;  // Or the length of level 0. Writers get it wrong so often that no reader trusts it.
  std::uint32_t depth = 0;
  std::uint32_t level_count = 0;
  ByteSpan reserved;
  DdsPixelFormat pixel_format;
  std::uint32_t caps = 0;
  std::uint32_t layout_caps = 0;
};

struct Dds {
  ParsedHeader parsed;
  bool has_padded_rows = false;
  /// `p8` has no alpha, so the indices into such a palette become RGBA. Otherwise it is empty.
  std::vector<Rgba> palette_with_alpha;
};

Header read_header(const Bytes& start) {
  ByteReader reader(start, "the DDS header");
  reader.require(header_bytes);
  reader.skip(dds_signature.size());
  return {.size_field = reader.u32(),
          .flags = reader.u32(),
          .height = reader.u32(),
          .width = reader.u32(),
          .pitch = reader.u32(),
          .depth = reader.u32(),
          .level_count = reader.u32(),
          .reserved = reader.take(reserved_bytes),
          .pixel_format = DdsPixelFormat::read(reader),
          .caps = reader.u32(),
          .layout_caps = reader.u32()};
}

void make_cube(TextureInfo& info) {
  if (info.size.width != info.size.height) {
    throw Error(format_finding(
        "bad-header", fmt::format("the faces of this cube are {}x{}, not square", info.size.width, info.size.height),
        height_offset));
  }
  info.layout = Layout::cube;
  info.layers = 6;
}

void read_layout(const Header& header, TextureInfo& info) {
  if ((header.layout_caps & volume_cap) != 0 && header.depth > 1) {
    refuse_unsupported_dds(fmt::format("a volume of {} slices", header.depth), layout_caps_offset);
  }
  if ((header.layout_caps & cube_cap) == 0) return;
  // Some writers flag the cube but none of its faces.
  if (const int faces = std::popcount(header.layout_caps & face_caps); faces != 0 && faces != 6) {
    refuse_unsupported_dds(fmt::format("a partial cube of {} faces", faces), layout_caps_offset);
  }
  make_cube(info);
}

Encoding premultiplied(const Encoding& encoding) {
  if (encoding.format == PixelFormat::dxt3) return Encoding::of(PixelFormat::dxt2);
  if (encoding.format == PixelFormat::dxt5) return Encoding::of(PixelFormat::dxt4);
  if (format_info(encoding.format).alpha_bits == 0 && encoding.packed.alpha.bits == 0) return encoding;
  refuse_unsupported_dds(fmt::format("{} with premultiplied alpha", name_of(encoding.format)), header_bytes + 16);
}

// GIMP's plug-in keeps other things than colour in DXT5 on request, and says so only beside its signature.
void refuse_gimp_encodings(const Bytes& start) {
  constexpr std::uint32_t offset = 44;
  const std::string_view tag = start.text().substr(offset, 4);
  if (tag == "YCG1" || tag == "YCG2") refuse_unsupported_dds("GIMP's YCoCg in place of RGB", offset);
  if (tag == "AEXP") refuse_unsupported_dds("GIMP's alpha exponent in place of RGB", offset);
}

std::vector<Rgba> read_palette(const ByteSource& file, ParsedHeader& parsed) {
  std::vector<Rgba> colours(256);
  const std::size_t palette_bytes = colours.size() * sizeof(Rgba);
  ByteReader reader(file.read(header_bytes, palette_bytes), "the DDS palette", header_bytes);
  std::memcpy(colours.data(), reader.take(palette_bytes).data(), palette_bytes);
  parsed.data_offset += palette_bytes;
  parsed.set_encoding(palette_encoding(colours));
  return palette_has_alpha(colours) ? colours : std::vector<Rgba>();
}

void describe_as_rgba(TextureInfo& info) {
  info.format = PixelFormat::rgba;
  info.memory_bytes *= sizeof(Rgba);
}

void expand_to_rgba(TextureData& texture, std::span<const Rgba> palette) {
  for (Bytes& surface : texture.surfaces) {
    Buffer colours(surface.size() * sizeof(Rgba));
    for (std::size_t texel = 0; texel < surface.size(); ++texel) {
      std::memcpy(colours.data() + texel * sizeof(Rgba), &palette[surface.data()[texel]], sizeof(Rgba));
    }
    surface = std::move(colours).finish();
  }
  texture.encoding = Encoding::of(PixelFormat::rgba);
  describe_as_rgba(texture.info);
}

void read_dx10_header(const ByteSource& file, const Header& header, ParsedHeader& parsed) {
  ByteReader reader(file.read(header_bytes, dx10_header_bytes), "the DX10 header", header_bytes);
  reader.require(dx10_header_bytes);
  const std::uint32_t dxgi_format = reader.u32();
  const std::uint32_t dimension = reader.u32();
  const std::uint32_t flags = reader.u32();
  const std::uint32_t array_size = reader.u32();
  const std::uint32_t alpha_mode = reader.u32() & dx10_alpha_mode_bits;

  parsed.set_encoding(dxgi_encoding(dxgi_format, header_bytes));
  if (dimension == dx10_volume_dimension && header.depth > 1) {
    refuse_unsupported_dds(fmt::format("a volume of {} slices", header.depth), header_bytes + 4);
  }
  if ((flags & dx10_cube_flag) != 0) make_cube(parsed.info);
  if (array_size > 1) refuse_unsupported_dds(fmt::format("an array of {} textures", array_size), header_bytes + 12);
  if (alpha_mode == dx10_premultiplied) parsed.set_encoding(premultiplied(parsed.encoding));
  parsed.data_offset += dx10_header_bytes;
  parsed.show("DXGI format", std::to_string(dxgi_format));
}

void choose_row_order(const Bytes& start, const ReadOptions& options, TextureInfo& info) {
  const std::optional<RowOrder> marked = dds_mark(start);
  const bool mark_decides = marked && options.dds_row_source != RowOrderSource::option;
  info.row_order = mark_decides ? *marked : options.dds_row_order;
  info.row_order_source = mark_decides ? RowOrderSource::mark : options.dds_row_source;
}

Bytes with_mark_bytes(const Bytes& file, std::string_view mark) {
  ByteWriter writer(file.size());
  writer.bytes(file.span().first(mark_offset));
  writer.text(mark);
  writer.zeros(mark_bytes - mark.size());
  writer.bytes(file.span().subspan(mark_offset + mark_bytes));
  return std::move(writer).finish();
}

Bytes header_without_mark(const Bytes& file) {
  return dds_mark(file) ? with_mark_bytes(file.slice(0, header_bytes), "") : file;
}

void report_oddities(const Header& header, ParsedHeader& parsed) {
  const auto expect = [&](std::string_view what, std::uint32_t found, std::uint32_t usual, std::uint32_t offset) {
    if (found == usual) return;
    parsed.report(
        format_finding("unusual-header", fmt::format("{} is {:#x} rather than {:#x}", what, found, usual), offset));
  };
  expect("the header's size", header.size_field, standard_size_field, size_field_offset);
  expect("the word of flags", header.flags, header.flags | required_flags, flags_offset);
  expect("the pixel format's size", header.pixel_format.size_bytes, DdsPixelFormat::standard_bytes,
         DdsPixelFormat::offset);
  report_reserved_bytes(parsed, header.reserved, reserved_offset);
}

void count_levels(const Header& header, std::uint64_t file_bytes, ParsedHeader& parsed) {
  const std::uint32_t count = header.level_count;
  const bool room_for_count = count <= most_stored_levels && parsed.end_of(count) <= file_bytes;
  // Without its flag the count promises nothing, but some writers only forget the flag.
  const bool counted = (header.flags & level_count_flag) != 0 || (header.caps & mipmap_cap) != 0 || room_for_count;
  parsed.set_level_count(counted ? count : 1, level_count_offset);
  // A writer that counts too many levels may also store them, as further 1x1 levels.
  if (room_for_count && parsed.end_of(count) == file_bytes) parsed.stored_levels = std::max(1U, count);
}

std::size_t row_bytes(const ParsedHeader& parsed, std::uint32_t level) {
  return level_size(parsed.info.size, level).width * parsed.encoding.unit_bytes();
}

std::size_t padded_row_bytes(const ParsedHeader& parsed, std::uint32_t level) {
  return (row_bytes(parsed, level) + 3) / 4 * 4;
}

// Many files claim a padded pitch that they do not have, so the length must prove it.
bool has_padded_rows(const ParsedHeader& parsed, std::uint64_t file_bytes) {
  if (is_block_format(parsed.encoding.format) || file_bytes == parsed.end()) return false;
  std::uint64_t layer_bytes = 0;
  for (std::uint32_t level = 0; level < parsed.stored_levels; ++level) {
    layer_bytes += std::uint64_t{padded_row_bytes(parsed, level)} * level_size(parsed.info.size, level).height;
  }
  return file_bytes == parsed.data_offset + parsed.info.layers * layer_bytes;
}

Bytes without_row_padding(const Bytes& file, const ParsedHeader& parsed) {
  ByteReader reader(file, "a padded row");
  ByteWriter writer(parsed.end());
  writer.bytes(reader.take(parsed.data_offset));
  for (std::uint32_t surface = 0; surface < parsed.info.layers * parsed.stored_levels; ++surface) {
    const std::uint32_t level = surface % parsed.stored_levels;
    for (std::uint32_t y = 0; y < level_size(parsed.info.size, level).height; ++y) {
      writer.bytes(reader.take(padded_row_bytes(parsed, level)).first(row_bytes(parsed, level)));
    }
  }
  return std::move(writer).finish();
}

Dds examine(const ByteSource& file, const ReadOptions& options) {
  const Bytes start = file.read(0, header_bytes);
  const Bytes unmarked = header_without_mark(start);
  const Header header = read_header(unmarked);
  ParsedHeader parsed{.info = {.kind = Kind::dds, .size = checked_size(header.width, header.height, height_offset)},
                      .data_offset = header_bytes};
  choose_row_order(start, options, parsed.info);
  parsed.show("flags", fmt::format("{:#x}", header.flags));
  parsed.show("mip count", std::to_string(header.level_count));
  parsed.show("pixel format", header.pixel_format.text());
  read_layout(header, parsed.info);
  if (header.pixel_format.has_dx10_header()) {
    read_dx10_header(file, header, parsed);
  } else {
    parsed.set_encoding(header.pixel_format.encoding());
  }
  refuse_gimp_encodings(start);
  std::vector<Rgba> palette = header.pixel_format.has_palette() ? read_palette(file, parsed) : std::vector<Rgba>();
  report_oddities(header, parsed);
  count_levels(header, file.size(), parsed);

  const bool padded = has_padded_rows(parsed, file.size());
  if (padded) {
    parsed.report(format_finding("padded-rows", "each row is padded to a multiple of 4 bytes", pitch_offset));
  } else {
    report_trailing_bytes(parsed, file.size());
    fit_levels(parsed, file.size(), options);
  }
  return {std::move(parsed), padded, std::move(palette)};
}

TextureInfo describe(const ByteSource& file, const ReadOptions& options) {
  Dds found = examine(file, options);
  TextureInfo info = std::move(found.parsed).described();
  if (!found.palette_with_alpha.empty()) describe_as_rgba(info);
  return info;
}

TextureData read(const Bytes& file, const ReadOptions& options) {
  Dds found = examine(MemorySource(file), options);
  const Bytes unpadded = found.has_padded_rows ? without_row_padding(file, found.parsed) : file;
  TextureData texture = cut_surfaces(std::move(found.parsed), unpadded);
  if (!found.palette_with_alpha.empty()) expand_to_rgba(texture, found.palette_with_alpha);
  return texture;
}

// Only the DXGI number says that colours are sRGB, so a rewrite keeps it for as long as it fits the texels.
std::optional<std::uint32_t> dxgi_format_to_keep(const Bytes& model, const Encoding& encoding) {
  if (model.empty() || !read_header(model).pixel_format.has_dx10_header()) return {};
  const std::uint32_t dxgi_format = ByteReader(model.slice(header_bytes, 4), "the DX10 header").u32();
  return dxgi_encoding(dxgi_format, header_bytes).decodes_like(encoding) ? std::optional(dxgi_format) : std::nullopt;
}

void write_dx10_header(std::uint32_t dxgi_format, bool cube, ByteWriter& writer) {
  writer.u32(dxgi_format);
  writer.u32(dx10_flat_dimension);
  writer.u32(cube ? dx10_cube_flag : 0);
  writer.u32(1);  // Array size
  writer.u32(0);  // Alpha mode
}

void write_reserved_bytes_with_mark(const TextureInfo& info, const WriteOptions& options, ByteWriter& writer) {
  const WriteOptions unmarked{.model_file = header_without_mark(options.model_file)};
  if (info.row_order_source == RowOrderSource::mark) {
    write_reserved_bytes(unmarked, mark_offset - reserved_offset, writer);
    writer.text(mark_of(info.row_order));
  }
  write_reserved_bytes(unmarked, reserved_offset + reserved_bytes - writer.offset(), writer);
}

Bytes write(const TextureData& texture, const WriteOptions& options) {
  const TextureInfo& info = texture.info;
  const bool blocks = is_block_format(texture.encoding.format);
  const bool mipmapped = info.levels > 1;
  const bool cube = info.layout == Layout::cube;
  const std::optional<std::uint32_t> dxgi_format = dxgi_format_to_keep(options.model_file, texture.encoding);

  ByteWriter writer(header_bytes + (dxgi_format ? dx10_header_bytes : 0) + total_surface_bytes(texture));
  writer.text(dds_signature);
  writer.u32(standard_size_field);
  writer.u32(required_flags | (blocks ? linear_size_flag : pitch_flag) | (mipmapped ? level_count_flag : 0));
  writer.u32(info.size.height);
  writer.u32(info.size.width);
  writer.u32(
      static_cast<std::uint32_t>(surface_bytes(texture.encoding, blocks ? info.size : Size{info.size.width, 1})));
  writer.u32(0);  // Depth
  writer.u32(info.levels);
  write_reserved_bytes_with_mark(info, options, writer);
  (dxgi_format ? DdsPixelFormat::dx10() : DdsPixelFormat::of(texture.encoding)).write(writer);
  writer.u32(texture_cap | (mipmapped ? mipmap_cap : 0) | (mipmapped || cube ? complex_cap : 0));
  writer.u32(cube ? cube_cap | face_caps : 0);
  writer.zeros(unused_end_bytes);
  if (dxgi_format) write_dx10_header(*dxgi_format, cube, writer);
  write_surfaces(texture, options, writer);
  return std::move(writer).finish();
}

}  // namespace

std::optional<RowOrder> dds_mark(const Bytes& start) {
  if (start.size() < header_bytes || !start.text().starts_with(dds_signature)) return {};
  for (const RowOrder order : {RowOrder::top_first, RowOrder::bottom_first}) {
    if (start.text().substr(mark_offset, mark_bytes) == mark_of(order)) return order;
  }
  return {};
}

Bytes with_dds_mark(const Bytes& file, RowOrder order) {
  if (file.size() < header_bytes || !file.text().starts_with(dds_signature) || dds_mark(file) == order) return file;
  return with_mark_bytes(file, mark_of(order));
}

std::string_view later_dds_four_cc(const Bytes& file) {
  const Bytes found = MemorySource(file).read(four_cc_offset, 4);
  for (const std::string_view later : {"DX10", "BC4U", "BC5U"}) {
    if (found.text() == later) return later;
  }
  return {};
}

constinit const Container dds_container{
    .kind = Kind::dds,
    .name = "dds",
    .title = "standard DDS",
    .extensions = {"dds"},
    .has_signature = [](std::string_view start) { return start.starts_with(dds_signature); },
    .holds_cube = true,
    .formats = formats,
    .encoding_of = dds_encoding_of,
    .describe = describe,
    .read = read,
    .write = write};

}  // namespace retrotex
