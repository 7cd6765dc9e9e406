#include "containers/dds_pixel_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "containers/channel_masks.hpp"
#include "containers/parsed_header.hpp"
#include "core/findings/format.hpp"

namespace retrotex {
namespace {

using enum PixelFormat;

constexpr std::uint32_t flags_offset = 80;
constexpr std::uint32_t four_cc_offset = 84;
constexpr std::uint32_t texel_bits_offset = 88;
constexpr std::uint32_t masks_offset = 92;

constexpr std::uint32_t alpha_flag = 0x1;
constexpr std::uint32_t alpha_only_flag = 0x2;
constexpr std::uint32_t four_cc_flag = 0x4;
constexpr std::uint32_t palette_flag = 0x20;
constexpr std::uint32_t rgb_flag = 0x40;
constexpr std::uint32_t luminance_flag = 0x20000;

struct BlockFormat {
  PixelFormat format;
  std::string_view four_cc;  // The one that we write, which NWN:EE and old readers know.
  std::string_view other_four_cc;
  std::uint32_t first_dxgi, last_dxgi;  // Typeless, plain and sRGB codes decode alike.
};

constexpr auto block_formats = std::to_array<BlockFormat>({
    {dxt1, "DXT1", "DXT1", 70, 72},
    {dxt3, "DXT3", "DXT3", 73, 75},
    {dxt5, "DXT5", "DXT5", 76, 78},
    {bc4, "ATI1", "BC4U", 79, 80},
    {bc5, "ATI2", "BC5U", 82, 83},
    {dxt2, "DXT2", "DXT2", 1, 0},  // DXGI has a flag for these two instead.
    {dxt4, "DXT4", "DXT4", 1, 0},
    {bc7, "", "", 97, 99},
});

struct PackedDxgiFormat {
  std::uint32_t first_dxgi, last_dxgi;
  std::uint32_t texel_bits;
  ChannelMasks masks;
};

// A lone red channel is shown as grey, as BC4's is.
constexpr auto packed_dxgi_formats = std::to_array<PackedDxgiFormat>({
    {23, 24, 32, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}},
    {27, 29, 32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}},
    {35, 35, 32, {0xFFFF, 0xFFFF0000, 0, 0}},
    {48, 49, 16, {0xFF, 0xFF00, 0, 0}},
    {56, 56, 16, {0xFFFF, 0xFFFF, 0xFFFF, 0}},
    {60, 61, 8, {0xFF, 0xFF, 0xFF, 0}},
    {65, 65, 8, {0, 0, 0, 0xFF}},
    {85, 85, 16, {0xF800, 0x7E0, 0x1F, 0}},
    {86, 86, 16, {0x7C00, 0x3E0, 0x1F, 0x8000}},
    {87, 87, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}},
    {88, 88, 32, {0xFF0000, 0xFF00, 0xFF, 0}},
    {90, 91, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}},
    {92, 93, 32, {0xFF0000, 0xFF00, 0xFF, 0}},
    {115, 115, 16, {0xF00, 0xF0, 0xF, 0xF000}},
});

struct Direct3dFormat {
  std::uint32_t number;
  std::uint32_t texel_bits;
  ChannelMasks masks;
};

// Direct3D 9 puts its own format number where the four letters would be.
constexpr auto direct3d_formats = std::to_array<Direct3dFormat>({
    {20, 24, {0xFF0000, 0xFF00, 0xFF, 0}},
    {21, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}},
    {22, 32, {0xFF0000, 0xFF00, 0xFF, 0}},
    {23, 16, {0xF800, 0x7E0, 0x1F, 0}},
    {24, 16, {0x7C00, 0x3E0, 0x1F, 0}},
    {25, 16, {0x7C00, 0x3E0, 0x1F, 0x8000}},
    {26, 16, {0xF00, 0xF0, 0xF, 0xF000}},
    {27, 8, {0xE0, 0x1C, 0x3, 0}},
    {28, 8, {0, 0, 0, 0xFF}},
    {29, 16, {0xE0, 0x1C, 0x3, 0xFF00}},
    {30, 16, {0xF00, 0xF0, 0xF, 0}},
    {31, 32, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}},
    {32, 32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}},
    {33, 32, {0xFF, 0xFF00, 0xFF0000, 0}},
    {34, 32, {0xFFFF, 0xFFFF0000, 0, 0}},
    {35, 32, {0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000}},
    {50, 8, {0xFF, 0xFF, 0xFF, 0}},
    {51, 16, {0xFF, 0xFF, 0xFF, 0xFF00}},
    {52, 8, {0xF, 0xF, 0xF, 0xF0}},
    {81, 16, {0xFFFF, 0xFFFF, 0xFFFF, 0}},
});
constexpr std::uint32_t direct3d_palette = 41;

