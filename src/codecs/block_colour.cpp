// Encodes the colour half of blocks by fitting lines.

#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/block_colour.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <span>

#include "codecs/block_line.hpp"

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE::blocks {
namespace {

// Each interval shares the texels among the steps in another way. Earlier ones win more often.
constexpr std::array<Interval, 12> intervals{{{.04F, .96F},
                                              {-.3F, .96F},
                                              {.04F, 1.3F},
                                              {.16F, .84F},
                                              {-.12F, .86F},
                                              {.14F, 1.12F},
                                              {-.2F, 1.2F},
                                              {-.6F, 1.6F},
                                              {0, 1.7F},
                                              {-.7F, 1},
                                              {.25F, 1},
                                              {0, .75F}}};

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

HWY_NOINLINE LineFit fit_line(const ColourTexels& texels, const Cloud& cloud, const StepSums& from, int steps) {
  const Endpoints codes = refit_endpoints<3>(texels, cloud, from, steps);
  const Colours start = widen(codes.start);
  const Colours end = widen(codes.end);
  const Projector line(start, end, steps);
  StepSums sums{words(0), words(0), greys(0)};
  HWY_UNROLL(4)
  for (int texel = 0; texel < block_texels; ++texel) add_texel(sums, texels, texel, line.step_of(texels.colour[texel]));
  return {codes, sums, line_error(texels, cloud, start, end - start, sums, steps)};
}

HWY_INLINE void keep_better(LineFit& best, const LineFit& fit) {
  const Flags better = fit.error < best.error;
  best = {select(better, fit.codes, best.codes), select(better, fit.sums, best.sums), min(fit.error, best.error)};
}

Endpoints search_line(const ColourTexels& texels, const Cloud& cloud, std::span<const Interval> starts, int steps) {
  LineFit best = fit_line(texels, cloud, flat_sums(texels, cloud), steps);
  for (const Interval interval : starts) {
    keep_better(best, fit_line(texels, cloud, sums_over_interval(texels, cloud, interval, steps), steps));
  }
  keep_better(best, fit_line(texels, cloud, best.sums, steps));
  return best.codes;
}

struct Encoded {
  HalfBlocks stored;
  Ints error;  // Comparable between encodings of one block.
};

// Less 32768, so that signed comparisons order it. Saturates at a distance of 256.
HWY_INLINE Words squared_distance(const Colours& a, const Colours& b) {
  const Colours apart = a - b;
  const auto sum = SaturatedAdd(SaturatedAdd(as_unsigned(apart.red * apart.red), as_unsigned(apart.green * apart.green)),
                                as_unsigned(apart.blue * apart.blue));
  return as_words(sum) ^ words(INT16_MIN);
}

// Gives each texel the nearest of the colours that a decoder will compute.
HWY_NOINLINE Encoded choose_selectors(const ColourTexels& texels, Palettes palettes) {
  palettes.codes = in_stored_order(palettes.codes, palettes.three_colours);
  const std::array<Colours, 4> colours = colours_of(palettes);
  const Words absent_selector = IfThenElseZero(texels.has_holes, words(3));
  Encoded encoded{{pack_565(palettes.codes.start), pack_565(palettes.codes.end), words(0), words(0)}, ints(0)};
  for (int texel = block_texels - 1; texel >= 0; --texel) {
    Words nearest = words(0);
    Words least = squared_distance(texels.colour[texel], colours[0]);
    HWY_UNROLL(3)
    for (int selector = 1; selector < 4; ++selector) {
      const Words distance = squared_distance(texels.colour[texel], colours[selector]);
      nearest = select(distance < least, words(selector), nearest);
      least = Min(distance, least);
    }
    Words& selectors = encoded.stored[2 + texel / 8];
    selectors = hn::ShiftLeft<2>(selectors) | select(texels.present[texel], nearest, absent_selector);
    encoded.error = encoded.error + to_ints(IfThenElseZero(texels.present[texel], least));
  }
  return encoded;
}

HalfBlocks search_palettes(const ColourTexels& texels, ExtraPalettes extras, Quality quality) {
  const Cloud cloud = cloud_of(texels, 3);
  const std::span<const Interval> starts(intervals);
  const Endpoints four = search_line(texels, cloud, starts.first(quality == Quality::best ? 12 : 6), four_colour_steps);
  const Encoded with_four = choose_selectors(texels, {four, flags(false), flags(false)});
  if (extras == ExtraPalettes::none) return with_four.stored;

  const Endpoints three = search_line(texels, cloud, starts.first(quality == Quality::best ? 6 : 1), three_colour_steps);
  const Encoded with_three = choose_selectors(texels, {three, flags(true), flags(false)});
  return select(Or(with_three.error < with_four.error, texels.has_holes), with_three.stored, with_four.stored);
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
  const Flags nearly_flat = to_words(cloud.variance) < words(2);
  const StepSums sums = select(nearly_flat, flat_sums(texels, cloud),
                               sums_over_interval(texels, cloud, intervals[0], four_colour_steps));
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
  if (!any(recovery.settled)) return search_palettes(texels, extras, quality);
  const HalfBlocks recovered = choose_selectors(texels, recovery.palettes).stored;
  if (all(recovery.settled)) return recovered;
  return select(recovery.settled, recovered, search_palettes(texels, extras, quality));
}

}  // namespace retrotex::HWY_NAMESPACE::blocks
HWY_AFTER_NAMESPACE();
