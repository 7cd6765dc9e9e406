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

// Each interval shares the texels among the steps in another way, so together they stand in for trying every way. They
// were picked from a grid, one by one, for what each added to those before it on textures and photographs.
constexpr std::array<Interval, 32> four_colour_intervals{
    {{.05F, 1},    {0, .85F},     {.15F, 1.06F}, {-.3F, .9F},   {.15F, 1.3F},  {-.42F, 1.42F}, {.1F, .9F},
     {.05F, .9F},  {-.9F, .8F},   {.15F, .95F},  {.15F, 1.9F},  {-.06F, .8F},  {-.06F, .95F},  {-.12F, 1.42F},
     {.15F, .85F}, {-.6F, 1.06F}, {.1F, 1.12F},  {-.12F, .85F}, {.15F, 1},     {.1F, .95F},    {-.42F, .73F},
     {.1F, .8F},   {-.3F, 1.12F}, {.2F, 1.06F},  {0, 1.12F},    {-.42F, 1.9F}, {.2F, .9F},     {.15F, 1.6F},
     {.05F, .73F}, {-.9F, 1.42F}, {-.2F, .8F},   {0, 1}}};
constexpr std::array<Interval, 6> three_colour_intervals{
    {{.1F, .9F}, {.2F, 1}, {-.12F, .8F}, {.05F, 1.6F}, {-.9F, .95F}, {-.05F, 1.05F}}};

struct Effort {
  std::size_t four_colour_starts, three_colour_starts;
  bool nudges;
};

constexpr Effort normal_effort{10, 1, false};
constexpr Effort best_effort{four_colour_intervals.size(), three_colour_intervals.size(), true};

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

// Fits endpoints to the steps that `from` sums up, and keeps them where they beat `best`.
HWY_NOINLINE void try_line(LineFit& best, const ColourTexels& texels, const Cloud& cloud, const StepSums& from,
                           int steps) {
  const Endpoints codes = refit_endpoints<3>(texels, cloud, from, steps);
  const Colours start = widen(codes.start);
  const Colours end = widen(codes.end);
  const Projector line(start, end, steps);
  StepSums sums{words(0), words(0), greys(0)};
  HWY_UNROLL(4)
  for (int texel = 0; texel < block_texels; ++texel) add_texel(sums, texels, texel, line.step_of(texels.colour[texel]));
  const Ints error = line_error(texels, cloud, start, end - start, sums, steps);
  const Flags better = error < best.error;
  best = {select(better, codes, best.codes), select(better, sums, best.sums), min(error, best.error)};
}

Palettes search_line(const ColourTexels& texels, const Cloud& cloud, std::span<const Interval> starts, int steps) {
  LineFit best{.error = ints(INT32_MAX)};
  try_line(best, texels, cloud, flat_sums(texels, cloud), steps);
  for (const Interval interval : starts) {
    try_line(best, texels, cloud, sums_over_interval(texels, cloud, interval, steps), steps);
  }
  try_line(best, texels, cloud, best.sums, steps);
  return {best.codes, flags(steps == three_colour_steps), flags(false)};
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

void search_palettes(Encoded& best, const ColourTexels& texels, ExtraPalettes extras, const Effort& effort) {
  const Cloud cloud = cloud_of(texels, 3);
  const auto four_colour_starts = std::span(four_colour_intervals).first(effort.four_colour_starts);
  try_palettes(best, texels, search_line(texels, cloud, four_colour_starts, four_colour_steps), flags(true));
  if (extras != ExtraPalettes::none) {
    const auto three_colour_starts = std::span(three_colour_intervals).first(effort.three_colour_starts);
    Palettes three = search_line(texels, cloud, three_colour_starts, three_colour_steps);
    if (any(texels.has_holes)) {
      // Three colours are all that such a block can have, so they get the whole search.
      three = select(texels.has_holes, search_line(texels, cloud, three_colour_intervals, three_colour_steps), three);
    }
    try_palettes(best, texels, three, texels.has_holes);
  }
  if (effort.nudges) nudge_endpoints(best, texels);
}

// Eight selectors from eight steps of two bits each: steps 0, 1, 2 and 3 are selectors 0, 2, 3 and 1.
HWY_INLINE Words selectors_of_steps(Words steps) {
  const Words low_bits = steps & words(0x5555);
  const Words high_bits = hn::ShiftRight<1>(steps) & words(0x5555);
  return hn::ShiftLeft<1>(low_bits ^ high_bits) | high_bits;
}

}  // namespace

HalfBlocks encode_colours_quickly(const ColourTexels& texels) {
  const Cloud cloud = cloud_of(texels, 1);
  const Flags nearly_flat = to_words(cloud.variance) < words(6);
  const StepSums sums =
      select(nearly_flat, flat_sums(texels, cloud), sums_over_interval(texels, cloud, {.04F, .96F}, four_colour_steps));
  const Endpoints codes = in_stored_order(refit_endpoints<2>(texels, cloud, sums, four_colour_steps), flags(false));

  const Projector line(widen(codes.start), widen(codes.end), four_colour_steps);
  Words top_steps = words(0);
  Words bottom_steps = words(0);
  HWY_UNROLL(2)
  for (int texel = 7; texel >= 0; --texel) {
    top_steps = hn::ShiftLeft<2>(top_steps) | line.step_of(texels.colour[texel]);
    bottom_steps = hn::ShiftLeft<2>(bottom_steps) | line.step_of(texels.colour[texel + 8]);
  }
  return {pack_565(codes.start), pack_565(codes.end), selectors_of_steps(top_steps), selectors_of_steps(bottom_steps)};
}

HalfBlocks encode_colours_closely(const ColourTexels& texels, ExtraPalettes extras, Quality quality) {
  const Recovery recovery = recover_palettes(texels, extras);
  Encoded best{};
  if (!all(recovery.settled)) {
    search_palettes(best, texels, extras, quality == Quality::best ? best_effort : normal_effort);
  }
  if (any(recovery.settled)) {
    try_palettes(best, texels, select(recovery.settled, recovery.palettes, best.palettes), recovery.settled);
  }
  return {pack_565(best.palettes.codes.start), pack_565(best.palettes.codes.end), best.top_selectors,
          best.bottom_selectors};
}

}  // namespace retrotex::HWY_NAMESPACE::blocks
HWY_AFTER_NAMESPACE();
