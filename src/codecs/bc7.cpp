#include "codecs/bc7.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "codecs/bc7_tables.hpp"

namespace retrotex {
namespace bc7 {
namespace {

constexpr std::size_t block_bytes = 16;

// Red is the lowest byte, as in a little-endian Rgba.
using Texel = std::uint32_t;
using Block = std::array<Texel, 16>;
constexpr Texel alpha_byte = 0xFF000000;

// Four channels of 16 bits in one word, so that one multiplication weighs them all. Their order is red, blue, green,
// alpha, from which one shift makes a Texel.
using Lanes = std::uint64_t;
constexpr Lanes one_in_each_lane = 0x0001000100010001;
constexpr std::array<unsigned, 4> lane_shifts{0, 32, 16, 48};

class BitReader {
 public:
  explicit BitReader(const std::uint8_t* block) {
    std::memcpy(&low_, block, sizeof low_);
    std::memcpy(&high_, block + sizeof low_, sizeof high_);
  }

  template <unsigned Count>
  std::uint64_t take() {
    const std::uint64_t value = low_ & ((std::uint64_t{1} << Count) - 1);
    if constexpr (Count > 0) {
      low_ = low_ >> Count | high_ << (64 - Count);
      high_ >>= Count;
    }
    return value;
  }

 private:
  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
};

// The highest bits of each lane are repeated below its lowest.
template <unsigned Bits>
Lanes widened(Lanes lanes) {
  return (lanes << (8 - Bits) | (lanes >> (2 * Bits - 8) & one_in_each_lane * (0xFF >> Bits)));
}

template <std::size_t Number>
auto read_endpoints(BitReader& bits) {
  constexpr Mode mode = modes[Number];
  constexpr unsigned parity_bits = mode.parity == ParityBit::none ? 0 : 1;
  constexpr std::size_t count = std::size_t{2} * mode.subsets;
  std::array<Lanes, count> colours{};
  std::array<Lanes, count> alphas{};
  for (std::size_t channel = 0; channel < 3; ++channel) {
    for (Lanes& colour : colours) colour |= bits.take<mode.colour_bits>() << lane_shifts[channel];
  }
  for (Lanes& alpha : alphas) alpha = bits.take<mode.alpha_bits>();
  std::uint64_t parity = 0;
  for (std::size_t end = 0; end < count; ++end) {
    if (mode.parity == ParityBit::per_endpoint || end % 2 == 0) parity = bits.take<parity_bits>();
    Lanes alpha = 255;
    if constexpr (mode.alpha_bits > 0)
      alpha = widened<mode.alpha_bits + parity_bits>(alphas[end] << parity_bits | parity);
    colours[end] =
        widened<mode.colour_bits + parity_bits>(colours[end] << parity_bits | parity * (one_in_each_lane >> 16)) |
        alpha << lane_shifts[3];
  }
  return colours;
}

// The weights are the nearest 64ths to even steps.
template <unsigned IndexBits>
void fill_ramp(Lanes first, Lanes second, Texel* ramp) {
  constexpr unsigned last = (1U << IndexBits) - 1;
  for (unsigned index = 0; index <= last; ++index) {
    const unsigned weight = (64 * index + last / 2) / last;
    const Lanes blend =
        (first * (64 - weight) + second * weight + 32 * one_in_each_lane) >> 6 & 0xFF * one_in_each_lane;
    ramp[index] = static_cast<Texel>(blend | blend >> 24);
  }
}

// Anchors must be given their missing bit from the lowest texel up.
template <unsigned IndexBits>
std::uint64_t with_anchor_bit(std::uint64_t indices, unsigned texel) {
  const std::uint64_t below = (std::uint64_t{1} << (IndexBits * texel + IndexBits - 1)) - 1;
  return (indices & below) | (indices & ~below) << 1;
}

template <unsigned IndexBits, unsigned Subsets>
std::uint64_t read_indices(BitReader& bits, std::size_t partition) {
  std::uint64_t indices = with_anchor_bit<IndexBits>(bits.take<16 * IndexBits - Subsets>(), 0);
  if constexpr (Subsets == 2) indices = with_anchor_bit<IndexBits>(indices, anchor_of_second_of_two[partition]);
  if constexpr (Subsets == 3) {
    const auto [lower, higher] = std::minmax(anchor_of_second_of_three[partition], anchor_of_third[partition]);
    indices = with_anchor_bit<IndexBits>(with_anchor_bit<IndexBits>(indices, lower), higher);
  }
  return indices;
}

template <unsigned IndexBits, unsigned Subsets>
Block read_texels(BitReader& bits, const std::array<Lanes, std::size_t{2} * Subsets>& endpoints,
                  std::size_t partition) {
  std::array<Texel, Subsets << IndexBits> ramps;
  for (std::size_t subset = 0; subset < Subsets; ++subset) {
    fill_ramp<IndexBits>(endpoints[2 * subset], endpoints[2 * subset + 1], &ramps[subset << IndexBits]);
  }
  constexpr unsigned subset_bits = Subsets - 1;
  std::uint32_t subsets = Subsets == 3 ? three_subsets[partition] : two_subsets[partition];
  std::uint64_t indices = read_indices<IndexBits, Subsets>(bits, partition);
  Block block;
  for (Texel& texel : block) {
    texel = ramps[(subsets & ((1U << subset_bits) - 1)) << IndexBits | (indices & ((1U << IndexBits) - 1))];
    subsets >>= subset_bits;
    indices >>= IndexBits;
  }
  return block;
}

template <std::size_t Number>
Block decode_mode(const std::uint8_t* stored) {
  constexpr Mode mode = modes[Number];
  BitReader bits(stored);
  bits.take<Number + 1>();
  const std::size_t partition = bits.take<mode.partition_bits>();
  const auto rotation = static_cast<unsigned>(bits.take<mode.rotation_bits>());
  const bool swaps = bits.take<mode.swap_bits>() != 0;
  const auto endpoints = read_endpoints<Number>(bits);
  Block block = read_texels<mode.index_bits, mode.subsets>(bits, endpoints, partition);
  if constexpr (mode.second_index_bits > 0) {
    const Block second = read_texels<mode.second_index_bits, 1>(bits, endpoints, 0);
    const Texel from_second = swaps ? ~alpha_byte : alpha_byte;
    const unsigned partner_shift = 8 * ((rotation + 3) % 4);  // Alpha is its own partner when nothing rotates.
    for (std::size_t index = 0; index < block.size(); ++index) {
      const Texel texel = (block[index] & ~from_second) | (second[index] & from_second);
      const Texel difference = (texel >> partner_shift ^ texel >> 24) & 0xFF;
      block[index] = texel ^ difference << partner_shift ^ difference << 24;
    }
  }
  return block;
}

Block decode_reserved(const std::uint8_t* /*stored*/) {
  return {};
}

// The mode is the count of zeros before the first bit that is set.
constexpr std::array decoders{decode_mode<0>, decode_mode<1>, decode_mode<2>, decode_mode<3>, decode_mode<4>,
                              decode_mode<5>, decode_mode<6>, decode_mode<7>, decode_reserved};

}  // namespace
}  // namespace bc7

void decode_bc7(ByteSpan blocks, MutableImageView texels) {
  const std::uint8_t* stored = blocks.data();
  for (std::uint32_t y = 0; y < texels.size.height; y += 4) {
    const std::uint32_t rows = std::min(4U, texels.size.height - y);
    for (std::uint32_t x = 0; x < texels.size.width; x += 4, stored += bc7::block_bytes) {
      const bc7::Block block = bc7::decoders[std::countr_zero(*stored)](stored);
      const auto copy_rows = [&](std::size_t columns) {
        for (std::uint32_t row = 0; row < rows; ++row) {
          std::memcpy(texels.row(y + row) + x, &block[std::size_t{4} * row], columns * sizeof(Rgba));
        }
      };
      // A constant length makes each row one move.
      x + 4 <= texels.size.width ? copy_rows(4) : copy_rows(texels.size.width - x);
    }
  }
}

}  // namespace retrotex
