#include "core/pixel_format.hpp"

namespace retrotex {
namespace {

using enum PixelFormat;
using enum Storage;
constexpr auto big = ByteOrder::big;
constexpr auto little = ByteOrder::little;

constexpr FormatInfo colour_row(PixelFormat format, std::string_view name, PackedLayout layout) {
  return {format, name, packed, layout.size_bytes, ColourRange::full, layout.alpha.bits, layout};
}

// One field gives all three colours: a grey value, or an index.
constexpr FormatInfo one_field_row(PixelFormat format, std::string_view name, Storage storage, std::uint8_t size_bytes,
                                   ByteOrder order, BitField field, BitField alpha) {
  const ColourRange colour = storage != packed ? ColourRange::full
                             : field == alpha  ? ColourRange::none
                                               : ColourRange::grey;
  return {format, name, storage, size_bytes, colour, alpha.bits, {size_bytes, order, field, field, field, alpha}};
}

constexpr std::array formats{
    colour_row(rgb332, "rgb332", {1, little, {5, 3}, {2, 3}, {0, 2}, {}}),
    one_field_row(yiq, "yiq", ncc, 1, little, {0, 8}, {}),
    // A Voodoo samples a8 with the value in all four channels.
    one_field_row(a8, "a8", packed, 1, little, {0, 8}, {0, 8}),
    one_field_row(i8, "i8", packed, 1, little, {0, 8}, {}),
    one_field_row(ai44, "ai44", packed, 1, little, {0, 4}, {4, 4}),
    one_field_row(p8, "p8", palette, 1, little, {0, 8}, {}),
    colour_row(argb8332, "argb8332", {2, big, {5, 3}, {2, 3}, {0, 2}, {8, 8}}),
    one_field_row(ayiq8422, "ayiq8422", ncc, 2, big, {0, 8}, {8, 8}),
    colour_row(rgb565, "rgb565", {2, big, {11, 5}, {5, 6}, {0, 5}, {}}),
    colour_row(argb1555, "argb1555", {2, big, {10, 5}, {5, 5}, {0, 5}, {15, 1}}),
    colour_row(argb4444, "argb4444", {2, big, {8, 4}, {4, 4}, {0, 4}, {12, 4}}),
    one_field_row(ai88, "ai88", packed, 2, big, {0, 8}, {8, 8}),
    one_field_row(ap88, "ap88", palette, 2, big, {0, 8}, {8, 8}),
    colour_row(argb8888, "argb8888", {4, big, {16, 8}, {8, 8}, {0, 8}, {24, 8}}),
    FormatInfo{dxt1, "dxt1", blocks, 8, ColourRange::full, 0},
    FormatInfo{dxt3, "dxt3", blocks, 16, ColourRange::full, 4},
    FormatInfo{dxt5, "dxt5", blocks, 16, ColourRange::full, 8},
    FormatInfo{bc4, "bc4", blocks, 8, ColourRange::grey, 0},
    FormatInfo{bc5, "bc5", blocks, 16, ColourRange::red_green, 0},
    colour_row(rgba, "rgba", {4, little, {0, 8}, {8, 8}, {16, 8}, {24, 8}}),
    colour_row(rgb, "rgb", {3, little, {0, 8}, {8, 8}, {16, 8}, {}}),
    one_field_row(grey, "grey", packed, 1, little, {0, 8}, {}),
    one_field_row(grey_alpha, "grey-alpha", packed, 2, little, {0, 8}, {8, 8}),
    colour_row(masked, "masked", {}),
    FormatInfo{dxt2, "dxt2", blocks, 16, ColourRange::full, 4},
    FormatInfo{dxt4, "dxt4", blocks, 16, ColourRange::full, 8},
    FormatInfo{bc7, "bc7", blocks, 16, ColourRange::full, 8},
    // The shade gives colour, and at its highest a hole.
    one_field_row(shade_layer, "shade-layer", tinted, 2, little, {0, 8}, {0, 8}),
};

constexpr bool rows_follow_the_enumeration() {
  for (std::size_t row = 0; row < formats.size(); ++row) {
    if (static_cast<std::size_t>(formats[row].format) != row) return false;
  }
  return true;
}
static_assert(rows_follow_the_enumeration());

}  // namespace

std::span<const FormatInfo> pixel_formats() {
  return formats;
}

const FormatInfo& format_info(PixelFormat format) {
  return formats.at(static_cast<std::size_t>(format));
}

std::string_view name_of(PixelFormat format) {
  return format_info(format).name;
}

std::size_t Encoding::unit_bytes() const {
  return is_block_format(format) ? format_info(format).unit_bytes : packed.size_bytes;
}

bool Encoding::has_alpha() const {
  if (format == dxt1) return selector3 == Dxt1Selector3::transparent;
  return (is_block_format(format) ? format_info(format).alpha_bits : packed.alpha.bits) > 0;
}

bool Encoding::decodes_like(const Encoding& other) const {
  if (format == shade_layer || other.format == shade_layer) return format == other.format;
  if (is_block_format(format) || is_block_format(other.format)) {
    return format == other.format && (format != dxt1 || selector3 == other.selector3);
  }
  const bool same_table = table && other.table ? table->colours == other.table->colours : table == other.table;
  return packed == other.packed && needs_table(format) == needs_table(other.format) && same_table;
}

}  // namespace retrotex
