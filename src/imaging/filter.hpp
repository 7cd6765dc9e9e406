#pragma once

#include "imaging/gamma.hpp"
#include "imaging/resample.hpp"

namespace retrotex {

/// Alpha below this is a hole in a cutout.
inline constexpr int least_solid_alpha = 128;

/// How much of its colour a texel lends. Under the last two, the result's alpha is the mean of that weight.
enum class Weighting : std::uint8_t { equal, unless_hole, by_alpha };

struct FilterPass {
  Filter filter;
  Edge horizontal_edge, vertical_edge;
  const GammaCurve* gamma;  ///< Null to filter the stored values, which needs Weighting::equal.
  Weighting weighting;
};

/// Halves round to even, so that a chain of mips does not drift brighter.
Image filter_picture(ImageView source, Size size, const FilterPass& pass, const Executor& executor);

}  // namespace retrotex
