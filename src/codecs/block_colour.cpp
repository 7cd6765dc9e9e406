// Encodes the colour half of blocks by fitting lines.

#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/block_colour.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <span>

#include "codecs/block_line-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE::blocks {
namespace {

// Each start shares the texels among the steps in another way, so together they stand in for trying every way. In a
// smooth block the gaps between codes matter most, and long intervals offer more of them; a rough one needs its texels
// shared well. The intervals were picked from a grid for the least error on game textures.
struct Start {
  struct Ends {
    float start, end;
  };
  Ends smooth, middling, rough;
};

constexpr int smooth_variance = 16, rough_variance = 100;

constexpr Start always(float start, float end) {
  return {{start, end}, {start, end}, {start, end}};
}

using Starts = std::array<Start, 6>;

constexpr Starts first_starts{{{{-1.4F, 3}, {-1.4F, 2.4F}, {-.2F, .88F}},
                               {{-1.4F, 4}, {-.45F, .92F}, {0, .88F}},
                               {{-.9F, 1.9F}, {-.12F, 1}, {.04F, 1.06F}},
                               {{-.65F, .7F}, {.04F, .75F}, {.08F, .92F}},
                               {{-.45F, 1.06F}, {.12F, 1}, {.08F, 1.3F}},
                               {{.3F, 1.65F}, {.12F, 1.3F}, {.16F, .96F}}}};
constexpr std::array<Starts, 5> further_starts{{{always(.05F, 1), always(0, .85F), always(.15F, 1.06F),
                                                 always(-.3F, .9F), always(.15F, 1.3F), always(-.42F, 1.42F)},
                                                {always(.1F, .9F), always(.05F, .9F), always(-.9F, .8F),
                                                 always(.15F, 1.9F), always(-.06F, .8F), always(-.06F, .95F)},
                                                {always(-.12F, 1.42F), always(.15F, .85F), always(-.6F, 1.06F),
                                                 always(.1F, 1.12F), always(-.12F, .85F), always(.15F, 1)},
                                                {always(.1F, .95F), always(-.42F, .73F), always(.1F, .8F),
                                                 always(-.3F, 1.12F), always(.2F, 1.06F), always(0, 1.12F)},
                                                {always(-.42F, 1.9F), always(.2F, .9F), always(.15F, 1.6F),
                                                 always(.05F, .73F), always(-.9F, 1.42F), always(0, 1)}}};
constexpr Starts three_colour_starts{always(.1F, .9F),   always(.2F, 1),     always(-.12F, .8F),
                                     always(.05F, 1.6F), always(-.9F, .95F), always(-.05F, 1.05F)};

HWY_INLINE Interval interval_for(const Cloud& cloud, const Start& start) {
  const auto by_roughness = [&](float Start::Ends::*end) HWY_ATTR {
    return select(cloud.variance < words(smooth_variance), reals(start.smooth.*end),
                  select(cloud.variance < words(rough_variance), reals(start.middling.*end), reals(start.rough.*end)));
  };
  return interval_of(cloud, by_roughness(&Start::Ends::start), by_roughness(&Start::Ends::end));
}

struct LineFit {
  Endpoints codes;
  StepSums sums;  // Of the steps that these endpoints give.
  Ints error;     // Comparable only between fits of one block with as many steps.
};

// The sum of |start * steps + span * step - colour * steps|^2, less the colours' own squares, expanded into the sums.
HWY_INLINE Ints line_error(const ColourTexels& texels, const Cloud& cloud, const Colours& start, const Colours& span,
                           const StepSums& sums, int steps) {
  const Words scale = words(steps);
  const Colours misses = (start * texels.count - cloud.sum) * scale + span * sums.step;
  const Colours step_misses = (start * sums.step - sums.step_times_colour) * scale + span * sums.step_squared;
  return dot(start * scale, misses - cloud.sum * scale) + dot(span, step_misses) -
         dot(span * scale, sums.step_times_colour);
}

class LineSearch {
 public:
  LineSearch(const ColourTexels& texels, const Cloud& cloud, int steps)
      : texels_(texels), cloud_(cloud), steps_(steps) {
    for (int texel = 0; texel < block_texels; ++texel) colour_64ths_[texel] = shift_left<6>(texels.colour[texel]);
  }

  // Fitting is one long chain of steps, so several fits go side by side, where the processor can overlap them.
  void try_starts(const Starts& starts) {
    std::array<StepSums, Starts().size()> sums;
    for (std::size_t index = 0; index < sums.size(); ++index) {
      sums[index] = sums_over_interval(texels_, cloud_, interval_for(cloud_, starts[index]), steps_);
    }
    try_sums(sums);
  }

  void try_one(const StepSums& sums) { try_sums({&sums, 1}); }
  void refine() { try_one(best_.sums); }
  Palettes best() const { return {best_.codes, flags(steps_ == three_colour_steps), flags(false)}; }

