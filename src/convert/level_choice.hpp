#pragma once

#include <cstdint>

#include "convert/request.hpp"
#include "convert/subject.hpp"
#include "convert/txi_choice.hpp"

namespace retrotex {

/// The number of levels, for a subject that has the output's size and layout. Throws Error if the game would misread
/// that many.
Decided<std::uint32_t> choose_levels(const Request& request, const Subject& subject, const TxiChoice& txi,
                                     PixelFormat format);

}  // namespace retrotex
