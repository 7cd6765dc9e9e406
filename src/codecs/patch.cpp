#include "codecs/patch.hpp"

#include <atomic>
#include <bit>
#include <cstring>

#include "codecs/blocks.hpp"
#include "core/bands.hpp"
#include "core/surface_layout.hpp"

namespace retrotex {
namespace {

constexpr std::size_t patch_band_texels = 1 << 16;
constexpr std::size_t half_block_bytes = 8;
// The encoder works on a vector of blocks at once, so one block alone takes about as long as this many among others.
constexpr std::size_t lone_block_cost = 16;

template <class View>
View block_at(View texels, std::uint32_t x, std::uint32_t y) {
  return texels.cropped(x, y, {std::min(4U, texels.size.width - x), std::min(4U, texels.size.height - y)});
}

/// For each block or texel, the bits in which any of its texels differ. `forced` bits count as set in `wanted`.
std::vector<std::uint32_t> differences(ImageView stored, ImageView wanted, std::uint32_t forced, unsigned unit_shift,
                                       Size units) {
  std::vector<std::uint32_t> bits(units.area());
  for (std::uint32_t y = 0; y < stored.size.height; ++y) {
    const Rgba* before = stored.row(y);
    const Rgba* after = wanted.row(y);
    if (forced == 0 && std::memcmp(before, after, stored.size.width * sizeof(Rgba)) == 0) continue;
    std::uint32_t* unit_row = &bits[std::size_t{y >> unit_shift} * units.width];
    for (std::uint32_t x = 0; x < stored.size.width; ++x) {
      unit_row[x >> unit_shift] |=
          std::bit_cast<std::uint32_t>(before[x]) ^ (std::bit_cast<std::uint32_t>(after[x]) | forced);
    }
  }
  return bits;
}

/// Fills in only those blocks of `fresh` that have changes.
void encode_one_by_one(const Encoding& encoding, ImageView wanted, const EncodeOptions& options,
                       std::span<const std::uint32_t> changes, MutableByteSpan fresh) {
  const std::size_t block_bytes = encoding.unit_bytes();
  const std::uint32_t width_blocks = size_in_blocks(wanted.size).width;
  for (std::uint32_t block = 0; block < changes.size(); ++block) {
    if (changes[block] == 0) continue;
    encode_blocks(encoding, block_at(wanted, block % width_blocks * 4, block / width_blocks * 4), options,
                  fresh.subspan(block * block_bytes, block_bytes));
  }
}

std::size_t patch_band(const Encoding& encoding, ImageView wanted, const EncodeOptions& options, MutableByteSpan band) {
  const bool blocks = is_block_format(encoding.format);
  const bool keeps_alpha =
      encoding.format == PixelFormat::dxt1 ? options.dxt1_alpha == Dxt1Alpha::holes : encoding.has_alpha();
  Image stored(wanted.size);
  decode_surface(encoding, band, stored.edit(), Executor::serial());
  const std::vector<std::uint32_t> changes =
      differences(stored.view(), wanted, keeps_alpha ? 0 : alpha_bits, blocks ? 2 : 0,
                  blocks ? size_in_blocks(wanted.size) : wanted.size);
  const std::size_t changed = changes.size() - std::count(changes.begin(), changes.end(), 0U);
  if (changed == 0) return 0;

  const Buffer fresh(band.size());
  if (blocks && options.dither == Dither::none && changed * lone_block_cost < changes.size()) {
    encode_one_by_one(encoding, wanted, options, changes, fresh.span());
  } else {
    encode_surface(encoding, wanted, options, fresh.span(), Executor::serial());
  }
  const std::size_t unit_bytes = encoding.unit_bytes();
  const bool has_halves = is_dxt(encoding.format) && unit_bytes == 2 * half_block_bytes;
  for (std::size_t unit = 0; unit < changes.size(); ++unit) {
    if (changes[unit] == 0) continue;
    const std::size_t first = has_halves && (changes[unit] & alpha_bits) == 0 ? half_block_bytes : 0;
    const std::size_t end = has_halves && (changes[unit] & ~alpha_bits) == 0 ? half_block_bytes : unit_bytes;
    std::memcpy(&band[unit * unit_bytes + first], fresh.data() + unit * unit_bytes + first, end - first);
  }
  return changed;
}

void colour_holes_of_block(MutableImageView block) {
  const Rgba* visible = nullptr;
  for (std::uint32_t y = 0; y < block.size.height; ++y) {
    for (const Rgba& texel : std::span(block.row(y), block.size.width)) visible = texel.alpha != 0 ? &texel : visible;
  }
  for (std::uint32_t y = 0; visible != nullptr && y < block.size.height; ++y) {
    for (Rgba& texel : std::span(block.row(y), block.size.width)) {
      if (texel.alpha == 0) texel = {visible->red, visible->green, visible->blue, 0};
    }
  }
}

}  // namespace

Patched patch_surface(const Encoding& encoding, const Bytes& donor, RowOrder order, const StoredPicture& wanted,
                      const EncodeOptions& options, const Executor& executor) {
  Buffer patched = Buffer::copy_of(donor.span());
  std::atomic<std::size_t> encoded_units = 0;
  for_each_band(executor, wanted.size, patch_band_texels, [&](std::uint32_t first_row, std::uint32_t rows) {
    const MutableByteSpan band = surface_rows(encoding, patched.span(), wanted.size.width, first_row, rows);
    encoded_units +=
        patch_band(encoding, in_row_order(wanted.decode_rows(first_row, rows, order).view(), order), options, band);
  });
  return {encoded_units == 0 ? donor : std::move(patched).finish(), encoded_units};
}

std::optional<Bytes> flip_surface(const Encoding& encoding, Size size, const Bytes& surface) {
  if (is_block_format(encoding.format) && !can_flip_blocks(size)) return {};
  Buffer flipped(surface.size());
  if (is_block_format(encoding.format)) {
    flip_blocks(encoding.format, size, surface.span(), flipped.span());
  } else {
    const std::size_t row_bytes = surface.size() / size.height;
    for (std::size_t offset = 0; offset < surface.size(); offset += row_bytes) {
      std::memcpy(flipped.data() + surface.size() - row_bytes - offset, surface.data() + offset, row_bytes);
    }
  }
  return std::move(flipped).finish();
}

Bytes recast_colour_blocks(PixelFormat from, PixelFormat to, const Bytes& blocks) {
  if (from == to) return blocks;
  const std::size_t from_bytes = format_info(from).unit_bytes;
  const std::size_t to_bytes = format_info(to).unit_bytes;
  // Every nibble is 15 in DXT3; in DXT5 both endpoints are 255 and every selector is 0.
  const std::uint8_t rest = to == PixelFormat::dxt3 ? 255 : 0;
  const std::array<std::uint8_t, half_block_bytes> opaque{255, 255, rest, rest, rest, rest, rest, rest};
  const std::size_t count = blocks.size() / from_bytes;
  Buffer recast(count * to_bytes);
  for (std::size_t block = 0; block < count; ++block) {
    std::memcpy(recast.data() + block * to_bytes, opaque.data(), half_block_bytes);
    std::memcpy(recast.data() + (block + 1) * to_bytes - half_block_bytes,
                blocks.data() + (block + 1) * from_bytes - half_block_bytes, half_block_bytes);
  }
  return std::move(recast).finish();
}

bool uses_selector3(ByteSpan dxt1_blocks) {
  static_assert(std::endian::native == std::endian::little);
  for (std::size_t offset = 0; offset < dxt1_blocks.size(); offset += half_block_bytes) {
    std::uint64_t block = 0;
    std::memcpy(&block, &dxt1_blocks[offset], half_block_bytes);
    const std::uint64_t selectors = block >> 32;
    const bool three_colours = (block & 0xFFFF) <= (block >> 16 & 0xFFFF);
    if (three_colours && (selectors & selectors >> 1 & 0x55555555) != 0) return true;
  }
  return false;
}

void colour_holes(MutableImageView texels) {
  for (std::uint32_t y = 0; y < texels.size.height; y += 4) {
    for (std::uint32_t x = 0; x < texels.size.width; x += 4) colour_holes_of_block(block_at(texels, x, y));
  }
}

}  // namespace retrotex
