#pragma once

#include <memory>

#include "convert/draft.hpp"
#include "convert/sources.hpp"

namespace retrotex {

/// The palette or NCC table for a format that needs one: the batch's, the input's, the original's where that fits as
/// well as a new one, or a new one. Null for any other format.
std::shared_ptr<const ColourTable> table_for(const OutputSpec& spec, const Sources& sources, Draft& draft);

}  // namespace retrotex
