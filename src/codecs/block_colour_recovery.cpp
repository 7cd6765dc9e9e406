// Finds the palette that a block was decoded from. Such a block has at most four colours, and each channel runs one way
// along the palette, so the two colours furthest apart are the outermost in use. Once their steps are guessed, rounding
// down leaves each endpoint less doubt than the gap between two codes: one candidate for each guess is enough.

#include "core/simd.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/block_colour_recovery.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "codecs/block_colour-inl.hpp"
#include "codecs/block_flat_codes.hpp"

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE::blocks {
namespace {

struct FewColours {
  std::array<Colours, 4> colours;  // The last is repeated where there are fewer.
  Flags complete;                  // The block has no others.
};

HWY_INLINE FewColours distinct_colours(const ColourTexels& texels) {
  FewColours few;
  PerTexel<Flags> unlisted = texels.present;
  Colours colour = greys(0);
  for (Colours& listed : few.colours) {
    for (int texel = 0; texel < block_texels; ++texel) colour = select(unlisted[texel], texels.colour[texel], colour);
    listed = colour;
    for (int texel = 0; texel < block_texels; ++texel) {
      unlisted[texel] = without(unlisted[texel], equal(texels.colour[texel], colour));
    }
  }
  few.complete = flags(true);
  for (const Flags& left_over : unlisted) few.complete = without(few.complete, left_over);
  return few;
}

HWY_INLINE Colours furthest_from(const Colours& origin, const FewColours& few) {
  Colours furthest = origin;
  Words greatest = words(0);
  for (const Colours& colour : few.colours) {
    const Colours apart = colour - origin;
    const Words distance = Abs(apart.red) + Abs(apart.green) + Abs(apart.blue);
    furthest = select(distance > greatest, colour, furthest);
    greatest = Max(distance, greatest);
  }
  return furthest;
}

HWY_INLINE Words look_up(const FlatCodes& table, Words values) {
  HWY_ALIGN std::array<std::int16_t, batch_blocks> lanes;
  Store(values, WordTag(), lanes.data());
  for (std::int16_t& lane : lanes) lane = table[lane];
  return Load(WordTag(), lanes.data());
}

}  // namespace

HWY_NOINLINE Palettes flat_palettes(const Colours& colour, int steps) {
  const Words red = look_up(flat_codes(5, steps), colour.red);
  const Words green = look_up(flat_codes(6, steps), colour.green);
  const Words blue = look_up(flat_codes(5, steps), colour.blue);
  const Words low_byte = words(255);
  return {{{red & low_byte, green & low_byte, blue & low_byte},
           {hn::ShiftRight<8>(red), hn::ShiftRight<8>(green), hn::ShiftRight<8>(blue)}},
          flags(steps == three_colour_steps),
          flags(false)};
}

namespace {

HWY_INLINE Ints flat_error(const Palettes& palettes, const Colours& colour) {
  const Colours miss = colours_of(palettes)[2] - colour;
  return dot(miss, miss);
}

HWY_INLINE Palettes best_flat_palettes(const Colours& colour, Flags has_holes, ExtraPalettes extras) {
  const Palettes thirds = flat_palettes(colour, four_colour_steps);
  if (extras == ExtraPalettes::none) return thirds;
  const Palettes halves = flat_palettes(colour, three_colour_steps);
  return select(Or(flat_error(halves, colour) < flat_error(thirds, colour), has_holes), halves, thirds);
}

// Settles those of the `eligible` blocks whose colours are all in `palettes`.
HWY_INLINE void accept_if_exact(Recovery& recovery, const Palettes& palettes, const FewColours& few, Flags eligible) {
  const std::array<Colours, 4> offered = colours_of(palettes);
  Flags exact = without(eligible, recovery.settled);
  for (const Colours& colour : few.colours) {
    exact = And(exact, Or(Or(equal(colour, offered[0]), equal(colour, offered[1])),
                          Or(equal(colour, offered[2]), equal(colour, offered[3]))));
  }
  recovery = {select(exact, palettes, recovery.palettes), Or(recovery.settled, exact)};
}

// A mixed colour was rounded down, so its true value is best guessed a little higher.
HWY_INLINE Colours unrounded_eighths(const Colours& colour, int step, int steps) {
  return shift_left<3>(colour) + greys(step % steps == 0 ? 0 : steps);
}

// Carries the line through `first` and `last` on to its ends.
HWY_INLINE Endpoints extrapolate(const Colours& first, int first_step, const Colours& last, int last_step, int steps) {
  const Colours from = unrounded_eighths(first, first_step, steps);
  const Colours to = unrounded_eighths(last, last_step, steps);
  const Words quarter_per_step = words(static_cast<int>(fraction_unit) / 4 / (last_step - first_step));
  const Colours stride = times_fraction(shift_left<2>(to - from), quarter_per_step);
  return {nearest_codes(from - stride * words(first_step)), nearest_codes(to + stride * words(steps - last_step))};
}

HWY_NOINLINE void try_every_step(Recovery& recovery, const FewColours& few, Flags eligible, int steps, bool black) {
  const Colours first = furthest_from(few.colours[0], few);
  const Colours last = furthest_from(first, few);
  for (int span = steps; span > 0; --span) {
    for (int first_step = 0; first_step + span <= steps; ++first_step) {
      if (!any(without(eligible, recovery.settled))) return;
      const Endpoints codes = extrapolate(first, first_step, last, first_step + span, steps);
      accept_if_exact(recovery, {codes, flags(steps == three_colour_steps), flags(black)}, few, eligible);
    }
  }
}

// Leaves black to selector 3 and fits three colours to the rest.
HWY_INLINE void try_with_black(Recovery& recovery, FewColours few) {
  Flags has_black = flags(false);
  const Colours brightest = furthest_from(greys(0), few);
  for (Colours& colour : few.colours) {
    const Flags black = equal(colour, greys(0));
    has_black = Or(has_black, black);
    colour = select(black, brightest, colour);
  }
  const Flags eligible = And(few.complete, has_black);
  try_every_step(recovery, few, eligible, three_colour_steps, true);
  if (!any(without(eligible, recovery.settled))) return;
  Palettes flat = flat_palettes(brightest, three_colour_steps);
  flat.uses_black = flags(true);
  accept_if_exact(recovery, flat, few, eligible);
}

}  // namespace

Recovery recover_palettes(const ColourTexels& texels, ExtraPalettes extras) {
  Recovery recovery{{{greys(0), greys(0)}, flags(false), flags(false)}, flags(false)};
  const FewColours few = distinct_colours(texels);
  if (!any(few.complete)) return recovery;

  const Flags flat = equal(few.colours[0], few.colours[1]);
  if (any(flat)) recovery = {best_flat_palettes(few.colours[0], texels.has_holes, extras), flat};
  try_every_step(recovery, few, without(few.complete, texels.has_holes), four_colour_steps, false);
  if (extras != ExtraPalettes::none) try_every_step(recovery, few, few.complete, three_colour_steps, false);
  if (extras == ExtraPalettes::three_colours_and_black) try_with_black(recovery, few);
  return recovery;
}

}  // namespace retrotex::HWY_NAMESPACE::blocks
HWY_AFTER_NAMESPACE();