 private:
  HWY_NOINLINE void try_sums(std::span<const StepSums> sums) {
    std::array<Endpoints, Starts().size()> codes;
    std::array<Projector, Starts().size()> lines;
    for (std::size_t index = 0; index < sums.size(); ++index)
      codes[index] = refit_endpoints<3>(texels_, cloud_, sums[index], steps_);
    for (std::size_t index = 0; index < sums.size(); ++index)
      lines[index] = Projector(widen(codes[index].start), widen(codes[index].end), steps_);
    for (std::size_t index = 0; index < sums.size(); ++index) keep_if_better(codes[index], lines[index]);
  }

  HWY_INLINE void keep_if_better(const Endpoints& codes, const Projector& line) {
    StepSums sums{words(0), words(0), greys(0)};
    HWY_UNROLL(4)
    for (int texel = 0; texel < block_texels; ++texel)
      add_texel(sums, texels_, texel, line.step_of(colour_64ths_[texel]));
    const Colours start = widen(codes.start);
    const Ints error = line_error(texels_, cloud_, start, widen(codes.end) - start, sums, steps_);
    const Flags better = error < best_.error;
    best_ = {select(better, codes, best_.codes), select(better, sums, best_.sums), min(error, best_.error)};
  }

  const ColourTexels& texels_;
  const Cloud& cloud_;
  int steps_;
  PerTexel<Colours> colour_64ths_;
  LineFit best_{.error = ints(INT32_MAX)};
};

Palettes search_four_colours(const ColourTexels& texels, const Cloud& cloud, Quality quality) {
  LineSearch search(texels, cloud, four_colour_steps);
  search.try_starts(first_starts);
  if (quality == Quality::best) {
    search.try_one(flat_sums(texels, cloud));
    for (const Starts& starts : further_starts) search.try_starts(starts);
  }
  search.refine();
  return search.best();
}

Palettes search_three_colours(const ColourTexels& texels, const Cloud& cloud) {
  LineSearch search(texels, cloud, three_colour_steps);
  search.try_one(flat_sums(texels, cloud));
  search.try_starts(three_colour_starts);
  search.refine();
  return search.best();
}

// Three colours mostly win in two cases: a smooth block whose mean lies halfway between two codes, and an edge between
// two colours with their average along it.
Palettes guess_three_colours(const ColourTexels& texels, const Cloud& cloud) {
  LineSearch search(texels, cloud, three_colour_steps);
  const Interval whole = interval_of(cloud, reals(.05F), reals(.95F));
  search.try_one(select(cloud.variance < words(smooth_variance / 2), flat_sums(texels, cloud),
                        sums_over_interval(texels, cloud, whole, three_colour_steps)));
  return search.best();
}

struct Encoded {
  Palettes palettes;  // In stored order.
  Words top_selectors, bottom_selectors;
  Ints error;  // Comparable between encodings of one block.
};

// Less 32768, so that signed comparisons order it. Saturates at a distance of 256.
HWY_INLINE Words squared_distance(const Colours& a, const Colours& b) {
  const Colours apart = a - b;
  const auto sum =
      SaturatedAdd(SaturatedAdd(as_unsigned(apart.red * apart.red), as_unsigned(apart.green * apart.green)),
                   as_unsigned(apart.blue * apart.blue));
  return as_words(sum) ^ words(INT16_MIN);
}

struct Match {
  Words selector, distance;
};

HWY_INLINE Match nearest_of(const std::array<Colours, 4>& palette, const Colours& colour) {
  Match nearest{words(0), squared_distance(colour, palette[0])};
  HWY_UNROLL(3)
  for (int selector = 1; selector < 4; ++selector) {
    const Words distance = squared_distance(colour, palette[selector]);
    nearest = {select(distance < nearest.distance, words(selector), nearest.selector), Min(distance, nearest.distance)};
  }
  return nearest;
}

// Gives each texel the nearest of the colours that a decoder will compute, and keeps the result where it beats `best`
// or is `forced`.
HWY_NOINLINE void try_palettes(Encoded& best, const ColourTexels& texels, const Palettes& tried, Flags forced) {
  const Palettes palettes{in_stored_order(tried.codes, tried.three_colours), tried.three_colours, tried.uses_black};
  const std::array<Colours, 4> colours = colours_of(palettes);
  const Words absent_selector = IfThenElseZero(texels.has_holes, words(3));
  Words top_selectors = words(0);
  Words bottom_selectors = words(0);
  Ints error = ints(0);
  for (int top = 7, bottom = 15; top >= 0; --top, --bottom) {
    const Match upper = nearest_of(colours, texels.colour[top]);
    const Match lower = nearest_of(colours, texels.colour[bottom]);
    top_selectors = hn::ShiftLeft<2>(top_selectors) | select(texels.present[top], upper.selector, absent_selector);
    bottom_selectors =
        hn::ShiftLeft<2>(bottom_selectors) | select(texels.present[bottom], lower.selector, absent_selector);
    const Wide<Words> weights = pair(one_if(texels.present[top]), one_if(texels.present[bottom]));
    error = error + dot(pair(upper.distance, lower.distance), weights);
  }
  const Flags kept = Or(error < best.error, forced);
  best = {select(kept, palettes, best.palettes), select(kept, top_selectors, best.top_selectors),
          select(kept, bottom_selectors, best.bottom_selectors), select(kept, error, best.error)};
}

// Moves one channel of one endpoint at a time by one code, which finds what the decoder's rounding hides from a line.
void nudge_endpoints(Encoded& best, const ColourTexels& texels) {
  for (const auto channel : {&Colours::green, &Colours::red, &Colours::blue}) {
    for (const auto endpoint : {&Endpoints::start, &Endpoints::end}) {
      for (const int move : {1, -1}) {
        Palettes moved = best.palettes;
        Words& code = moved.codes.*endpoint.*channel;
        code = clamp(code + words(move), 0, channel == &Colours::green ? 63 : 31);
        try_palettes(best, texels, moved, flags(false));
      }
    }
  }
}

void search_palettes(Encoded& best, const ColourTexels& texels, ExtraPalettes extras, Quality quality) {
  const Cloud cloud = cloud_of(texels, 3);
  try_palettes(best, texels, search_four_colours(texels, cloud, quality), flags(true));
  if (extras != ExtraPalettes::none) {
    // Three colours are all that a block with holes can have, so they get the whole search.
    const Flags searched = Or(texels.has_holes, flags(quality == Quality::best));
    Palettes three = guess_three_colours(texels, cloud);
    if (any(searched)) three = select(searched, search_three_colours(texels, cloud), three);
    try_palettes(best, texels, three, texels.has_holes);
  }
  if (quality == Quality::best) nudge_endpoints(best, texels);
}

// Eight selectors from eight steps of two bits each: steps 0, 1, 2 and 3 are selectors 0, 2, 3 and 1.
HWY_INLINE Words selectors_of_steps(Words steps) {
  const Words low_bits = steps & words(0x5555);
  const Words high_bits = hn::ShiftRight<1>(steps) & words(0x5555);
  return hn::ShiftLeft<1>(low_bits ^ high_bits) | high_bits;
}

HWY_INLINE HalfBlocks encode_flat(const Colours& colour) {
  const Endpoints codes = flat_palettes(colour, four_colour_steps).codes;
  const Endpoints stored = in_stored_order(codes, flags(false));
  const Words selectors = select(equal(stored.start, codes.start), words(0xAAAA), words(0xFFFF));
  return {pack_565(stored.start), pack_565(stored.end), selectors, selectors};
}

// The one way of sharing the texels among the steps that `fast` tries. A faint grey ramp is shorter than the gap
// between two codes, and its channels all meet the same gap, so that gap is its interval.
HWY_INLINE StepSums likeliest_sums(const ColourTexels& texels, const Cloud& cloud) {
  constexpr float grey_gap = 527;  // In the positions of an axis of one round.
  const Colours& mean = cloud.mean_eighths;
  const Flags faint_grey = And(Abs(mean.red - mean.blue) < words(8), cloud.variance < words(40));
  const Words gap_16ths = nearest_code<5>(hn::ShiftLeft<4>(mean.red)) & words(15);
  const Interval spread = interval_of(cloud, reals(.04F), reals(.96F));
  const Interval interval{select(faint_grey, to_reals(gap_16ths) * reals(-grey_gap / 16), spread.start),
                          select(faint_grey, reals(grey_gap), spread.length)};
  return select(cloud.variance < select(faint_grey, words(2), words(6)), flat_sums(texels, cloud),
                sums_over_interval(texels, cloud, interval, four_colour_steps));
}

}  // namespace

