#include "containers/parsed_header.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "codecs/stored_picture.hpp"
#include "core/findings/format.hpp"

namespace retrotex {
namespace {

// Salvage makes at most this many bytes of each that is present, so that a tiny file cannot claim much memory.
constexpr std::uint64_t most_salvage_growth = 64;

std::uint64_t bytes_between(std::uint64_t start, std::uint64_t end) {
  return end - std::min(start, end);
}

std::uint64_t surface_offset(const ParsedHeader& parsed, std::uint32_t layer, std::uint32_t level) {
  const auto chain = [&](std::uint32_t levels) { return chain_bytes(parsed.encoding, parsed.info.size, levels); };
  return parsed.data_offset + layer * chain(parsed.stored_levels) + chain(level);
}

void refuse_or_pad_level_0(ParsedHeader& parsed, std::uint64_t texels_end, const ReadOptions& options) {
  const TextureInfo& info = parsed.info;
  const std::uint64_t present = bytes_between(parsed.data_offset, texels_end);
  const std::uint64_t needed = surface_bytes(parsed.encoding, info.size);
  std::uint32_t layer = 0;
  while (surface_offset(parsed, layer, 1) <= texels_end) ++layer;
  const std::uint64_t offset = surface_offset(parsed, layer, 0);
  const std::string shortfall = fmt::format("level 0{} needs {} bytes at offset {} but {} remain",
                                            info.layers > 1 ? fmt::format(" of layer {}", layer) : "", needed, offset,
                                            bytes_between(offset, texels_end));

  const bool salvageable = info.layers * needed <= present * most_salvage_growth;
  if (options.salvage && salvageable) {
    parsed.report(format_finding("salvaged", shortfall + "; zeros stand in for all that is missing", offset));
    return;
  }
  Finding refusal = format_finding("missing-pixels", shortfall, offset);
  if (!salvageable) refusal.remedy = "too little is left to salvage: get or export it again";
  throw Error(std::move(refusal));
}

Bytes slice_or_pad(const Bytes& file, std::uint64_t offset, std::size_t size_bytes) {
  Bytes present = MemorySource(file).read(offset, size_bytes);
  if (present.size() == size_bytes) return present;
  ByteWriter padded(size_bytes);
  padded.bytes(present.span());
  padded.zeros(size_bytes - present.size());
  return std::move(padded).finish();
}

}  // namespace

void ParsedHeader::set_encoding(Encoding found) {
  encoding = std::move(found);
  info.format = encoding.format;
}

void ParsedHeader::set_level_count(std::uint32_t count, std::uint64_t offset) {
  const std::uint32_t most = full_chain_levels(info.size);
  info.levels = stored_levels = std::clamp(count, 1U, most);
  if (count <= most) return;
  report(format_finding(
      "bad-level-count",
      fmt::format("the header counts {} levels, but {}x{} has only {}", count, info.size.width, info.size.height, most),
      offset));
}

TextureInfo ParsedHeader::described() && {
  info.memory_bytes = end_of(info.levels) - data_offset;
  return std::move(info);
}

void fit_levels(ParsedHeader& parsed, std::uint64_t texels_end, const ReadOptions& options) {
  if (parsed.end() <= texels_end) return;
  TextureInfo& info = parsed.info;
  const std::uint64_t promised_end = parsed.end();
  // A cube that ends exactly after some level was written with short chains, rather than cut off.
  for (std::uint32_t levels = 1; info.layout == Layout::cube && levels < parsed.stored_levels; ++levels) {
    if (parsed.end_of(levels) == texels_end) parsed.stored_levels = levels;
  }
  const std::uint64_t last_layer_bytes = bytes_between(surface_offset(parsed, info.layers - 1, 0), texels_end);
  const std::uint32_t whole_levels = levels_that_fit(parsed.encoding, info.size, last_layer_bytes);
  if (whole_levels == 0) {
    refuse_or_pad_level_0(parsed, texels_end, options);
  } else {
    parsed.report(
        format_finding("missing-levels",
                       fmt::format("the header promises {} levels but the file holds {}: {} bytes are missing",
                                   info.levels, whole_levels, promised_end - texels_end),
                       texels_end));
  }
  info.levels = std::max(1U, whole_levels);
}

void report_trailing_bytes(ParsedHeader& parsed, std::uint64_t file_bytes) {
  if (file_bytes <= parsed.end()) return;
  parsed.report(format_finding("trailing-bytes",
                               fmt::format("{} bytes follow the last level", file_bytes - parsed.end()), parsed.end()));
}

void report_reserved_bytes(ParsedHeader& parsed, ByteSpan reserved, std::uint64_t offset) {
  const auto first = std::find_if(reserved.begin(), reserved.end(), [](std::uint8_t byte) { return byte != 0; });
  if (first == reserved.end()) return;
  parsed.report(format_finding(
      "reserved-bytes", fmt::format("the {} reserved bytes at offset {} are not all zero", reserved.size(), offset),
      offset + static_cast<std::uint64_t>(first - reserved.begin())));
}

TextureData cut_surfaces(ParsedHeader parsed, const Bytes& file) {
  TextureData texture{.encoding = parsed.encoding};
  const std::uint64_t layer_bytes = chain_bytes(parsed.encoding, parsed.info.size, parsed.stored_levels);
  texture.surfaces.reserve(std::size_t{parsed.info.layers} * parsed.info.levels);
  for (std::uint32_t layer = 0; layer < parsed.info.layers; ++layer) {
    std::uint64_t offset = parsed.data_offset + layer * layer_bytes;
    for (std::uint32_t level = 0; level < parsed.info.levels; ++level) {
      const std::uint64_t size_bytes = surface_bytes(parsed.encoding, level_size(parsed.info.size, level));
      texture.surfaces.push_back(slice_or_pad(file, offset, size_bytes));
      offset += size_bytes;
    }
  }
  texture.info = std::move(parsed).described();
  return texture;
}

std::size_t total_surface_bytes(const TextureData& texture) {
  return texture.info.layers * chain_bytes(texture.encoding, texture.info.size, texture.info.levels);
}

void write_surfaces(const TextureData& texture, const WriteOptions& options, ByteWriter& writer) {
  const TextureInfo& info = texture.info;
  for (std::uint32_t layer = 0; layer < info.layers; ++layer) {
    for (std::uint32_t level = 0; level < info.levels; ++level) {
      const StoredPicture picture = StoredPicture::of(texture, layer, level);
      picture.encode_into(writer.claim(surface_bytes(texture.encoding, picture.size)), texture.encoding, info.row_order,
                          {}, *options.executor);
    }
  }
}

void write_reserved_bytes(const WriteOptions& options, std::size_t size_bytes, ByteWriter& writer) {
  writer.bytes(slice_or_pad(options.model_file, writer.offset(), size_bytes).span());
}

std::string as_plain_ascii(std::string_view bytes) {
  std::string text(bytes);
  std::replace_if(
      text.begin(), text.end(), [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
  return text;
}

}  // namespace retrotex
