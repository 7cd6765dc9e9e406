#include "codecs/ncc_table.hpp"

#include "codecs/clusters.hpp"
#include "codecs/colour_table.hpp"
#include "core/byte_reader.hpp"
#include "core/byte_writer.hpp"

namespace retrotex {

NccTable read_ncc_table(ByteSpan stored) {
  ByteReader reader({nullptr, stored}, "the NCC table");
  const auto word = [&] {
    const int high = reader.u8();
    return high << 8 | reader.u8();
  };
  NccTable table;
  for (double& y : table.y) y = word() & 0xFF;
  for (auto* offsets : {&table.i, &table.q}) {
    for (auto& offset : *offsets) {
      for (double& channel : offset) channel = ((word() & 0x1FF) ^ 0x100) - 0x100;
    }
  }
  return table;
}

Bytes write_ncc_table(const NccTable& table) {
  ByteWriter writer(stored_table_bytes(Storage::ncc));
  const auto word = [&](double value) {
    const auto bits = static_cast<int>(value);
    writer.u8(static_cast<std::uint8_t>(bits >> 8));
    writer.u8(static_cast<std::uint8_t>(bits));
  };
  for (const double y : table.y) word(y);
  for (const auto* offsets : {&table.i, &table.q}) {
    for (const auto& offset : *offsets) {
      for (const double channel : offset) word(channel);
    }
  }
  return std::move(writer).finish();
}

std::array<Rgba, 256> colours_of(const NccTable& table) {
  std::array<Rgba, 256> colours;
  for (int index = 0; index < 256; ++index) {
    colours[index] = colour_from([&](int channel) { return table.sum(index, channel); });
  }
  return colours;
}

}  // namespace retrotex
