#pragma once

#include "codecs/clusters.hpp"
#include "codecs/ncc_table.hpp"
#include "retrotex/format.hpp"

namespace retrotex {

/// An NCC table that serves `points` well. It holds up to four colours exactly, or any number of greys.
NccTable fit_ncc_table(const WeightedColours& points, Quality quality);

}  // namespace retrotex