// Names for what we refuse.

struct NamedRange {
  std::uint32_t first, last;
  std::string_view name;
};

constexpr std::string_view floating_point = "floating-point texels";
constexpr std::string_view wide_rgba = "RGBA with 16 bits a channel";

constexpr auto refused_dxgi_formats = std::to_array<NamedRange>({
    {2, 2, floating_point},
    {6, 6, floating_point},
    {10, 10, floating_point},
    {11, 14, wide_rgba},
    {16, 16, floating_point},
    {26, 26, floating_point},
    {34, 34, floating_point},
    {41, 41, floating_point},
    {54, 54, floating_point},
    {67, 67, floating_point},
    {81, 81, "signed BC4"},
    {84, 84, "signed BC5"},
    {94, 96, "BC6H"},
    {100, 110, "YUV video"},
    {111, 114, "video with a palette"},
});

constexpr auto refused_direct3d_formats = std::to_array<NamedRange>({
    {36, 36, wide_rgba},
    {40, 40, "a palette with separate alpha"},
    {60, 67, "signed bump-map texels"},
    {110, 110, wide_rgba},
    {111, 116, floating_point},
});

constexpr auto refused_four_ccs = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"RXGB", "RXGB, the normal maps of Doom 3"},
    {"UYVY", "YUV video (UYVY)"},
    {"YUY2", "YUV video (YUY2)"},
    {"BC4S", "signed BC4"},
    {"BC5S", "signed BC5"},
});

constexpr auto refused_flags = std::to_array<std::pair<std::uint32_t, std::string_view>>({
    {0x1818, "a palette of fewer than 256 colours"},
    {0x200, "YUV video"},
    {0xC0000, "signed bump-map texels"},
});

std::string name_in(std::span<const NamedRange> names, std::string_view numbering, std::uint32_t number) {
  for (const NamedRange& range : names) {
    if (number >= range.first && number <= range.last)
      return fmt::format("{} ({} format {})", range.name, numbering, number);
  }
  return fmt::format("{} format {}", numbering, number);
}

// 0 if the four bytes are letters.
std::uint32_t direct3d_number(const std::string& four_cc) {
  return four_cc.find_first_not_of('\0', 1) == std::string::npos ? static_cast<std::uint8_t>(four_cc[0]) : 0;
}

Encoding four_cc_encoding(const std::string& four_cc) {
  for (const BlockFormat& row : block_formats) {
    if (four_cc == row.four_cc || four_cc == row.other_four_cc) return dds_encoding_of(row.format);
  }
  for (const auto& [letters, name] : refused_four_ccs) {
    if (four_cc == letters) refuse_unsupported_dds(name, four_cc_offset);
  }
  const std::uint32_t number = direct3d_number(four_cc);
  for (const Direct3dFormat& row : direct3d_formats) {
    if (number == row.number) return masked_encoding(row.texel_bits, row.masks, four_cc_offset);
  }
  refuse_unsupported_dds(number != 0 ? name_in(refused_direct3d_formats, "Direct3D", number)
                                     : fmt::format("the format \"{}\"", as_plain_ascii(four_cc)),
                         four_cc_offset);
}

// D3DX, and the tools that follow it, write the masks of 10:10:10:2 with red and blue exchanged.
ChannelMasks with_ten_bit_exchange(ChannelMasks masks) {
  if (masks[1] == 0xFFC00 && (masks[0] | masks[2]) == 0x3FF003FF) std::swap(masks[0], masks[2]);
  return masks;
}

ChannelMasks masks_in_effect(const DdsPixelFormat& format) {
  auto [red, green, blue, alpha] = with_ten_bit_exchange(format.masks);
  const bool has_alpha = (format.flags & (alpha_flag | alpha_only_flag)) != 0;
  if (!has_alpha) alpha = 0;
  if ((format.flags & (alpha_only_flag | rgb_flag | luminance_flag)) == alpha_only_flag) return {0, 0, 0, alpha};
  // NVIDIA's old tools flag grey as RGB with a red mask alone.
  if ((format.flags & luminance_flag) == 0 && (red == 0 || (green | blue) != 0)) return {red, green, blue, alpha};
  // Old versions of Pillow wrote masks that lie outside the texel.
  if (red == 0 || std::cmp_greater(std::bit_width(red | alpha), format.texel_bits))
    return {0xFF, 0xFF, 0xFF, has_alpha && format.texel_bits > 8 ? 0xFF00U : 0};
  return {red, red, red, alpha};
}

