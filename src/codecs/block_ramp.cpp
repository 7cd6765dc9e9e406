// Step k of a ramp decodes to low + floor(k * span / steps). A long ramp has seven steps; a short one has five, and
// also offers 0 and 255.

#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/block_ramp.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <span>

#include "codecs/block_ramp-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE::blocks {
namespace {

constexpr int long_steps = 7;
constexpr int short_steps = 5;

// The ends of each block's ramp, or of the range of its values.
struct Ramps {
  Words low, high;
};

using blocks::select;

HWY_INLINE Ramps select(Flags set, const Ramps& yes, const Ramps& no) {
  return {select(set, yes.low, no.low), select(set, yes.high, no.high)};
}

struct Channel {
  const PerTexel<Words>& values;
  const PerTexel<Flags>& inside;
};

// The range that a ramp has to cover, which for a short one leaves out 0 and 255.
template <int steps>
HWY_INLINE Ramps range_of(const PerTexel<Words>& values) {
  // Shifting a byte by one wraps its extreme to the far end, where it cannot win.
  const Words shift = words(steps == short_steps ? 1 : 0);
  Ramps range{words(255), words(0)};
  HWY_UNROLL(4)
  for (const Words& value : values) {
    range = {Min(range.low, (value - shift) & words(255)), Max(range.high, (value + shift) & words(255))};
  }
  return {Min(range.low + shift, words(255)), Max(range.high - shift, words(0))};
}

// A span of `steps` already holds every value between its ends, so no narrower one is ever needed.
template <int steps>
HWY_INLINE Ramps storable(const Ramps& ramps) {
  const Words low = clamp(ramps.low, 0, 255 - steps);
  return {low, Min(Max(ramps.high, low + words(steps)), words(255))};
}

template <int steps>
class Quantiser {
 public:
  HWY_INLINE explicit Quantiser(const Ramps& ramps)
      : low_(ramps.low),
        span_(ramps.high - ramps.low),
        inverse_span_(to_words(reals(fraction_unit) / to_reals(span_))),
        origin_(ramps.low * words(steps) - words(steps / 2)) {}

  // The origin allows for the rounding down, so that this is the step that decodes nearest.
  HWY_INLINE Words step_of(Words value) const {
    return clamp(times_fraction(value * words(steps) - origin_, inverse_span_), 0, steps);
  }

  HWY_INLINE Words miss_at(Words step, Words value) const { return Abs(low_ + divide(step * span_, steps) - value); }

