// The colour half of DXT1, DXT3 and DXT5 blocks: its palette, and the ways to find one.

#if defined(RETROTEX_BLOCK_COLOUR_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RETROTEX_BLOCK_COLOUR_INL_HPP
#undef RETROTEX_BLOCK_COLOUR_INL_HPP
#else
#define RETROTEX_BLOCK_COLOUR_INL_HPP
#endif

#include "codecs/block_lanes-inl.hpp"
#include "retrotex/format.hpp"

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE::blocks {

struct ColourTexels {
  PerTexel<Colours> colour;  ///< Black where not present.
  PerTexel<Flags> present;   ///< Inside the picture, and not a hole.
  Words count;               ///< Of present texels.
  Flags has_holes;
};

/// The palettes that a format offers besides four colours.
enum class ExtraPalettes : std::uint8_t { none, three_colours, three_colours_and_black };

/// Codes of five, six and five bits.
struct Endpoints {
  Colours start, end;
};

/// A palette divides the line between its endpoints into two or three steps.
inline constexpr int four_colour_steps = 3;
inline constexpr int three_colour_steps = 2;

struct Palettes {
  Endpoints codes;
  Flags three_colours;
  Flags uses_black;
};

HWY_INLINE Endpoints select(Flags set, const Endpoints& yes, const Endpoints& no) {
  return {select(set, yes.start, no.start), select(set, yes.end, no.end)};
}

HWY_INLINE Palettes select(Flags set, const Palettes& yes, const Palettes& no) {
  return {select(set, yes.codes, no.codes), select(set, yes.three_colours, no.three_colours),
          select(set, yes.uses_black, no.uses_black)};
}

/// Copies a code's top bits into the low bits of a byte.
template <int bits>
HWY_INLINE Words widen(Words code) {
  return hn::ShiftRight<2 * bits - 8>(code * words((1 << bits) + 1));
}

HWY_INLINE Colours widen(const Colours& code) {
  return {widen<5>(code.red), widen<6>(code.green), widen<5>(code.blue)};
}

template <int bits>
HWY_INLINE Words clamp_code(Words code) {
  return clamp(code, 0, (1 << bits) - 1);
}

/// Not clamped.
template <int bits>
HWY_INLINE Words nearest_code(Words eighths) {
  return times_fraction(eighths, words(static_cast<int>(fraction_unit * ((1 << bits) - 1) / (255 * 8)) + 1));
}

HWY_INLINE Colours nearest_codes(const Colours& eighths) {
  return {clamp_code<5>(nearest_code<5>(eighths.red)), clamp_code<6>(nearest_code<6>(eighths.green)),
          clamp_code<5>(nearest_code<5>(eighths.blue))};
}

HWY_INLINE Words pack_565(const Colours& code) {
  return Or3(hn::ShiftLeft<11>(code.red), hn::ShiftLeft<5>(code.green), code.blue);
}

/// The larger endpoint comes first in a block of four colours, and last in one of three.
HWY_INLINE Endpoints in_stored_order(const Endpoints& codes, Flags three_colours) {
  const auto ascending = as_unsigned(pack_565(codes.start)) < as_unsigned(pack_565(codes.end));
  return select(Xor(RebindMask(WordTag(), ascending), three_colours), {codes.end, codes.start}, codes);
}

/// What each selector decodes to. Where selector 3 must not be used, it repeats selector 2.
HWY_INLINE std::array<Colours, 4> colours_of(const Palettes& palettes) {
  const Colours start = widen(palettes.codes.start);
  const Colours end = widen(palettes.codes.end);
  const Colours midpoint = divide(start + end, 2);
  const Colours spare = select(palettes.uses_black, greys(0), midpoint);
  return {start, end, select(palettes.three_colours, midpoint, divide(start + end + start, 3)),
          select(palettes.three_colours, spare, divide(start + end + end, 3))};
}

/// The palettes whose first mixed colour, selector 2, comes closest to a colour.
Palettes flat_palettes(const Colours& colour, int steps);

struct Recovery {
  Palettes palettes;
  Flags settled;  ///< No other palette can do better.
};

/// Settles each block that some palette holds exactly, and each block of one colour.
Recovery recover_palettes(const ColourTexels& texels, ExtraPalettes extras);

/// One fit of four colours, for blocks without holes.
HalfBlocks encode_colours_quickly(const ColourTexels& texels);

/// Recovers or searches. Texels that are not present take selector 3 in a block with holes.
HalfBlocks encode_colours_closely(const ColourTexels& texels, ExtraPalettes extras, Quality quality);

}  // namespace retrotex::HWY_NAMESPACE::blocks
HWY_AFTER_NAMESPACE();

#endif
