#include "containers/png.hpp"

#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>

#include "codecs/colour_table.hpp"
#include "containers/picture.hpp"
#include "containers/png_filter.hpp"
#include "containers/png_inflate.hpp"
#include "containers/png_parts.hpp"
#include "core/byte_reader.hpp"

namespace retrotex {
namespace {

constexpr std::size_t size_offset = 16;
constexpr std::size_t header_end = 33;
constexpr std::string_view end_chunk("\0\0\0\0IEND\xae\x42\x60\x82", 12);
constexpr std::array written_formats{PixelFormat::rgba, PixelFormat::rgb, PixelFormat::grey, PixelFormat::grey_alpha,
                                     PixelFormat::p8};

std::uint32_t big_endian_u32(ByteReader& reader) {
  std::uint32_t value = 0;
  for (const std::uint8_t byte : reader.take(4)) value = value << 8 | byte;
  return value;
}

struct Chunk {
  std::uint64_t offset = 0;
  std::uint32_t data_bytes = 0;
  std::string type;

  std::uint64_t data_offset() const { return offset + png_chunk_head_bytes; }
  std::uint64_t end() const { return data_offset() + data_bytes + png_checksum_bytes; }
};

Chunk chunk_at(const ByteSource& file, std::uint64_t offset) {
  ByteReader reader(file.read(offset, png_chunk_head_bytes), "a PNG chunk", offset);
  reader.require(png_chunk_head_bytes);
  return {offset, big_endian_u32(reader), std::string(reader.text(4))};
}

// All that comes before the pixels.
struct Header {
  Size size;
  std::uint8_t depth_bits = 0;
  PngColourType colour{};
  bool interlaced = false;
  std::optional<Chunk> palette, transparency, animation;
  std::uint64_t data_offset = 0;  // Of the first IDAT chunk.

  PixelFormat format() const {
    if (colour.format == PixelFormat::grey) return transparency ? PixelFormat::grey_alpha : PixelFormat::grey;
    if (format_info(colour.format).alpha_bits > 0) return colour.format;
    return transparency ? PixelFormat::rgba : colour.format;
  }

  // Whether unfiltering its rows gives its texels.
  bool is_plain() const { return depth_bits == 8 && !interlaced && format() == colour.format; }

