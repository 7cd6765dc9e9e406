#include "convert/key_storing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "codecs/colour_table.hpp"
#include "codecs/ncc_table.hpp"
#include "core/findings/conversion.hpp"
#include "core/texture_data.hpp"
#include "imaging/colour_key.hpp"

namespace retrotex {
namespace {

constexpr double least_ncc_offset = -256;
constexpr double largest_ncc_offset = 255;

std::array<int, 3> rgb_of(Rgba colour) {
  return {colour.red, colour.green, colour.blue};
}

int squared_distance(Rgba one, Rgba other) {
  const int red = one.red - other.red, green = one.green - other.green, blue = one.blue - other.blue;
  return red * red + green * green + blue * blue;
}

/// One texel as it is stored, and what that decodes to.
struct Code {
  Bytes stored;
  Rgba colour;
};

Code code_of(const Encoding& encoding, Rgba colour) {
  const Bytes stored =
      StoredPicture::of(Image({1, 1}, colour)).encode(encoding, RowOrder::top_first, {}, Executor::serial());
  return {stored, StoredPicture{encoding, stored, {1, 1}, RowOrder::top_first}.decode(Executor::serial()).at(0, 0)};
}

/// The codes that a texel may get in place of the key: a table's other entries, or the next value of each channel.
std::vector<Code> codes_beside(const Encoding& encoding, Rgba key) {
  std::vector<Code> codes;
  if (encoding.table) {
    for (std::size_t index = 0; index < encoding.table->colours.size(); ++index) {
      const Rgba colour = encoding.table->colours[index];
      if (!is_key(colour, key)) codes.push_back({Bytes(std::vector{static_cast<std::uint8_t>(index)}), colour});
    }
    return codes;
  }
  for (std::uint8_t Rgba::*const channel : {&Rgba::red, &Rgba::green, &Rgba::blue}) {
    for (const int step : {-1, 1}) {
      Rgba colour = key;
      for (int value = key.*channel + step; value >= 0 && value <= 255; value += step) {
        colour.*channel = static_cast<std::uint8_t>(value);
        Code code = code_of(encoding, colour);
        if (is_key(code.colour, key)) continue;
        codes.push_back(std::move(code));
        break;
      }
    }
  }
  return codes;
}

[[noreturn]] void refuse_key(PixelFormat format, Rgba key, Rgba nearest) {
  const auto text = [](Rgba colour) {
    return fmt::format("{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
  };
  throw Error(conversion_finding(
      "key-not-held",
      fmt::format("{} cannot hold the key {} exactly: its nearest colour is {}",
                  needs_table(format) ? "the palette or NCC table" : name_of(format), text(key), text(nearest))));
}

}  // namespace

Rgba as_stored(const Encoding& encoding, Rgba colour) {
  return code_of(encoding, colour).colour;
}

std::shared_ptr<const ColourTable> with_key(const ColourTable& table, Rgba key) {
  const auto distance = [&](Rgba colour) { return squared_distance(colour, key); };
  const auto index = static_cast<int>(std::ranges::min_element(table.colours, {}, distance) - table.colours.begin());
  if (table.storage == Storage::palette) {
    std::array<Rgba, 256> colours = table.colours;
    colours.at(index) = key;
    return palette_of(colours);
  }
  NccTable ncc = read_ncc_table(table.stored.span());
  for (int channel = 0; channel < 3; ++channel) {
    const int wanted = rgb_of(key).at(channel);
    if (rgb_of(table.colours.at(index)).at(channel) == wanted) continue;
    for (double* offset :
         {&ncc.i.at(NccTable::i_of(index)).at(channel), &ncc.q.at(NccTable::q_of(index)).at(channel)}) {
      *offset = std::clamp(*offset + wanted - ncc.sum(index, channel), least_ncc_offset, largest_ncc_offset);
    }
  }
  return read_colour_table(Storage::ncc, write_ncc_table(ncc));
}

Bytes with_exact_key(const StoredPicture& encoded, ImageView wanted, Rgba key, const Executor& executor) {
  const Code key_code = code_of(encoded.encoding, key);
  const std::vector<Code> others = codes_beside(encoded.encoding, key);
  const Image decoded = encoded.decode(executor);
  std::vector<std::uint8_t> stored(encoded.surface.span().begin(), encoded.surface.span().end());
  std::uint8_t* unit = stored.data();
  for (std::uint32_t y = 0; y < encoded.size.height; ++y) {
    const Rgba* const wanted_row = in_row_order(wanted, encoded.row_order).row(y);
    const Rgba* const decoded_row = in_row_order(decoded.view(), encoded.row_order).row(y);
    for (std::uint32_t x = 0; x < encoded.size.width; ++x, unit += key_code.stored.size()) {
      const bool is_keyed = is_key(wanted_row[x], key);
      if (is_keyed == is_key(decoded_row[x], key)) continue;
      if (is_keyed ? !is_key(key_code.colour, key) : others.empty())
        refuse_key(encoded.encoding.format, key, key_code.colour);
      const auto distance = [&](const Code& code) { return squared_distance(code.colour, wanted_row[x]); };
      std::ranges::copy((is_keyed ? key_code : *std::ranges::min_element(others, {}, distance)).stored.span(), unit);
    }
  }
  return Bytes(std::move(stored));
}

}  // namespace retrotex