 private:
  Words low_, span_, inverse_span_, origin_;
};

HWY_INLINE Words distance_to_extreme(Words value) {
  return Min(value, words(255) - value);
}

struct Trial {
  Words error;
  Ramps refitted;  // By least squares, for the steps that the tried ramps gave.
};

template <int steps>
HWY_NOINLINE Trial try_ramps(const Channel& channel, const Ramps& ramps) {
  const Quantiser<steps> quantiser(ramps);
  Words error = words(0), count = error, step_sum = error, step_squares = error, value_sum = error, products = error;
  HWY_UNROLL(2)
  for (int texel = 0; texel < block_texels; ++texel) {
    const Words value = channel.values[texel];
    Words step = quantiser.step_of(value);
    Words miss = quantiser.miss_at(step, value);
    Flags on_ramp = channel.inside[texel];
    if constexpr (steps == short_steps) {
      on_ramp = And(on_ramp, miss < distance_to_extreme(value));
      miss = Min(miss, distance_to_extreme(value));
    }
    miss = IfThenElseZero(channel.inside[texel], Min(miss, words(127)));
    step = IfThenElseZero(on_ramp, step);
    error = SaturatedAdd(error, miss * miss);
    count += one_if(on_ramp);
    step_sum += step;
    step_squares += step * step;
    value_sum += IfThenElseZero(on_ramp, value);
    products += step * value;
  }
  const Reals covariance = to_reals(dot(pair(count, Neg(step_sum)), pair(products, value_sum)));
  const Reals slope = covariance / to_reals(Max(count * step_squares - step_sum * step_sum, words(1)));
  // Decoders round down, so aim a little higher.
  const Reals low = (to_reals(value_sum) - slope * to_reals(step_sum)) / to_reals(Max(count, words(1))) + reals(.3F);
  return {error, {to_words(low), to_words(low + slope * reals(steps))}};
}

struct RampFit {
  Ramps ramps;
  Words error;
};

// How far a first guess reaches beyond each end of the values' range, in 64ths of that range.
struct Margins {
  int below, above;
};

// Picked from a grid, one by one, for what each added to those before it on alpha channels and normal maps.
constexpr std::array<Margins, 10> long_guesses{
    {{-2, 0}, {0, -4}, {-4, 2}, {7, -2}, {-2, -2}, {2, 0}, {-6, -4}, {0, 10}, {0, 2}, {-2, 14}}};
constexpr std::array<Margins, 14> short_guesses{{{-6, -12},
                                                 {-4, 0},
                                                 {-2, -6},
                                                 {-12, -4},
                                                 {0, -12},
                                                 {-4, 14},
                                                 {-8, -8},
                                                 {20, -6},
                                                 {-12, 2},
                                                 {0, 0},
                                                 {-12, -12},
                                                 {-4, -2},
                                                 {-8, 7},
                                                 {-2, 28}}};

struct Effort {
  std::size_t long_starts, short_starts;
};

constexpr Effort normal_effort{2, 4};
constexpr Effort best_effort{long_guesses.size(), short_guesses.size()};

template <int steps>
RampFit search_ramps(const Channel& channel, const Ramps& range, std::span<const Margins> guesses) {
  // A long ramp keeps 0 or 255 exact only by ending there.
  const Flags holds_0 = And(flags(steps == long_steps), range.low == words(0));
  const Flags holds_255 = And(flags(steps == long_steps), range.high == words(255));
  const Words width = range.high - range.low;
  RampFit best{storable<steps>(range), words(INT16_MAX)};
  for (const Margins guess : guesses) {
    Ramps ramps{range.low - times_fraction(width, words(guess.below * 512)),
                range.high + times_fraction(width, words(guess.above * 512))};
    for (int round = 0; round < 2; ++round) {
      ramps = storable<steps>({IfThenZeroElse(holds_0, ramps.low), select(holds_255, words(255), ramps.high)});
      const Trial trial = try_ramps<steps>(channel, ramps);
      best = {select(trial.error < best.error, ramps, best.ramps), Min(trial.error, best.error)};
      ramps = trial.refitted;
    }
  }
  return best;
}

// The distinct values strictly inside a range, in rising order. Unused places hold the top of the range.
template <int steps>
struct InnerValues {
  std::array<Words, steps - 1> above_low;
  Words count;  // `steps` if there are too many for any ramp.
};

template <int steps>
HWY_INLINE InnerValues<steps> inner_values(const PerTexel<Words>& values, const Ramps& range) {
  InnerValues<steps> inner;
  inner.count = words(0);
  Words previous = range.low;
  for (int place = 0; place < steps; ++place) {
    // Values up to the previous one wrap round to large gaps.
    const Words next = previous + words(1);
    Words gap = words(INT16_MAX);
    HWY_UNROLL(4)
    for (const Words& value : values) gap = Min(gap, (value - next) & words(1023));
    previous = Min(next + gap, range.high);
    inner.count += one_if(previous < range.high);
    if (place < steps - 1) inner.above_low[place] = previous - range.low;
  }
  return inner;
}

struct RampRecovery {
  Ramps ramps;
  Flags exact;
};

// Tries every ramp on which the ends of the range lie `stretch` steps apart. Rounding down moves each by less than 1,
// so stretch * span is within steps - 1 of steps * width.
template <int steps, int stretch>
HWY_INLINE void try_stretch(RampRecovery& recovery, const Ramps& range, const InnerValues<steps>& inner) {
  const Flags eligible = without(inner.count < words(stretch), recovery.exact);
  if (!any(eligible)) return;
  const Words width = range.high - range.low;
  Words span = divide(Max(width * words(steps) + words(stretch - steps), words(0)), stretch);
  for (int tried = 0; tried <= 2 * (steps - 1) / stretch; ++tried, span += words(1)) {
    std::array<Words, steps + 1> level;
    for (int step = 0; step <= steps; ++step) level[step] = divide(Min(span, words(256)) * words(step), steps);
    for (int first = 0; first + stretch <= steps; ++first) {
      const Ramps ramps{range.low - level[first], range.low - level[first] + span};
      Flags exact = And(without(eligible, recovery.exact), level[first + stretch] - level[first] == width);
      exact = And(exact, And(ramps.low > words(-1), ramps.high < words(256)));
      HWY_UNROLL(6)
      for (int place = 0; place < stretch - 1; ++place) {
        const Words wanted = inner.above_low[place] + level[first];
        Flags found = flags(false);
        HWY_UNROLL(7)
        for (int step = place + 1; step <= stretch; ++step) found = Or(found, level[first + step] == wanted);
        exact = And(exact, found);
      }
      recovery = {select(exact, ramps, recovery.ramps), Or(recovery.exact, exact)};
    }
  }
}

template <int steps, int stretch = steps>
HWY_INLINE void try_stretches(RampRecovery& recovery, const Ramps& range, const InnerValues<steps>& inner) {
  try_stretch<steps, stretch>(recovery, range, inner);
  if constexpr (stretch > 2) try_stretches<steps, stretch - 1>(recovery, range, inner);
}

// Finds a ramp that holds every value exactly, if there is one. It claims the `settled` blocks without looking.
template <int steps>
HWY_NOINLINE RampRecovery recover_ramps(const PerTexel<Words>& values, const Ramps& range, Flags settled) {
  RampRecovery recovery{storable<steps>(range), Or(settled, range.high - range.low < words(steps + 1))};
  if (!all(recovery.exact)) try_stretches<steps>(recovery, range, inner_values<steps>(values, range));
  return recovery;
}

// The first endpoint is the higher of a long ramp and the lower of a short one; selectors run from it to the second.
template <int steps>
HWY_INLINE Words selector_of(const Quantiser<steps>& quantiser, Words value) {
  const Words step = quantiser.step_of(value);
  const Words from_first = steps == long_steps ? words(steps) - step : step;
  const Words selector = select(from_first == words(steps), words(1), from_first + Min(from_first, words(1)));
  if constexpr (steps == long_steps) return selector;
  const Words extreme = words(6) + hn::ShiftRight<7>(value);
  return select(distance_to_extreme(value) < quantiser.miss_at(step, value), extreme, selector);
}

template <int steps>
HWY_NOINLINE HalfBlocks store_ramps(const PerTexel<Words>& values, const Ramps& ramps) {
  const Quantiser<steps> quantiser(ramps);
  std::array<Words, 4> rows;  // Of twelve bits.
  for (int y = 0; y < 4; ++y) {
    Words row = words(0);
    HWY_UNROLL(4)
    for (int x = 3; x >= 0; --x) row = hn::ShiftLeft<3>(row) | selector_of(quantiser, values[4 * y + x]);
    rows[y] = row;
  }
  const Ramps ends = steps == long_steps ? Ramps{ramps.high, ramps.low} : ramps;
  return {ends.low | hn::ShiftLeft<8>(ends.high), rows[0] | hn::ShiftLeft<12>(rows[1]),
          hn::ShiftRight<4>(rows[1]) | hn::ShiftLeft<8>(rows[2]),
          hn::ShiftRight<8>(rows[2]) | hn::ShiftLeft<4>(rows[3])};
}

HalfBlocks encode_ramps_closely(const Channel& channel, const Ramps& range, Effort effort) {
  const Ramps inner_range = range_of<short_steps>(channel.values);
  RampRecovery long_ramps = recover_ramps<long_steps>(channel.values, range, flags(false));
  RampRecovery short_ramps = recover_ramps<short_steps>(channel.values, inner_range, long_ramps.exact);
  Flags is_short = Not(long_ramps.exact);
  if (const Flags settled = short_ramps.exact; !all(settled)) {
    const RampFit long_fit =
        search_ramps<long_steps>(channel, range, std::span(long_guesses).first(effort.long_starts));
    const RampFit short_fit =
        search_ramps<short_steps>(channel, inner_range, std::span(short_guesses).first(effort.short_starts));
    long_ramps.ramps = select(settled, long_ramps.ramps, long_fit.ramps);
    short_ramps.ramps = select(settled, short_ramps.ramps, short_fit.ramps);
    is_short = select(settled, is_short, short_fit.error < long_fit.error);
  }
  const HalfBlocks stored = store_ramps<long_steps>(channel.values, long_ramps.ramps);
  if (!any(is_short)) return stored;
  return select(is_short, store_ramps<short_steps>(channel.values, short_ramps.ramps), stored);
}

}  // namespace

HalfBlocks encode_ramps(const PerTexel<Words>& values, const PerTexel<Flags>& inside, Quality quality) {
  const Ramps range = range_of<long_steps>(values);
  const Flags is_flat = range.low == range.high;
  const HalfBlocks flat{range.low * words(0x101), words(0), words(0), words(0)};
  if (all(is_flat)) return flat;
  if (quality == Quality::fast)
    return select(is_flat, flat, store_ramps<long_steps>(values, storable<long_steps>(range)));
  const Effort effort = quality == Quality::best ? best_effort : normal_effort;
  return select(is_flat, flat, encode_ramps_closely({values, inside}, range, effort));
}

}  // namespace retrotex::HWY_NAMESPACE::blocks
HWY_AFTER_NAMESPACE();