HalfBlocks encode_colours_quickly(const ColourTexels& texels) {
  const Cloud cloud = cloud_of(texels, 1);
  const StepSums sums = likeliest_sums(texels, cloud);
  const Endpoints codes = in_stored_order(refit_endpoints<2>(texels, cloud, sums, four_colour_steps), flags(false));

  const Projector line(widen(codes.start), widen(codes.end), four_colour_steps);
  Words top_steps = words(0);
  Words bottom_steps = words(0);
  HWY_UNROLL(2)
  for (int texel = 7; texel >= 0; --texel) {
    top_steps = hn::ShiftLeft<2>(top_steps) | line.step_of(shift_left<6>(texels.colour[texel]));
    bottom_steps = hn::ShiftLeft<2>(bottom_steps) | line.step_of(shift_left<6>(texels.colour[texel + 8]));
  }
  const HalfBlocks fitted{pack_565(codes.start), pack_565(codes.end), selectors_of_steps(top_steps),
                          selectors_of_steps(bottom_steps)};
  return any(cloud.is_flat) ? select(cloud.is_flat, encode_flat(texels.colour[0]), fitted) : fitted;
}

HalfBlocks encode_colours_closely(const ColourTexels& texels, ExtraPalettes extras, Quality quality) {
  const Recovery recovery = recover_palettes(texels, extras);
  Encoded best{};
  if (!all(recovery.settled)) search_palettes(best, texels, extras, quality);
  if (any(recovery.settled)) {
    try_palettes(best, texels, select(recovery.settled, recovery.palettes, best.palettes), recovery.settled);
  }
  return {pack_565(best.palettes.codes.start), pack_565(best.palettes.codes.end), best.top_selectors,
          best.bottom_selectors};
}

}  // namespace retrotex::HWY_NAMESPACE::blocks
HWY_AFTER_NAMESPACE();
