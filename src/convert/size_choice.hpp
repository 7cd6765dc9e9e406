#pragma once

#include "convert/draft.hpp"
#include "convert/job.hpp"
#include "convert/metadata.hpp"

namespace retrotex {

/// The size of one layer of the output. Throws Error if the output kind cannot hold it.
Size choose_size(Job& job, const Draft& draft, PixelFormat format);

/// The number of levels for an output whose layers have `size`. Throws Error if the game would misread that many.
std::uint32_t choose_levels(const Job& job, const Metadata& metadata, Layout layout, Size size, PixelFormat format);

}  // namespace retrotex