  // Each row is led by a filter byte. Interlacing adds a little to this.
  std::size_t inflated_bytes() const {
    return (1 + (std::size_t{size.width} * colour.channels * depth_bits + 7) / 8) * size.height;
  }
};

Error bad_header(std::string message, std::uint64_t offset) {
  return Error(picture_finding("picture-bad-header", std::move(message), offset));
}

PngColourType checked_colour_type(std::uint8_t code, std::uint8_t depth_bits) {
  for (const PngColourType& type : png_colour_types) {
    const bool depth_allowed = std::has_single_bit(depth_bits) && depth_bits >= (type.channels == 1 ? 1 : 8) &&
                               depth_bits <= (type.format == PixelFormat::p8 ? 8 : 16);
    if (type.code == code && depth_allowed) return type;
  }
  throw bad_header(fmt::format("PNG has no colour type {} with {} bits a channel", code, depth_bits), size_offset + 8);
}

Header read_first_chunk(const ByteSource& file) {
  ByteReader reader(file.read(0, header_end), "the PNG header");
  reader.require(header_end);
  if (reader.text(png_signature.size()) != png_signature) throw bad_header("the first bytes are not PNG's", 0);
  if (big_endian_u32(reader) != 13 || reader.text(4) != "IHDR") {
    throw bad_header("the PNG's first chunk is not an IHDR of 13 bytes", png_signature.size());
  }
  Header header;
  const std::uint32_t width = big_endian_u32(reader);
  header.size = checked_size(width, big_endian_u32(reader), size_offset);
  header.depth_bits = reader.u8();
  header.colour = checked_colour_type(reader.u8(), header.depth_bits);
  const std::uint64_t methods_offset = reader.offset();
  const ByteSpan methods = reader.take(3);
  if (methods[0] != 0 || methods[1] != 0 || methods[2] > 1) {
    throw bad_header("the PNG names an unknown compression, filter or interlace method", methods_offset);
  }
  header.interlaced = methods[2] == 1;
  return header;
}

Header read_header(const ByteSource& file) {
  Header header = read_first_chunk(file);
  Chunk chunk = chunk_at(file, header_end);
  for (; chunk.type != "IDAT"; chunk = chunk_at(file, chunk.end())) {
    if (chunk.type == "IEND") throw bad_header("the PNG ends without any pixels", chunk.offset);
    if (chunk.type == "PLTE" && header.colour.format == PixelFormat::p8) header.palette = chunk;
    if (chunk.type == "tRNS") header.transparency = chunk;
    if (chunk.type == "acTL") header.animation = chunk;
  }
  header.data_offset = chunk.offset;
  if (header.colour.format == PixelFormat::p8 && !header.palette) {
    throw bad_header("the PNG is indexed, but has no palette", chunk.offset);
  }
  if (const auto& palette = header.palette;
      palette && (palette->data_bytes == 0 || palette->data_bytes % 3 != 0 || palette->data_bytes > 3 * 256)) {
    throw bad_header(fmt::format("a palette of {} bytes is not 1 to 256 colours", palette->data_bytes),
                     palette->offset);
  }
  require_plausible_size(header.size, header.inflated_bytes(), chunk.data_offset(), file.size() - chunk.data_offset());
  return header;
}

TextureInfo info_of(const Header& header, const ByteSource& file) {
  TextureInfo info{.kind = Kind::png, .format = header.format(), .size = header.size};
  info.memory_bytes = surface_bytes(Encoding::of(info.format), info.size);
  info.header = {{"colour type", fmt::format("{} ({})", header.colour.code, header.colour.name)},
                 {"bits a channel", std::to_string(header.depth_bits)},
                 {"interlaced", header.interlaced ? "yes" : "no"}};
  if (header.palette) info.header.push_back({"palette", fmt::format("{} colours", header.palette->data_bytes / 3)});
  if (header.transparency) info.header.push_back({"transparency", "tRNS chunk"});

  if (header.depth_bits == 16) {
    info.findings.push_back(picture_finding("png-16-bit", "16-bit channels are rounded to 8 bits", size_offset + 8));
  }
  if (header.animation) {
    info.findings.push_back(
        picture_finding("png-animated", "only the still picture of this animation is read", header.animation->offset));
  }
  if (const std::uint64_t last = file.size() - end_chunk.size();
      file.read(last, end_chunk.size()).text() != end_chunk) {
    info.findings.push_back(picture_finding("png-odd-ending", "the last bytes are not PNG's end chunk", last));
  }
  return info;
}

TextureInfo describe_png(const ByteSource& file, const ReadOptions& /*options*/) {
  return info_of(read_header(file), file);
}

struct Damage {
  std::string what;
  std::uint64_t offset = 0;
};

// The chunks that the texels depend on, as views of the file.
struct Contents {
  std::vector<ByteSpan> chunks;  // IHDR, PLTE and tRNS, whole.
  std::vector<ByteSpan> stream;  // The data of each IDAT.
  std::optional<Damage> damage;  // The first that was met.

