#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <vector>

#include "retrotex/image.hpp"

namespace retrotex {

/// Like colours get nearby numbers. A hash that scrambled them would spread a table's use beyond the processor's
/// caches.
constexpr std::uint16_t hash_of(Rgba colour) {
  return static_cast<std::uint16_t>(colour.green + 83 * (colour.red - colour.green) +
                                    2381 * (colour.blue - colour.green));
}

/// Remembers a function of red, green and blue, since a picture's colours repeat. Threads may share it: a slot holds
/// its colour and answer in one word, and a forgotten answer is only computed again.
class ColourMemo {
 public:
  explicit ColourMemo(std::size_t texels) : slots_(std::bit_ceil(std::min(texels, most_slots))) {}

  /// `compute()` must be the same function on every call.
  template <class Compute>
  std::uint32_t recall(Rgba colour, const Compute& compute) const {
    // Its top bit tells black from an empty slot.
    const std::uint32_t key = colour.red | colour.green << 8 | colour.blue << 16 | 1U << 31;
    std::atomic<std::uint64_t>& slot = slots_[hash_of(colour) & (slots_.size() - 1)];
    const std::uint64_t held = slot.load(std::memory_order_relaxed);
    if (held >> 32 == key) return static_cast<std::uint32_t>(held);
    const std::uint32_t answer = compute();
    slot.store(std::uint64_t{key} << 32 | answer, std::memory_order_relaxed);
    return answer;
  }

 private:
  static constexpr std::size_t most_slots = 1 << 15;

  mutable std::vector<std::atomic<std::uint64_t>> slots_;
};

}  // namespace retrotex
