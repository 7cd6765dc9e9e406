#include "codecs/colour_histogram.hpp"

#include <utility>

namespace retrotex {
namespace {

constexpr std::uint16_t empty_slot = 0xFFFF;
constexpr std::size_t slots_per_cell = 4;

constexpr std::uint32_t key_mask(int dropped_bits) {
  return (0xFFU << dropped_bits & 0xFFU) * 0x010101U;
}

}  // namespace

ColourHistogram::ColourHistogram(std::size_t cell_limit) : cell_limit_(cell_limit), slots_(64, empty_slot) {}

inline std::uint16_t& ColourHistogram::slot_for(std::uint32_t key) {
  const std::size_t last = slots_.size() - 1;
  std::size_t slot = (key * 0x9E3779B97F4A7C15U) >> 40 & last;
  while (slots_[slot] != empty_slot && keys_[slots_[slot]] != key) slot = (slot + 1) & last;
  return slots_[slot];
}

inline Cluster& ColourHistogram::cell_for(std::uint32_t key) {
  std::uint16_t& slot = slot_for(key);
  if (slot != empty_slot) return cells_[slot];
  slot = static_cast<std::uint16_t>(keys_.size());
  keys_.push_back(key);
  if (keys_.size() * slots_per_cell > slots_.size()) resize_slots(slots_.size() * 4);
  return cells_.emplace_back();
}

void ColourHistogram::resize_slots(std::size_t count) {
  slots_.assign(count, empty_slot);
  for (std::size_t cell = 0; cell < keys_.size(); ++cell) slot_for(keys_[cell]) = static_cast<std::uint16_t>(cell);
}

void ColourHistogram::merge_cells() {
  ++dropped_bits_;
  const auto keys = std::exchange(keys_, {});
  const auto cells = std::exchange(cells_, {});
  resize_slots(slots_.size());
  for (std::size_t cell = 0; cell < keys.size(); ++cell) cell_for(keys[cell] & key_mask(dropped_bits_)) += cells[cell];
}

void ColourHistogram::add(std::span<const Rgba> texels) {
  for (const Rgba texel : texels) {
    cell_for((texel.red | texel.green << 8 | texel.blue << 16) & key_mask(dropped_bits_)).add(texel, 1);
    while (keys_.size() > cell_limit_) merge_cells();
  }
}

WeightedColours ColourHistogram::cells() const {
  WeightedColours points;
  for (const Cluster& cell : cells_) points.add(cell.mean(), cell.weight);
  return points;
}

}  // namespace retrotex
