#include "codecs/nearest_colour.hpp"

#include <bit>
#include <limits>

#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/nearest_colour.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// The entry e nearest to a colour c has the least |e|^2 - 2 c.e. Its score is 256 times that, plus its index, so one
// minimum gives the winner: (256 |e|^2 + index) + (16 c).(-32 e), where both factors fit 16 bits.

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::int16_t> d16;
constexpr hn::ScalableTag<std::int32_t> d32;
using Pairs = hn::Vec<decltype(d16)>;
using Scores = hn::Vec<decltype(d32)>;

HWY_INLINE Scores dot_products(Pairs red_blue, Pairs green, Pairs other_red_blue, Pairs other_green) {
  Scores spill = hn::Zero(d32);
  Scores sum = hn::ReorderWidenMulAccumulate(d32, red_blue, other_red_blue, hn::Zero(d32), spill);
  sum = hn::ReorderWidenMulAccumulate(d32, green, other_green, sum, spill);
  return hn::RearrangeToOddPlusEven(sum, spill);
}

// Several colours share each load of the entries.
template <std::size_t count>
HWY_INLINE void find_together(const NearestColour::Terms& terms, const Rgba* colours, std::uint8_t* indices) {
  std::array<Pairs, count> red_blue, green;
  std::array<Scores, count> least;
  HWY_UNROLL(4)
  for (std::size_t at = 0; at < count; ++at) {
    red_blue[at] = hn::BitCast(d16, hn::Set(d32, (colours[at].red | colours[at].blue << 16) * 16));
    green[at] = hn::BitCast(d16, hn::Set(d32, colours[at].green * 16));
    least[at] = hn::Set(d32, std::numeric_limits<std::int32_t>::max());
  }
  for (std::size_t entry = 0; entry < terms.count; entry += hn::Lanes(d32)) {
    HWY_UNROLL(4)
    for (std::size_t at = 0; at < count; ++at) {
      const Scores products = dot_products(red_blue[at], green[at], hn::Load(d16, &terms.red_blue[2 * entry]),
                                           hn::Load(d16, &terms.green[2 * entry]));
      least[at] = hn::Min(least[at], products + hn::Load(d32, &terms.constant[entry]));
    }
  }
  HWY_UNROLL(4)
  for (std::size_t at = 0; at < count; ++at) {
    indices[at] = static_cast<std::uint8_t>(hn::GetLane(hn::MinOfLanes(d32, least[at])));
  }
}

}  // namespace

void find_nearest(const NearestColour::Terms& terms, std::span<const Rgba> colours, std::uint8_t* indices) {
  std::size_t done = 0;
  for (; done + 4 <= colours.size(); done += 4) find_together<4>(terms, &colours[done], indices + done);
  for (; done < colours.size(); ++done) find_together<1>(terms, &colours[done], indices + done);
}

}  // namespace retrotex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace retrotex {

NearestColour::NearestColour(std::span<const Rgba> entries) : terms_{.count = entries.size()} {
  terms_.constant.fill(std::numeric_limits<std::int32_t>::max());
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const auto [red, green, blue, alpha] = entries[index];
    terms_.red_blue[2 * index] = static_cast<std::int16_t>(-32 * red);
    terms_.red_blue[2 * index + 1] = static_cast<std::int16_t>(-32 * blue);
    terms_.green[2 * index] = static_cast<std::int16_t>(-32 * green);
    terms_.constant[index] = 256 * (red * red + green * green + blue * blue) + static_cast<int>(index);
  }
}

void NearestColour::find(std::span<const Rgba> colours, std::uint8_t* indices) const {
  RETROTEX_DISPATCH(find_nearest)(terms_, colours, indices);
}

}  // namespace retrotex
#endif
