#pragma once

#include <cstdint>
#include <vector>

#include "codecs/clusters.hpp"

namespace retrotex {

/// Counts colours in a bounded number of cells. A cell is a single colour until there are too many, and then cells
/// merge by dropping low bits. How many bits are dropped depends on which colours came, never on their order.
class ColourHistogram {
 public:
  /// `cell_limit` is below 65535.
  explicit ColourHistogram(std::size_t cell_limit);

  void add(std::span<const Rgba> texels);

  /// Whether every cell still holds a single colour.
  bool is_exact() const { return dropped_bits_ == 0; }

  /// Each cell's mean colour and count, in no particular order.
  WeightedColours cells() const;

 private:
  Cluster& cell_for(std::uint32_t key);
  std::uint16_t& slot_for(std::uint32_t key);
  void resize_slots(std::size_t count);
  void merge_cells();

  std::size_t cell_limit_;
  int dropped_bits_ = 0;
  std::vector<std::uint32_t> keys_;
  std::vector<Cluster> cells_;
  std::vector<std::uint16_t> slots_;  // A hash table of places in keys_ and cells_.
};

}  // namespace retrotex
