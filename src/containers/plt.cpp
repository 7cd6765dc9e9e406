#include "containers/plt.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

#include "containers/parsed_header.hpp"
#include "core/byte_reader.hpp"
#include "core/findings/plt.hpp"
#include "retrotex/plt.hpp"

namespace retrotex {
namespace {

constexpr std::string_view plt_signature = "PLT V1  ";
constexpr std::size_t plt_header_bytes = 24;
constexpr std::size_t plt_reserved_offset = 12;
constexpr std::size_t plt_size_offset = 16;
constexpr std::array plt_formats{PixelFormat::shade_layer};

// Which layer numbers occur. A file may hold any byte there.
using LayerUse = std::array<bool, 256>;

void mark_layers(ByteSpan texels, LayerUse& use) {
  // Layers lie in large patches, and comparing a run with its first texel is vector work.
  constexpr std::size_t run_bytes = 128;
  const std::uint8_t* const bytes = texels.data();
  std::size_t start = 0;
  const auto mark_each = [&](std::size_t end) {
    for (std::size_t offset = start + 1; offset < end; offset += 2) use[bytes[offset]] = true;
  };
  for (; start + run_bytes <= texels.size(); start += run_bytes) {
    std::uint8_t differing = 0;
    for (std::size_t offset = 0; offset < run_bytes; offset += 2)
      differing |= bytes[start + offset + 1] ^ bytes[start + 1];
    mark_each(start + (differing == 0 ? 2 : run_bytes));
  }
  mark_each(texels.size());
}

std::uint32_t layers_spanned(const LayerUse& use) {
  return static_cast<std::uint32_t>(use.rend() - std::find(use.rbegin(), use.rend(), true));
}

// A side is below 65536, so a sound header has zeros. Files that passed through C strings lose them, or end at the
// first.
void refuse_lost_zero_bytes(const Bytes& header) {
  if (header.size() <= plt_signature.size() || header.text().find('\0') != std::string_view::npos) return;
  throw Error(plt_finding("plt-lost-zero-bytes",
                          header.size() < plt_header_bytes
                              ? "the PLT has lost its zero bytes: it was cut off at the first of them"
                              : "the PLT has lost its zero bytes, so its size and its texels are out of place",
                          plt_signature.size()));
}

void show_layers_in_use(ParsedHeader& parsed, const ByteSource& file) {
  constexpr std::uint64_t piece_bytes = 1 << 20;
  LayerUse use{};
  const std::uint64_t end = std::min(parsed.end(), file.size());
  for (std::uint64_t offset = plt_header_bytes; offset < end; offset += piece_bytes) {
    mark_layers(file.read(offset, std::min(piece_bytes, end - offset)).span(), use);
  }
  if (const std::uint32_t spanned = layers_spanned(use); spanned > plt_layer_count) {
    parsed.report(plt_finding("plt-unknown-layer",
                              fmt::format("it uses layer {}, but NWN's last is {}", spanned - 1, plt_layer_count - 1)));
    use[plt_layer_count - 1] = true;
  }
  std::vector<std::string_view> names;
  for (std::size_t layer = 0; layer < plt_layer_count; ++layer) {
    if (use[layer]) names.push_back(plt_layers[layer].name);
  }
  parsed.show("layers in use", fmt::format("{}", fmt::join(names, ", ")));
}

ParsedHeader parse_plt(const ByteSource& file, const ReadOptions& options) {
  const Bytes header = file.read(0, plt_header_bytes);
  refuse_lost_zero_bytes(header);
  ByteReader reader(header, "the PLT header");
  reader.require(plt_header_bytes);
  reader.skip(plt_signature.size());
  const std::uint32_t layer_count = reader.u32();
  const ByteSpan reserved = reader.take(4);
  const std::uint32_t width = reader.u32();
  ParsedHeader parsed{.info = {.kind = Kind::plt,
                               .size = checked_size(width, reader.u32(), plt_size_offset),
                               .row_order = RowOrder::bottom_first},
                      .data_offset = plt_header_bytes};
  parsed.set_encoding(Encoding::of(PixelFormat::shade_layer));
  parsed.show("layer count", std::to_string(layer_count));
  report_reserved_bytes(parsed, reserved, plt_reserved_offset);
  fit_levels(parsed, file.size(), options);
  report_trailing_bytes(parsed, file.size());
  show_layers_in_use(parsed, file);
  return parsed;
}

// In every real file the count is above the highest layer used, though not always 10.
std::uint32_t layer_count_to_write(const TextureData& texture, const Bytes& model_file) {
  if (model_file.empty()) return plt_layer_count;
  ByteReader reader(model_file, "the PLT header");
  reader.skip(plt_signature.size());
  const std::uint32_t kept = reader.u32();
  LayerUse use{};
  mark_layers(texture.surface(0, 0).span(), use);
  return kept >= layers_spanned(use) ? kept : plt_layer_count;
}

Bytes write_plt(const TextureData& texture, const WriteOptions& options) {
  ByteWriter writer(plt_header_bytes + total_surface_bytes(texture));
  writer.text(plt_signature);
  writer.u32(layer_count_to_write(texture, options.model_file));
  write_reserved_bytes(options, 4, writer);
  writer.u32(texture.info.size.width);
  writer.u32(texture.info.size.height);
  write_surfaces(texture, options, writer);
  return std::move(writer).finish();
}

}  // namespace

constinit const Container plt_container{
    .kind = Kind::plt,
    .name = "plt",
    .title = "PLT",
    .extensions = {"plt"},
    .has_signature = [](std::string_view start) { return start.starts_with(plt_signature); },
    .without_signature = "this is not a PLT: it does not start with \"PLT V1\"",
    .row_order = RowOrder::bottom_first,
    .size_rule = SizeRule::bioware,
    .formats = plt_formats,
    .encoding_of = Encoding::of,
    .describe = [](const ByteSource& file, const ReadOptions& options) { return parse_plt(file, options).described(); },
    .read = [](const Bytes& file,
               const ReadOptions& options) { return cut_surfaces(parse_plt(MemorySource(file), options), file); },
    .write = write_plt};

}  // namespace retrotex
