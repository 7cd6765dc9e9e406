#pragma once

#include "convert/request.hpp"
#include "convert/subject.hpp"

namespace retrotex {

/// The size of one layer of the output. Throws Error if the output kind cannot hold it.
Decided<Size> choose_size(const Request& request, const Subject& subject, PixelFormat format, Findings& findings);

}  // namespace retrotex
