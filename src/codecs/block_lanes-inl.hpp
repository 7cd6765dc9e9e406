// Arithmetic for the block encoders, which give each block one 16-bit lane of a vector. Lanes never mix, so a block's
// bytes depend neither on its neighbours nor on the vector's width. Highway includes this once for each target.

#if defined(RETROTEX_BLOCK_LANES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RETROTEX_BLOCK_LANES_INL_HPP
#undef RETROTEX_BLOCK_LANES_INL_HPP
#else
#define RETROTEX_BLOCK_LANES_INL_HPP
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE::blocks {

namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::ScalableTag<std::int16_t>;
using UnsignedTag = hn::RebindToUnsigned<WordTag>;
using IntTag = hn::Repartition<std::int32_t, WordTag>;
using FloatTag = hn::Repartition<float, WordTag>;

/// One number for each block.
using Words = hn::Vec<WordTag>;
/// One truth for each block.
using Flags = hn::Mask<WordTag>;

inline constexpr std::size_t batch_blocks = hn::MaxLanes(WordTag());
inline constexpr int block_texels = 16;

template <class T>
using PerTexel = std::array<T, block_texels>;

HWY_INLINE Words words(int value) {
  return Set(WordTag(), static_cast<std::int16_t>(value));
}

HWY_INLINE Flags flags(bool value) {
  return MaskFromVec(words(value ? -1 : 0));
}

HWY_INLINE bool any(Flags set) {
  return !AllFalse(WordTag(), set);
}

HWY_INLINE bool all(Flags set) {
  return AllTrue(WordTag(), set);
}

HWY_INLINE Flags without(Flags set, Flags removed) {
  return AndNot(removed, set);
}

HWY_INLINE Words one_if(Flags set) {
  return Neg(VecFromMask(WordTag(), set));
}

HWY_INLINE Words select(Flags set, Words yes, Words no) {
  return IfThenElse(set, yes, no);
}

HWY_INLINE Flags select(Flags set, Flags yes, Flags no) {
  return Or(And(set, yes), without(no, set));
}

HWY_INLINE Words clamp(Words value, int lowest, int highest) {
  return Min(Max(value, words(lowest)), words(highest));
}

HWY_INLINE hn::Vec<UnsignedTag> as_unsigned(Words value) {
  return BitCast(UnsignedTag(), value);
}

HWY_INLINE Words as_words(hn::Vec<UnsignedTag> value) {
  return BitCast(WordTag(), value);
}

/// A fraction is a number from -1 to 1 in these units.
inline constexpr float fraction_unit = 32768;

/// Rounds to nearest.
HWY_INLINE Words times_fraction(Words value, Words fraction) {
  return MulFixedPoint15(value, fraction);
}

/// Rounds down. Exact for a divisor from 2 to 7 and a value from 0 to 8191.
HWY_INLINE Words divide(Words value, int divisor) {
  return as_words(MulHigh(as_unsigned(value), as_unsigned(words(65535 / divisor + 1))));
}

/// One 32-bit number for each block, which takes two vectors.
template <class Half>
struct Wide {
  Half low, high;
};

using Ints = Wide<hn::Vec<IntTag>>;
using Reals = Wide<hn::Vec<FloatTag>>;

template <class Half>
HWY_INLINE Wide<Half> operator+(const Wide<Half>& a, const Wide<Half>& b) {
  return {a.low + b.low, a.high + b.high};
}

template <class Half>
HWY_INLINE Wide<Half> operator-(const Wide<Half>& a, const Wide<Half>& b) {
  return {a.low - b.low, a.high - b.high};
}

HWY_INLINE Reals operator*(const Reals& a, const Reals& b) {
  return {a.low * b.low, a.high * b.high};
}

HWY_INLINE Reals operator/(const Reals& a, const Reals& b) {
  return {a.low / b.low, a.high / b.high};
}

template <class Half>
HWY_INLINE Wide<Half> min(const Wide<Half>& a, const Wide<Half>& b) {
  return {Min(a.low, b.low), Min(a.high, b.high)};
}

HWY_INLINE Reals max(const Reals& a, const Reals& b) {
  return {Max(a.low, b.low), Max(a.high, b.high)};
}

HWY_INLINE Ints ints(std::int32_t value) {
  return {Set(IntTag(), value), Set(IntTag(), value)};
}

HWY_INLINE Reals reals(float value) {
  return {Set(FloatTag(), value), Set(FloatTag(), value)};
}

/// Two words side by side for each block.
HWY_INLINE Wide<Words> pair(Words first, Words second) {
  return {InterleaveLower(WordTag(), first, second), InterleaveUpper(WordTag(), first, second)};
}

HWY_INLINE hn::Vec<IntTag> add_neighbouring_products(Words a, Words b) {
  auto spare = Zero(IntTag());
  const auto sum = ReorderWidenMulAccumulate(IntTag(), a, b, Zero(IntTag()), spare);
  return RearrangeToOddPlusEven(sum, spare);
}

/// a.first * b.first + a.second * b.second, exactly.
HWY_INLINE Ints dot(const Wide<Words>& a, const Wide<Words>& b) {
  return {add_neighbouring_products(a.low, b.low), add_neighbouring_products(a.high, b.high)};
}

HWY_INLINE Ints to_ints(Words value) {
  const Wide<Words> twice = pair(value, value);
  return {hn::ShiftRight<16>(BitCast(IntTag(), twice.low)), hn::ShiftRight<16>(BitCast(IntTag(), twice.high))};
}

HWY_INLINE Reals to_reals(const Ints& value) {
  return {ConvertTo(FloatTag(), value.low), ConvertTo(FloatTag(), value.high)};
}

HWY_INLINE Reals to_reals(Words value) {
  return to_reals(to_ints(value));
}

/// Saturates. It undoes pair()'s order, as both work within each 128 bits.
HWY_INLINE Words to_words(const Ints& value) {
  return ReorderDemote2To(WordTag(), value.low, value.high);
}

/// Rounds to nearest and saturates. The value's size is below 2^22: adding 1.5 * 2^23 then leaves it, rounded, in the
/// low bits, which is quicker than NearestInt() and its care for overflow.
HWY_INLINE Words to_words(const Reals& value) {
  const Reals shifter = reals(12582912.0F);
  const Reals shifted = value + shifter;
  const auto shifter_bits = BitCast(IntTag(), shifter.low);
  return to_words(Ints{BitCast(IntTag(), shifted.low) - shifter_bits, BitCast(IntTag(), shifted.high) - shifter_bits});
}

HWY_INLINE Ints select(Flags set, const Ints& yes, const Ints& no) {
  const Ints mask = to_ints(VecFromMask(WordTag(), set));
  return {IfVecThenElse(mask.low, yes.low, no.low), IfVecThenElse(mask.high, yes.high, no.high)};
}

HWY_INLINE Reals select(Flags set, const Reals& yes, const Reals& no) {
  const Ints mask = to_ints(VecFromMask(WordTag(), set));
  return {IfVecThenElse(BitCast(FloatTag(), mask.low), yes.low, no.low),
          IfVecThenElse(BitCast(FloatTag(), mask.high), yes.high, no.high)};
}

HWY_INLINE Flags operator<(const Ints& a, const Ints& b) {
  return MaskFromVec(to_words(Ints{VecFromMask(IntTag(), a.low < b.low), VecFromMask(IntTag(), a.high < b.high)}));
}

template <class T>
struct Rgb {
  T red, green, blue;
};

using Colours = Rgb<Words>;

template <class T>
HWY_INLINE Rgb<T> operator+(const Rgb<T>& a, const Rgb<T>& b) {
  return {a.red + b.red, a.green + b.green, a.blue + b.blue};
}

template <class T>
HWY_INLINE Rgb<T> operator-(const Rgb<T>& a, const Rgb<T>& b) {
  return {a.red - b.red, a.green - b.green, a.blue - b.blue};
}

template <class T>
HWY_INLINE Rgb<T> operator*(const Rgb<T>& colour, const T& factor) {
  return {colour.red * factor, colour.green * factor, colour.blue * factor};
}

HWY_INLINE Colours greys(int value) {
  return {words(value), words(value), words(value)};
}

template <int bits>
HWY_INLINE Colours shift_left(const Colours& colour) {
  return {hn::ShiftLeft<bits>(colour.red), hn::ShiftLeft<bits>(colour.green), hn::ShiftLeft<bits>(colour.blue)};
}

HWY_INLINE Colours times_fraction(const Colours& colour, Words fraction) {
  return {times_fraction(colour.red, fraction), times_fraction(colour.green, fraction),
          times_fraction(colour.blue, fraction)};
}

HWY_INLINE Words dot_fractions(const Colours& colour, const Colours& fractions) {
  return times_fraction(colour.red, fractions.red) + times_fraction(colour.green, fractions.green) +
         times_fraction(colour.blue, fractions.blue);
}

HWY_INLINE Colours divide(const Colours& colour, int divisor) {
  return {divide(colour.red, divisor), divide(colour.green, divisor), divide(colour.blue, divisor)};
}

HWY_INLINE Colours select(Flags set, const Colours& yes, const Colours& no) {
  return {select(set, yes.red, no.red), select(set, yes.green, no.green), select(set, yes.blue, no.blue)};
}

HWY_INLINE Flags equal(const Colours& a, const Colours& b) {
  return And(And(a.red == b.red, a.green == b.green), a.blue == b.blue);
}

HWY_INLINE Reals dot(const Rgb<Reals>& a, const Rgb<Reals>& b) {
  return a.red * b.red + a.green * b.green + a.blue * b.blue;
}

HWY_INLINE Ints dot(const Colours& a, const Colours& b) {
  return dot(pair(a.red, a.green), pair(b.red, b.green)) + dot(pair(a.blue, words(0)), pair(b.blue, words(0)));
}

template <class T>
HWY_INLINE Rgb<Reals> to_reals(const Rgb<T>& colour) {
  return {to_reals(colour.red), to_reals(colour.green), to_reals(colour.blue)};
}

HWY_INLINE Colours to_words(const Rgb<Reals>& colour) {
  return {to_words(colour.red), to_words(colour.green), to_words(colour.blue)};
}

/// The eight bytes that store a block's colours, or one of its channels.
using HalfBlocks = std::array<Words, 4>;

HWY_INLINE HalfBlocks select(Flags set, const HalfBlocks& yes, const HalfBlocks& no) {
  return {select(set, yes[0], no[0]), select(set, yes[1], no[1]), select(set, yes[2], no[2]),
          select(set, yes[3], no[3])};
}

}  // namespace retrotex::HWY_NAMESPACE::blocks
HWY_AFTER_NAMESPACE();

#endif
