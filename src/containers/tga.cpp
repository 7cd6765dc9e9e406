#include "containers/tga.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "codecs/stored_picture.hpp"
#include "containers/palette.hpp"
#include "containers/parsed_header.hpp"
#include "containers/picture.hpp"
#include "core/byte_reader.hpp"
#include "core/byte_writer.hpp"
#include "core/reflection.hpp"

namespace retrotex {
namespace {

constexpr std::size_t header_bytes = 18;
constexpr std::size_t size_offset = 12;
constexpr std::string_view footer_signature("TRUEVISION-XFILE.\0", 18);
constexpr std::size_t longest_packet_texels = 128;
constexpr std::array written_formats{PixelFormat::rgba, PixelFormat::rgb, PixelFormat::grey, PixelFormat::p8};

std::size_t bytes_for(std::uint8_t bits) {
  return (bits + 7U) / 8;
}

std::size_t palette_offset(const TgaHeader& header) {
  return header_bytes + header.id_bytes;
}

std::size_t texels_offset(const TgaHeader& header) {
  const std::size_t entries = header.colour_map_type != 0 ? header.colour_map_entries : 0;
  return palette_offset(header) + entries * bytes_for(header.colour_map_bits);
}

// As they are when unpacked, but before a palette is applied.
std::size_t texel_bytes(const TgaHeader& header) {
  return Size{header.width, header.height}.area() * bytes_for(header.texel_bits);
}

std::uint8_t colour_bits(const TgaHeader& header) {
  return header.colour_mapped() ? header.colour_map_bits : header.texel_bits;
}

Encoding tga_encoding(PixelFormat format) {
  if (format == PixelFormat::rgba) return {format, bgra_layout};
  return format == PixelFormat::rgb ? Encoding{format, bgr_layout} : Encoding::of(format);
}

Encoding stored_encoding(const TgaHeader& header, bool has_alpha_bit = false) {
  if (colour_bits(header) == 32) return tga_encoding(PixelFormat::rgba);
  if (colour_bits(header) == 24) return tga_encoding(PixelFormat::rgb);
  if (colour_bits(header) == 8) return tga_encoding(PixelFormat::grey);
  if (header.grey()) return tga_encoding(PixelFormat::grey_alpha);
  return {PixelFormat::masked,
          {2, ByteOrder::little, {10, 5}, {5, 5}, {0, 5}, has_alpha_bit ? BitField{15, 1} : BitField{}}};
}

/// What the footer of a version 2 file says.
struct TgaEnding {
  std::uint64_t offset = 0;  ///< Of the first byte that belongs to it, or the file's length if there is none.
  bool declares_alpha = false;
};

TgaEnding read_tga_ending(const ByteSource& file) {
  constexpr std::size_t footer_bytes = 26;
  constexpr std::size_t alpha_type_offset = 494;
  constexpr std::string_view useful_alpha = "\3";
  if (file.size() < header_bytes + footer_bytes) return {file.size()};
  TgaEnding ending{file.size() - footer_bytes};
  const Bytes footer = file.read(ending.offset, footer_bytes);
  if (!footer.text().ends_with(footer_signature)) return {file.size()};
  if (const std::uint64_t extension = ByteReader(footer, "the TGA footer").u32(); extension != 0) {
    ending.offset = std::min(ending.offset, extension);
    ending.declares_alpha = file.read(extension + alpha_type_offset, 1).text() == useful_alpha;
  }
  return ending;
}

// Writers disagree on what the top bit of 16 means, so it is alpha only where the header and the footer both say so.
bool uses_alpha_bit(const TgaHeader& header, const ByteSource& file) {
  return colour_bits(header) == 16 && header.alpha_bits() != 0 && read_tga_ending(file).declares_alpha;
}

std::optional<Finding> header_fault(const TgaHeader& header) {
  const auto fault = [](std::string_view field, int value, std::string_view allowed, std::uint64_t offset) {
    return picture_finding("picture-bad-header",
                           fmt::format("the TGA's {} byte is {}, but must be {}", field, value, allowed), offset);
  };
  if (header.colour_map_type > 1) return fault("palette", header.colour_map_type, "0 or 1", 1);
  if (header.image_type > 11 || (header.image_type & 7) == 0 || (header.image_type & 7) > 3) {
    return fault("type", header.image_type, "1, 2, 3, 9, 10 or 11", 2);
  }
  if (header.colour_mapped() && header.colour_map_type == 0) return fault("palette", 0, "1 for this type", 1);
  if (header.colour_mapped() && header.texel_bits != 8 && header.texel_bits != 16) {
    return fault("depth", header.texel_bits, "8 or 16 with a palette", 16);
  }
  const std::uint8_t bits = colour_bits(header);
  if (bits != 8 && bits != 15 && bits != 16 && bits != 24 && bits != 32) {
    return fault("colour depth", bits, "8, 15, 16, 24 or 32", header.colour_mapped() ? 7 : 16);
  }
  return {};
}

std::vector<HeaderField> header_fields(const TgaHeader& header) {
  const char* const type = header.colour_mapped() ? "palette" : header.grey() ? "grey" : "colour";
  std::vector<HeaderField> fields{
      {"type", fmt::format("{} ({}{})", header.image_type, type, header.run_length_encoded() ? ", RLE" : "")},
      {"bits a texel", std::to_string(header.texel_bits)},
      {"alpha bits", std::to_string(header.alpha_bits())},
      {"origin", fmt::format("{} {}", header.row_order() == RowOrder::top_first ? "top" : "bottom",
                             header.right_to_left() ? "right" : "left")},
  };
  if (header.colour_map_type != 0) {
    fields.push_back(
        {"palette", fmt::format("{} colours of {} bits", header.colour_map_entries, header.colour_map_bits)});
  }
  return fields;
}

Findings header_oddities(const TgaHeader& header, const Encoding& encoding) {
  Findings findings;
  if (header.colour_map_type == 0 && (header.colour_map_entries != 0 || header.colour_map_bits != 0)) {
    findings.push_back(picture_finding("tga-stray-palette-fields",
                                       fmt::format("there is no palette, but the header gives {} colours of {} bits",
                                                   header.colour_map_entries, header.colour_map_bits),
                                       5));
  }
  if (header.texel_bits == 32 && header.alpha_bits() == 0) {
    findings.push_back(
        picture_finding("tga-undeclared-alpha", "no alpha bits are declared; the fourth byte is read as alpha", 17));
  }
  if (encoding.format == PixelFormat::masked && !encoding.has_alpha() && header.alpha_bits() != 0) {
    findings.push_back(
        picture_finding("tga-alpha-bit-ignored", "no footer confirms the alpha bit, so it is read as opaque", 17));
  }
  return findings;
}

void note_extra_bytes(const ByteSource& file, std::uint64_t texels_end, Findings& findings) {
  if (texels_end >= file.size()) return;
  if (read_tga_ending(file).offset < file.size()) return;
  findings.push_back(picture_finding(
      "tga-extra-bytes", fmt::format("{} bytes after the pixels are ignored", file.size() - texels_end), texels_end));
}

std::string shortfall(const TgaHeader& header, std::size_t present_bytes) {
  return fmt::format("the pixels take {} bytes, but the file holds {}: {} of {} rows", texel_bytes(header),
                     present_bytes, present_bytes / (texel_bytes(header) / header.height), header.height);
}

// Holds the header against the file's length. Where packets end is known only once they are unpacked.
void check_length(const TgaHeader& header, const ByteSource& file, const ReadOptions& options, TextureInfo& info) {
  const std::uint64_t offset = texels_offset(header);
  const std::uint64_t remaining = file.size() - std::min(offset, file.size());
  require_plausible_size(info.size, texel_bytes(header), offset, remaining);
  if (header.run_length_encoded()) {
    const std::uint64_t fewest = info.size.area() / longest_packet_texels * (1 + bytes_for(header.texel_bits));
    if (remaining >= fewest || options.salvage) return;
    throw damaged_picture(fmt::format("the packed pixels take at least {} bytes, but {} remain", fewest, remaining),
                          offset);
  }
  if (remaining < texel_bytes(header)) {
    refuse_or_salvage(shortfall(header, remaining), offset, options, info.findings);
  } else {
    note_extra_bytes(file, offset + texel_bytes(header), info.findings);
  }
}

// The greater depth that the file's length fits exactly, if any. In a tiny picture that could be chance.
std::optional<std::uint8_t> depth_by_length(const TgaHeader& header, const ByteSource& file) {
  constexpr std::size_t least_texels = 16;
  const std::uint64_t texels = Size{header.width, header.height}.area();
  if (header.run_length_encoded() || header.colour_mapped() || texels < least_texels) return {};
  if (file.size() <= texels_offset(header) + texel_bytes(header)) return {};
  const std::uint64_t end = read_tga_ending(file).offset;
  for (std::size_t unit_bytes = bytes_for(header.texel_bits) + 1; unit_bytes <= 4; ++unit_bytes) {
    if (end == texels_offset(header) + texels * unit_bytes) return static_cast<std::uint8_t>(8 * unit_bytes);
  }
  return {};
}

TgaHeader believed_header(const ByteSource& file, const ReadOptions& options) {
  TgaHeader header = read_tga_header(file.read(0, header_bytes));
  if (const std::optional<Finding> fault = header_fault(header)) throw Error(*fault);
  if (const std::optional<std::uint8_t> bits = depth_by_length(header, file)) {
    if (!options.salvage) {
      throw Error(picture_finding(
          "tga-wrong-depth",
          fmt::format("the header says {} bits a texel, but the length fits {} bits exactly", header.texel_bits, *bits),
          16));
    }
    header.texel_bits = *bits;
  }
  return header;
}

TextureInfo describe_tga(const ByteSource& file, const ReadOptions& options) {
  const TgaHeader header = believed_header(file, options);
  TextureInfo info{.kind = Kind::tga,
                   .format = stored_encoding(header).format,
                   .size = checked_size(header.width, header.height, size_offset),
                   .row_order = header.row_order(),
                   .header = header_fields(header),
                   .findings = header_oddities(header, stored_encoding(header, uses_alpha_bit(header, file)))};
  info.memory_bytes = surface_bytes(stored_encoding(header), info.size);
  if (header.texel_bits != read_tga_header(file.read(0, header_bytes)).texel_bits) {
    info.findings.push_back(picture_finding(
        "picture-salvaged", fmt::format("it was read with the {} bits a texel that its length fits", header.texel_bits),
        16));
  }
  check_length(header, file, options, info);
  return info;
}

struct Progress {
  std::size_t read_bytes = 0;
  std::size_t written_bytes = 0;
};

// Goes on until `texels` is full or `packets` runs out. A packet may span rows, and the last may be too long.
template <std::size_t UnitBytes>
Progress unpack_runs(ByteSpan packets, MutableByteSpan texels) {
  auto [read, written] = Progress{};
  while (written < texels.size() && packets.size() - read > UnitBytes) {
    const std::uint8_t packet = packets[read++];
    std::size_t size_bytes = std::min(((packet & 0x7fU) + 1) * UnitBytes, texels.size() - written);
    if (packet >= 0x80) {
      for (std::size_t at = 0; at < size_bytes; at += UnitBytes) {
        std::memcpy(&texels[written + at], &packets[read], UnitBytes);
      }
      read += UnitBytes;
    } else {
      size_bytes = std::min(size_bytes, (packets.size() - read) / UnitBytes * UnitBytes);
      std::copy_n(&packets[read], size_bytes, &texels[written]);
      read += size_bytes;
    }
    written += size_bytes;
  }
  return {read, written};
}

// The texels or palette indices, with zeros for any that are missing. `texture.file` is dropped if some are.
Bytes stored_texels(const TgaHeader& header, const Bytes& file, const ReadOptions& options, TextureData& texture) {
  const std::size_t offset = texels_offset(header);
  const ByteSpan data = file.span().subspan(offset);
  if (!header.run_length_encoded() && data.size() >= texel_bytes(header))
    return file.slice(offset, texel_bytes(header));

  const std::size_t unit_bytes = bytes_for(header.texel_bits);
  Buffer texels(texel_bytes(header));
  std::size_t present_bytes = data.size() / unit_bytes * unit_bytes;
  if (header.run_length_encoded()) {
    constexpr std::array unpackers{unpack_runs<1>, unpack_runs<2>, unpack_runs<3>, unpack_runs<4>};
    const Progress progress = unpackers.at(unit_bytes - 1)(data, texels.span());
    present_bytes = progress.written_bytes;
    if (present_bytes == texels.size()) {
      note_extra_bytes(MemorySource(file), offset + progress.read_bytes, texture.info.findings);
    } else {
      refuse_or_salvage(shortfall(header, present_bytes), file.size(), options, texture.info.findings);
    }
  } else {
    std::copy_n(data.data(), present_bytes, texels.data());
  }
  std::fill(texels.data() + present_bytes, texels.data() + texels.size(), 0);
  if (present_bytes < texels.size()) texture.file = {};
  return std::move(texels).finish();
}

// Replaces each index with its palette entry, as that is stored.
Bytes apply_palette(const TgaHeader& header, const Bytes& file, const Bytes& indices, Findings& findings) {
  constexpr std::array<std::uint8_t, 4> black{0, 0, 0, 255};
  const std::size_t index_bytes = bytes_for(header.texel_bits);
  const std::size_t entry_bytes = bytes_for(header.colour_map_bits);
  const ByteSpan palette = file.span().subspan(palette_offset(header));
  Buffer colours(indices.size() / index_bytes * entry_bytes);
  std::uint8_t* colour = colours.data();
  std::size_t outside = 0;
  for (std::size_t at = 0; at < indices.size(); at += index_bytes) {
    const std::size_t index = indices.data()[at] + (index_bytes == 2 ? indices.data()[at + 1] * 256U : 0);
    const std::size_t entry = index - header.colour_map_first;  // Wraps round below the first entry.
    const bool inside = entry < header.colour_map_entries;
    const std::uint8_t* const from = inside ? &palette[entry * entry_bytes] : black.data();
    for (std::size_t byte = 0; byte < entry_bytes; ++byte) *colour++ = from[byte];
    outside += inside ? 0 : 1;
  }
  if (outside > 0) {
    findings.push_back(picture_finding("tga-index-outside-palette",
                                       fmt::format("{} texels lie outside the palette of {} colours, and are black",
                                                   outside, header.colour_map_entries),
                                       palette_offset(header)));
  }
  return std::move(colours).finish();
}

// Nothing unless an index is one byte.
std::optional<IndexedSurface> indexed_form(const TgaHeader& header, const Encoding& encoding, const Bytes& file,
                                           const Bytes& indices) {
  if (header.texel_bits != 8) return std::nullopt;
  std::vector<std::uint8_t> every_index(256);
  std::iota(every_index.begin(), every_index.end(), 0);
  Findings unused_entries;
  const Bytes entries = apply_palette(header, file, Bytes(std::move(every_index)), unused_entries);
  const Image palette = StoredPicture{encoding, entries, {256, 1}, RowOrder::top_first}.decode(Executor::serial());
  return IndexedSurface{palette_encoding({palette.view().first_row, 256}), indices};
}

// Programs that know no alpha leave the fourth byte 0. In KOTOR that is a mask which reflects everywhere, and a table
// can ask for it without any TXI.
bool has_only_padding_for_alpha(const TgaHeader& header, const Bytes& file, ByteSpan texels,
                                const ReadOptions& options) {
  if (colour_bits(header) != 32 || header.alpha_bits() != 0 || options.game == Game::kotor ||
      options.game == Game::kotor2)
    return false;
  if (options.loose_txi && !reflection_word_of(*options.loose_txi).empty()) return false;
  bool has_colour = false;
  for (std::size_t at = 0; at < texels.size(); at += 4) {
    if (texels[at + 3] != 0) return false;
    has_colour = has_colour || (texels[at] | texels[at + 1] | texels[at + 2]) != 0;
  }
  return has_colour && !read_tga_ending(MemorySource(file)).declares_alpha;
}

Bytes made_opaque(const Bytes& texels, Findings& findings) {
  std::erase(findings, picture_finding.code("tga-undeclared-alpha"));
  findings.push_back(picture_finding(
      "tga-empty-alpha", "no alpha is declared and the fourth byte is 0 everywhere, so it is read as opaque", 17));
  Buffer opaque = Buffer::copy_of(texels.span());
  for (std::size_t at = 3; at < opaque.size(); at += 4) opaque.data()[at] = 255;
  return std::move(opaque).finish();
}

TextureData read_tga(const Bytes& file, const ReadOptions& options) {
  const TgaHeader header = believed_header(MemorySource(file), options);
  TextureData texture{.info = describe_tga(MemorySource(file), options), .file = file};
  texture.encoding = stored_encoding(header, uses_alpha_bit(header, MemorySource(file)));
  Bytes texels = stored_texels(header, file, options, texture);
  if (header.right_to_left()) texels = reoriented(texels, texture.info.size, {.from_right = true});
  if (header.colour_mapped()) {
    texture.indexed = indexed_form(header, texture.encoding, file, texels);
    texels = apply_palette(header, file, texels, texture.info.findings);
  }
  if (has_only_padding_for_alpha(header, file, texels.span(), options))
    texels = made_opaque(texels, texture.info.findings);
  texture.surfaces = {texels};
  return texture;
}

// KOTOR's loader ignores the origin and trusts the palette fields, so without a palette this is the one form that it
// reads right.
Bytes write_tga(const TextureData& texture, const WriteOptions& options) {
  const PackedLayout& layout = texture.encoding.packed;
  const bool is_indexed = texture.encoding.format == PixelFormat::p8;
  const std::span<const Rgba> palette = is_indexed ? texture.encoding.table->colours : std::span<const Rgba>();
  ByteWriter writer(header_bytes + 3 * palette.size() + total_surface_bytes(texture));
  writer.u8(0);  // No ID.
  writer.u8(is_indexed ? 1 : 0);
  writer.u8(is_indexed ? 1 : texture.encoding.format == PixelFormat::grey ? 3 : 2);
  writer.u16(0);  // The palette's first index.
  writer.u16(static_cast<std::uint16_t>(palette.size()));
  writer.u8(is_indexed ? 24 : 0);
  writer.zeros(4);  // The position on the screen.
  writer.u16(static_cast<std::uint16_t>(texture.info.size.width));
  writer.u16(static_cast<std::uint16_t>(texture.info.size.height));
  writer.u8(static_cast<std::uint8_t>(layout.size_bytes * 8));
  writer.u8(layout.alpha.bits);
  for (const Rgba colour : palette) writer.bytes(std::array{colour.blue, colour.green, colour.red});
  write_surfaces(texture, options, writer);
  return std::move(writer).finish();
}

}  // namespace

TgaHeader read_tga_header(const Bytes& file) {
  ByteReader reader(file, "the TGA header");
  reader.require(header_bytes);
  return {.id_bytes = reader.u8(),
          .colour_map_type = reader.u8(),
          .image_type = reader.u8(),
          .colour_map_first = reader.u16(),
          .colour_map_entries = reader.u16(),
          .colour_map_bits = reader.u8(),
          .x_origin = reader.u16(),
          .y_origin = reader.u16(),
          .width = reader.u16(),
          .height = reader.u16(),
          .texel_bits = reader.u8(),
          .descriptor = reader.u8()};
}

bool looks_like_tga(ByteSpan start, std::uint64_t file_bytes) {
  if (start.size() < header_bytes) return false;
  const TgaHeader header = read_tga_header(Bytes(nullptr, start));
  return !header_fault(header) && header.width > 0 && header.height > 0 && texels_offset(header) <= file_bytes;
}

const Container tga_container{
    .kind = Kind::tga,
    .name = "tga",
    .title = "TGA",
    .extensions = {"tga"},
    .is_picture = true,
    .has_plausible_fields = [](const Bytes& start,
                               std::uint64_t file_bytes) { return looks_like_tga(start.span(), file_bytes); },
    .row_order = RowOrder::bottom_first,
    .formats = written_formats,
    .encoding_of = tga_encoding,
    .describe = describe_tga,
    .read = read_tga,
    .write = write_tga};

}  // namespace retrotex
