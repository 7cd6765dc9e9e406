// Fits a line to a block's colours. Each texel takes a step along the line, from 0 to `steps`; least squares then gives
// the best endpoints for those steps, and projection the best steps for those endpoints.

#if defined(RETROTEX_BLOCK_LINE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RETROTEX_BLOCK_LINE_INL_HPP
#undef RETROTEX_BLOCK_LINE_INL_HPP
#else
#define RETROTEX_BLOCK_LINE_INL_HPP
#endif

#include "codecs/block_colour-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE::blocks {

/// What every fit of a block starts from.
struct Cloud {
  Colours sum;
  Colours mean_eighths;
  Reals inverse_count;
  Flags is_flat;
  Words variance;            ///< Of one texel, summed over the channels.
  PerTexel<Words> position;  ///< Along the principal axis, from the mean.
  Reals lowest_position, position_range;
};

/// A symmetric matrix: the diagonal, then red with green, green with blue, and blue with red.
template <class T>
struct Covariance {
  Rgb<T> own, with_next;
};

/// Times the count squared. Every product is below 2^24, and so exact.
HWY_INLINE Covariance<Reals> covariance_of(const ColourTexels& texels, const Colours& colour_sum) {
  Rgb<Ints> own{ints(0), ints(0), ints(0)};
  Rgb<Ints> with_next{ints(0), ints(0), ints(0)};
  for (int texel = 0; texel < block_texels; texel += 2) {
    const Wide<Words> red = pair(texels.colour[texel].red, texels.colour[texel + 1].red);
    const Wide<Words> green = pair(texels.colour[texel].green, texels.colour[texel + 1].green);
    const Wide<Words> blue = pair(texels.colour[texel].blue, texels.colour[texel + 1].blue);
    own = own + Rgb<Ints>{dot(red, red), dot(green, green), dot(blue, blue)};
    with_next = with_next + Rgb<Ints>{dot(red, green), dot(green, blue), dot(blue, red)};
  }
  const Reals count = to_reals(texels.count);
  const Rgb<Reals> sum = to_reals(colour_sum);
  return {to_reals(own) * count - Rgb<Reals>{sum.red * sum.red, sum.green * sum.green, sum.blue * sum.blue},
          to_reals(with_next) * count - Rgb<Reals>{sum.red * sum.green, sum.green * sum.blue, sum.blue * sum.red}};
}

/// Power iteration on a matrix of fractions whose trace is 1, so that the axis is no longer than 1. It starts from the
/// channel that varies most: a fixed grey axis would be at right angles to colours of equal brightness.
HWY_INLINE Colours principal_axis(const Covariance<Words>& matrix, int rounds) {
  const Colours red_row{matrix.own.red, matrix.with_next.red, matrix.with_next.blue};
  const Colours green_row{matrix.with_next.red, matrix.own.green, matrix.with_next.green};
  const Colours blue_row{matrix.with_next.blue, matrix.with_next.green, matrix.own.blue};
  Colours axis = select(matrix.own.red > matrix.own.green, red_row, green_row);
  axis = select(matrix.own.blue > Max(matrix.own.red, matrix.own.green), blue_row, axis);
  for (int round = 0; round < rounds; ++round) {
    axis = {dot_fractions(axis, red_row), dot_fractions(axis, green_row), dot_fractions(axis, blue_row)};
  }
  return axis;
}

HWY_INLINE Cloud cloud_of(const ColourTexels& texels, int axis_rounds) {
  Cloud cloud;
  Colours sum = greys(0);
  HWY_UNROLL(16)
  for (int texel = 0; texel < block_texels; ++texel) sum = sum + texels.colour[texel];
  cloud.sum = sum;
  cloud.inverse_count = reals(1) / to_reals(Max(texels.count, words(1)));
  cloud.mean_eighths = to_words(to_reals(sum) * (cloud.inverse_count * reals(8)));

  const Covariance<Reals> matrix = covariance_of(texels, sum);
  const Reals trace = matrix.own.red + matrix.own.green + matrix.own.blue;
  cloud.is_flat = to_words(min(trace, reals(1))) == words(0);
  cloud.variance = to_words(trace * cloud.inverse_count * cloud.inverse_count);
  const Reals scale = reals(fraction_unit - 16) / max(trace, reals(1));  // The margin is for rounding.
  Colours axis = principal_axis({to_words(matrix.own * scale), to_words(matrix.with_next * scale)}, axis_rounds);
  if (axis_rounds > 1) {
    // Each round has shortened it.
    const Words largest = Max(Max(Abs(axis.red), Abs(axis.green)), Max(Abs(axis.blue), words(1)));
    axis = to_words(to_reals(axis) * (reals(fraction_unit / 2) / to_reals(largest)));
  }

  const Colours weights = times_fraction(axis, words(64));
  const Words centre = dot_fractions(shift_left<4>(cloud.mean_eighths), shift_left<8>(weights));
  Words lowest = words(0);
  Words highest = words(0);
  HWY_UNROLL(4)
  for (int texel = 0; texel < block_texels; ++texel) {
    const Colours& colour = texels.colour[texel];
    const Words along = colour.red * weights.red + colour.green * weights.green + colour.blue * weights.blue;
    cloud.position[texel] = IfThenElseZero(texels.present[texel], along - centre);
    lowest = Min(lowest, cloud.position[texel]);
    highest = Max(highest, cloud.position[texel]);
  }
  cloud.lowest_position = to_reals(lowest);
  cloud.position_range = to_reals(highest - lowest);
  return cloud;
}