// Some writers leave out the flag.
bool uses_four_cc(const DdsPixelFormat& format) {
  return (format.flags & four_cc_flag) != 0 || (format.flags == 0 && format.four_cc[0] != '\0');
}

}  // namespace

DdsPixelFormat DdsPixelFormat::read(ByteReader& reader) {
  return {.size_bytes = reader.u32(),
          .flags = reader.u32(),
          .four_cc = std::string(reader.text(4)),
          .texel_bits = reader.u32(),
          .masks = {reader.u32(), reader.u32(), reader.u32(), reader.u32()}};
}

void DdsPixelFormat::write(ByteWriter& writer) const {
  writer.u32(size_bytes);
  writer.u32(flags);
  writer.text(four_cc);
  writer.u32(texel_bits);
  for (const std::uint32_t mask : masks) writer.u32(mask);
}

DdsPixelFormat DdsPixelFormat::of(const Encoding& encoding) {
  for (const BlockFormat& row : block_formats) {
    if (row.format == encoding.format) return {.flags = four_cc_flag, .four_cc = std::string(row.four_cc)};
  }
  const PackedLayout& layout = encoding.packed;
  DdsPixelFormat format{.flags = rgb_flag | (encoding.has_alpha() ? alpha_flag : 0),
                        .texel_bits = 8U * layout.size_bytes,
                        .masks = with_ten_bit_exchange(
                            {mask_of(layout.red), mask_of(layout.green), mask_of(layout.blue), mask_of(layout.alpha)})};
  if (is_grey(layout)) {
    format.flags ^= rgb_flag | luminance_flag;
    format.masks[1] = format.masks[2] = 0;
  } else if (layout.red.bits + layout.green.bits + layout.blue.bits == 0) {
    format.flags = alpha_only_flag;
  }
  return format;
}

DdsPixelFormat DdsPixelFormat::dx10() {
  return {.flags = four_cc_flag, .four_cc = "DX10"};
}

bool DdsPixelFormat::has_dx10_header() const {
  return uses_four_cc(*this) && four_cc == "DX10";
}

bool DdsPixelFormat::has_palette() const {
  return uses_four_cc(*this) ? direct3d_number(four_cc) == direct3d_palette : (flags & palette_flag) != 0;
}

Encoding DdsPixelFormat::encoding() const {
  if (has_palette()) {
    // Otherwise the count says nothing: ImageMagick gives that of a palette entry.
    if (texel_bits == 16) refuse_unsupported_dds("a palette with separate alpha", texel_bits_offset);
    return Encoding::of(p8);
  }
  if (uses_four_cc(*this)) return four_cc_encoding(four_cc);
  for (const auto& [refused, name] : refused_flags) {
    if ((flags & refused) != 0) refuse_unsupported_dds(name, flags_offset);
  }
  if (texel_bits == 0 || texel_bits > 32 || texel_bits % 8 != 0) {
    refuse_unsupported_dds(fmt::format("texels of {} bits", texel_bits), texel_bits_offset);
  }
  return masked_encoding(texel_bits, masks_in_effect(*this), masks_offset);
}

std::string DdsPixelFormat::text() const {
  if (uses_four_cc(*this) && direct3d_number(four_cc) != 0) return fmt::format("Direct3D {}", direct3d_number(four_cc));
  if (uses_four_cc(*this)) return as_plain_ascii(four_cc);
  if (has_palette()) return "a palette";
  return fmt::format("{} bits, masks R {:#x} G {:#x} B {:#x} A {:#x}", texel_bits, masks[0], masks[1], masks[2],
                     masks[3]);
}

Encoding dds_encoding_of(PixelFormat format) {
  Encoding encoding = Encoding::of(format);
  if (format == dxt1) encoding.selector3 = Dxt1Selector3::transparent;
  if (format == rgba) encoding.packed = bgra_layout;
  if (format == rgb) encoding.packed = bgr_layout;
  return encoding;
}

Encoding dxgi_encoding(std::uint32_t dxgi_format, std::uint64_t offset) {
  const auto names = [&](const auto& row) { return dxgi_format >= row.first_dxgi && dxgi_format <= row.last_dxgi; };
  for (const BlockFormat& row : block_formats) {
    if (names(row)) return dds_encoding_of(row.format);
  }
  for (const PackedDxgiFormat& row : packed_dxgi_formats) {
    if (names(row)) return masked_encoding(row.texel_bits, row.masks, offset);
  }
  refuse_unsupported_dds(name_in(refused_dxgi_formats, "DXGI", dxgi_format), offset);
}

void refuse_unsupported_dds(std::string_view what, std::uint64_t offset) {
  throw Error(format_finding("unsupported-format", fmt::format("this DDS holds {}, which retrotex does not read", what),
                             offset));
}

}  // namespace retrotex
