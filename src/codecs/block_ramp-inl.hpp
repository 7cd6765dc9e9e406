// One channel stored as a ramp between two bytes: DXT5's alpha, BC4, and each half of BC5.

#if defined(RETROTEX_BLOCK_RAMP_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef RETROTEX_BLOCK_RAMP_INL_HPP
#undef RETROTEX_BLOCK_RAMP_INL_HPP
#else
#define RETROTEX_BLOCK_RAMP_INL_HPP
#endif

#include "codecs/block_lanes-inl.hpp"
#include "retrotex/format.hpp"

HWY_BEFORE_NAMESPACE();
namespace retrotex::HWY_NAMESPACE::blocks {

/// Values of 0 and 255 stay exact. A texel that is not `inside` the picture repeats the value of one that is.
HalfBlocks encode_ramps(const PerTexel<Words>& values, const PerTexel<Flags>& inside, Quality quality);

}  // namespace retrotex::HWY_NAMESPACE::blocks
HWY_AFTER_NAMESPACE();

#endif