/// Sums over the present texels. They give both the error of one fit and the endpoints of the next.
struct StepSums {
  Words step, step_squared;
  Colours step_times_colour;
};

HWY_INLINE StepSums select(Flags set, const StepSums& yes, const StepSums& no) {
  return {select(set, yes.step, no.step), select(set, yes.step_squared, no.step_squared),
          select(set, yes.step_times_colour, no.step_times_colour)};
}

HWY_INLINE void add_texel(StepSums& sums, const ColourTexels& texels, int texel, Words step) {
  const Words counted = IfThenElseZero(texels.present[texel], step);
  sums = {sums.step + counted, sums.step_squared + counted * counted,
          sums.step_times_colour + texels.colour[texel] * counted};
}

/// Every texel on step 1: the mean is then mixed from two codes, which gets closer than any one code.
HWY_INLINE StepSums flat_sums(const ColourTexels& texels, const Cloud& cloud) {
  return {texels.count, texels.count, cloud.sum};
}

/// A stretch of the principal axis.
struct Interval {
  Reals start, length;
};

/// From `start` to `end`, where 0 is the lowest texel and 1 the highest.
HWY_INLINE Interval interval_of(const Cloud& cloud, const Reals& start, const Reals& end) {
  return {cloud.lowest_position + cloud.position_range * start, cloud.position_range * (end - start)};
}

HWY_INLINE StepSums sums_over_interval(const ColourTexels& texels, const Cloud& cloud, const Interval& interval,
                                       int steps) {
  // In sixteenths of a step, with a half added so that shifting rounds. The least length keeps the scale below 1.
  const Reals scale = reals(16.0F * static_cast<float>(steps)) / max(interval.length, reals(50));
  const Words fraction = to_words(scale * reals(fraction_unit));
  const Words offset = to_words(reals(7.5F) - interval.start * scale);
  StepSums sums{words(0), words(0), greys(0)};
  HWY_UNROLL(4)
  for (int texel = 0; texel < block_texels; ++texel) {
    const Words step = hn::ShiftRight<4>(times_fraction(cloud.position[texel], fraction) + offset);
    add_texel(sums, texels, texel, clamp(step, 0, steps));
  }
  return sums;
}

/// Finds the step nearest to a colour on the line between two widened endpoints.
class Projector {
 public:
  Projector() = default;
  HWY_INLINE Projector(const Colours& start, const Colours& end, int steps) : steps_(steps) {
    const Rgb<Reals> span = to_reals(end - start);
    const Reals scale = reals(fraction_unit * static_cast<float>(steps)) / max(dot(span, span), reals(1));
    direction_ = to_words(span * scale);
    offset_ = words(32) - dot_fractions(shift_left<6>(start), direction_);
  }

  HWY_INLINE Words step_of(const Colours& colour_64ths) const {
    return clamp(hn::ShiftRight<6>(dot_fractions(colour_64ths, direction_) + offset_), 0, steps_);
  }

 private:
  Colours direction_;
  Words offset_;
  int steps_;
};

/// How the endpoints of one channel trade against each other. If they miss their ideal values by a and b, the error
/// grows by A a^2 + 2 B a b + C b^2 = (A - B^2 / C) a^2 + C (b + a B / C)^2, where A, B and C sum the products of the
/// two endpoints' shares in each texel.
struct Coupling {
  Words end_per_start;  ///< B / C, as a fraction of 4.
  Words start_per_end;  ///< B / A, likewise.
  Words start_weight;   ///< A - B^2 / C.
  Words end_weight;     ///< C.
};

