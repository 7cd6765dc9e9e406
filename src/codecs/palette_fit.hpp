#pragma once

#include "codecs/clusters.hpp"
#include "retrotex/format.hpp"

namespace retrotex {

/// At most 256 colours that serve `points` well. `required` are among them, and come first.
std::vector<Rgba> fit_palette(const WeightedColours& points, std::span<const Rgba> required, Quality quality);

}  // namespace retrotex
