#include "codecs/colour_table.hpp"

#include <algorithm>

#include "codecs/colour_histogram.hpp"
#include "codecs/ncc_fit.hpp"
#include "codecs/palette_fit.hpp"
#include "core/byte_reader.hpp"
#include "core/byte_writer.hpp"

namespace retrotex {
namespace {

// The first byte of an entry is not alpha: real files hold 0 or junk there.
std::array<Rgba, 256> read_palette(const Bytes& stored) {
  ByteReader reader(stored, "the palette");
  std::array<Rgba, 256> colours;
  for (Rgba& colour : colours) {
    const ByteSpan entry = reader.take(4);
    colour = {entry[1], entry[2], entry[3], 255};
  }
  return colours;
}

Bytes write_palette(std::span<const Rgba> colours) {
  ByteWriter writer(stored_table_bytes(Storage::palette));
  for (std::size_t index = 0; index < 256; ++index) {
    // Unused entries repeat the last colour, since dithering would put any new colour to use.
    const Rgba colour = colours.empty() ? Rgba{} : colours[std::min(index, colours.size() - 1)];
    writer.bytes(std::array<std::uint8_t, 4>{0, colour.red, colour.green, colour.blue});
  }
  return std::move(writer).finish();
}

std::vector<Rgba> sorted(std::vector<Rgba> colours) {
  std::sort(colours.begin(), colours.end(), [](Rgba one, Rgba other) { return channels_of(one) < channels_of(other); });
  return colours;
}

}  // namespace

std::shared_ptr<const ColourTable> read_colour_table(Storage storage, Bytes stored) {
  const auto colours = storage == Storage::ncc ? colours_of(read_ncc_table(stored.span())) : read_palette(stored);
  return std::make_shared<const ColourTable>(ColourTable{storage, colours, std::move(stored)});
}

std::shared_ptr<const ColourTable> palette_of(std::span<const Rgba> colours) {
  return read_colour_table(Storage::palette, write_palette(colours));
}

struct ColourSample::State {
  ColourHistogram all_levels{32768};  // So that every channel keeps at least 5 bits.
  ColourHistogram top_levels{256};
};

ColourSample::ColourSample() : state_(std::make_unique<State>()) {}

ColourSample::~ColourSample() = default;

void ColourSample::add(ImageView texels, Source source) {
  for (std::uint32_t y = 0; y < texels.size.height; ++y) {
    const std::span row(texels.row(y), texels.size.width);
    state_->all_levels.add(row);
    if (source == Source::top_level && state_->top_levels.is_exact()) state_->top_levels.add(row);
  }
}

std::shared_ptr<const ColourTable> ColourSample::fit(Storage storage, Quality quality) const {
  const WeightedColours points = state_->all_levels.cells();
  if (storage == Storage::ncc) return read_colour_table(storage, write_ncc_table(fit_ncc_table(points, quality)));
  std::vector<Rgba> required;
  if (state_->top_levels.is_exact()) required = sorted(state_->top_levels.cells().colours);
  return palette_of(fit_palette(points, required, quality));
}

}  // namespace retrotex