HWY_INLINE Coupling coupling_of(const StepSums& sums, Words count, const Reals& inverse_count, int steps) {
  const Words both = sums.step * words(steps) - sums.step_squared;
  const Reals a = to_reals(Max(count * words(steps * steps) - both - both - sums.step_squared, words(1)));
  const Reals b = to_reals(both);
  const Reals c = to_reals(Max(sums.step_squared, words(1)));
  const Reals end_per_start = b / c;
  const Reals weight_unit = inverse_count * reals(1600);  // Keeps the sum of two weighted squares within a word.
  return {to_words(end_per_start * reals(fraction_unit / 4)), to_words(b / a * reals(fraction_unit / 4)),
          to_words((a - b * end_per_start) * weight_unit), to_words(c * weight_unit)};
}

HWY_INLINE Words weighted_square(Words eighths, Words weight) {
  return as_words(MulHigh(as_unsigned(eighths * eighths), as_unsigned(weight)));
}

struct ChannelCodes {
  Words start, end;
};

/// Tries up to three codes for the start, lets the end make up for each one's miss, and keeps the best pair.
template <int bits, int tries>
HWY_INLINE ChannelCodes round_endpoints(Words start_eighths, Words end_eighths, const Coupling& coupling) {
  // Whatever one endpoint loses by being held to a byte's range, the other makes up for.
  constexpr int top = 255 * 8;
  const Words start_excess = start_eighths - clamp(start_eighths, 0, top);
  const Words end_excess = end_eighths - clamp(end_eighths, 0, top);
  const Words start =
      clamp(start_eighths + times_fraction(hn::ShiftLeft<2>(end_excess), coupling.start_per_end), 0, top);
  const Words end = clamp(end_eighths + times_fraction(hn::ShiftLeft<2>(start_excess), coupling.end_per_start), 0, top);

  constexpr int half_code_eighths = 1024 >> bits;
  const Words first_code = nearest_code<bits>(start - words((tries - 1) * half_code_eighths));
  ChannelCodes best{first_code, first_code};
  Words least_error = words(INT16_MAX);
  HWY_UNROLL(3)
  for (int offset = 0; offset < tries; ++offset) {
    const Words start_code = clamp_code<bits>(first_code + words(offset));
    const Words start_miss = hn::ShiftLeft<3>(widen<bits>(start_code)) - start;
    const Words wanted_end = end - times_fraction(hn::ShiftLeft<2>(start_miss), coupling.end_per_start);
    const Words end_code = clamp_code<bits>(nearest_code<bits>(wanted_end));
    const Words end_miss = hn::ShiftLeft<3>(widen<bits>(end_code)) - wanted_end;
    const Words error =
        weighted_square(start_miss, coupling.start_weight) + weighted_square(end_miss, coupling.end_weight);
    const Flags better = offset == 0 ? flags(true) : error < least_error;
    best = {select(better, start_code, best.start), select(better, end_code, best.end)};
    least_error = Min(error, least_error);
  }
  return best;
}

/// Regresses colour on step, and rounds the line's ends to codes.
template <int tries>
HWY_INLINE Endpoints refit_endpoints(const ColourTexels& texels, const Cloud& cloud, const StepSums& sums, int steps) {
  const Words step_variance = Max(texels.count * sums.step_squared - sums.step * sums.step, words(1));
  const Wide<Words> centring = pair(texels.count, Neg(sums.step));
  const Rgb<Reals> step_covariance{to_reals(dot(centring, pair(sums.step_times_colour.red, cloud.sum.red))),
                                   to_reals(dot(centring, pair(sums.step_times_colour.green, cloud.sum.green))),
                                   to_reals(dot(centring, pair(sums.step_times_colour.blue, cloud.sum.blue)))};
  const auto step_count = static_cast<float>(steps);
  const Colours span = to_words(step_covariance * (reals(8 * step_count) / to_reals(step_variance)));
  const Words mean_along = to_words(to_reals(sums.step) * cloud.inverse_count * reals(fraction_unit / step_count));
  // Decoders round the mixed colours down, so aim an eighth higher.
  const Colours start = cloud.mean_eighths + greys(1) - times_fraction(span, mean_along);
  const Colours end = start + span;

  const Coupling coupling = coupling_of(sums, texels.count, cloud.inverse_count, steps);
  const ChannelCodes red = round_endpoints<5, tries>(start.red, end.red, coupling);
  const ChannelCodes green = round_endpoints<6, tries>(start.green, end.green, coupling);
  const ChannelCodes blue = round_endpoints<5, tries>(start.blue, end.blue, coupling);
  return {{red.start, green.start, blue.start}, {red.end, green.end, blue.end}};
}

}  // namespace retrotex::HWY_NAMESPACE::blocks
HWY_AFTER_NAMESPACE();

#endif