  void add(const Chunk& chunk, const Bytes& file) {
    const ByteSpan rest = file.span().subspan(chunk.data_offset());
    const ByteSpan data = rest.first(std::min<std::size_t>(chunk.data_bytes, rest.size()));
    if (chunk.type == "IDAT") {
      stream.push_back(data);
    } else {
      chunks.push_back(file.span().subspan(chunk.offset, chunk.end() - chunk.offset));
    }
    if (damage) return;
    if (chunk.end() > file.size()) {
      damage = {fmt::format("the {} chunk needs {} bytes at offset {} but {} remain", chunk.type,
                            chunk.end() - chunk.data_offset(), chunk.data_offset(), rest.size()),
                chunk.data_offset()};
    } else if (const auto checksum = big_endian_bytes(libdeflate_crc32(0, data.data() - 4, 4 + data.size()));
               !std::equal(checksum.begin(), checksum.end(), &rest[data.size()])) {
      damage = {fmt::format("the {} bytes of the {} chunk at offset {} fail their checksum", data.size(), chunk.type,
                            chunk.offset),
                chunk.offset};
    }
  }
};

Contents gather_contents(const Header& header, const Bytes& file) {
  const MemorySource source(file);
  Contents contents;
  contents.add(chunk_at(source, png_signature.size()), file);
  if (header.palette) contents.add(*header.palette, file);
  if (header.transparency) contents.add(*header.transparency, file);
  for (std::uint64_t offset = header.data_offset; offset + png_chunk_head_bytes <= file.size();) {
    const Chunk chunk = chunk_at(source, offset);
    if (chunk.type == "IEND") break;
    if (chunk.type == "IDAT") contents.add(chunk, file);
    offset = chunk.end();
  }
  return contents;
}

// Empty if the stream is corrupt, cut short or far too long, or names an unknown filter.
Bytes plain_texels(std::span<const ByteSpan> stream, const Header& header) {
  Inflater inflater(stream);
  const Bytes texels = unfilter_png_rows(header.size, header.colour.channels,
                                         [&](MutableByteSpan lines) { return inflater.read(lines); });
  // Some writers append a little. Far more than that is a bomb.
  return inflater.ends_within(4 * header.size.height + 0x10000) ? texels : Bytes();
}

struct Decoded {
  Bytes texels;  // Zeros past the progress made.
  PngProgress progress;
};

Decoded decode_with_libpng(const Contents& contents, const Header& header, bool is_damaged) {
  Buffer texels(surface_bytes(Encoding::of(header.format()), header.size));
  const PngProgress progress =
      decode_png_stream(contents.chunks, contents.stream, header.format(), is_damaged, texels.span());
  const std::size_t filled_rows = std::min<std::size_t>(progress.rows, header.size.height);
  std::fill(texels.data() + texels.size() / header.size.height * filled_rows, texels.data() + texels.size(), 0);
  return {std::move(texels).finish(), progress};
}

std::shared_ptr<const ColourTable> read_palette(const Chunk& chunk, const Bytes& file, ByteSpan indices) {
  ByteReader reader(file.slice(chunk.data_offset(), chunk.data_bytes), "the palette", chunk.data_offset());
  std::vector<Rgba> colours(chunk.data_bytes / 3);
  for (Rgba& colour : colours) colour = {reader.u8(), reader.u8(), reader.u8(), 255};
  // libpng and Pillow show an index past the palette's end as black.
  if (colours.size() < 256 && std::ranges::max(indices) >= colours.size()) colours.push_back({0, 0, 0, 255});
  return palette_of(colours);
}

// For a palette with alpha, whose picture is read as `rgba`.
IndexedSurface indexed_form(const Contents& contents, Header header, const Bytes& file) {
  header.transparency.reset();
  IndexedSurface indexed{Encoding::of(PixelFormat::p8), decode_with_libpng(contents, header, false).texels};
  indexed.encoding.table = read_palette(*header.palette, file, indexed.indices.span());
  return indexed;
}

std::string extent_of(const PngProgress& progress, const Header& header) {
  if (header.interlaced) return fmt::format("{} of 7 interlace passes were read", progress.rows / header.size.height);
  return fmt::format("{} of {} rows were read", progress.rows, header.size.height);
}

TextureData read_png(const Bytes& file, const ReadOptions& options) {
  const MemorySource source(file);
  const Header header = read_header(source);
  TextureData texture{.info = info_of(header, source), .encoding = Encoding::of(header.format())};
  const Contents contents = gather_contents(header, file);
  std::optional<Damage> damage;
  const auto report = [&](const Damage& found) {
    if (!options.salvage) throw damaged_picture(found.what, found.offset);
    if (!damage) damage = found;
  };
  if (contents.damage) report(*contents.damage);

  // libpng takes several times as long, but it reads every form, and keeps the rows that come before any damage.
  const Bytes texels = header.is_plain() ? plain_texels(contents.stream, header) : Bytes();
  if (header.is_plain() && texels.empty()) {
    report({fmt::format("the compressed bytes at offset {} do not unpack to {}x{} texels", header.data_offset,
                        header.size.width, header.size.height),
            header.data_offset});
  }
  const Decoded decoded =
      texels.empty() ? decode_with_libpng(contents, header, damage.has_value()) : Decoded{texels, {header.size.height}};
  const PngProgress& progress = decoded.progress;
  if (!progress.error.empty()) {
    report({fmt::format("the bytes of the picture cannot be decoded ({})", progress.error), header.data_offset});
  }

  if (damage) {
    if (progress.rows == 0) throw Error(picture_finding("picture-too-short", damage->what, damage->offset));
    refuse_or_salvage(damage->what + ": " + extent_of(progress, header), damage->offset, options,
                      texture.info.findings);
  } else {
    texture.file = file;
  }
  if (header.palette && !header.transparency) {
    texture.encoding.table = read_palette(*header.palette, file, decoded.texels.span());
  }
  if (header.palette && header.transparency && !damage) texture.indexed = indexed_form(contents, header, file);
  texture.surfaces = {decoded.texels};
  return texture;
}

}  // namespace

const Container png_container{.kind = Kind::png,
                              .name = "png",
                              .title = "PNG",
                              .extensions = {"png"},
                              .is_picture = true,
                              .has_signature = [](std::string_view start) { return start.starts_with("\x89PNG"); },
                              .without_signature = "this is not a PNG: its first bytes are not the PNG signature",
                              .row_order = RowOrder::top_first,
                              .formats = written_formats,
                              .encoding_of = Encoding::of,
                              .describe = describe_png,
                              .read = read_png,
                              .write = write_png};

}  // namespace retrotex
