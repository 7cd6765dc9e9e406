#pragma once

#include "convert/request.hpp"
#include "convert/subject.hpp"

namespace retrotex {

/// Whose alpha the output has. Upscalers and paint programs often drop alpha, so such a picture gets the original's.
AlphaFrom choose_alpha(const Request& request, const Subject& subject, Findings& findings);

}  // namespace retrotex
