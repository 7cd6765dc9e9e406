#include "codecs/colour_table.hpp"

#include "codecs/ncc_table.hpp"
#include "core/byte_reader.hpp"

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

}  // namespace

std::shared_ptr<const ColourTable> read_colour_table(Storage storage, Bytes stored) {
  const auto colours = storage == Storage::ncc ? colours_of(read_ncc_table(stored.span())) : read_palette(stored);
  return std::make_shared<const ColourTable>(ColourTable{storage, colours, std::move(stored)});
}

}  // namespace retrotex
