#pragma once

#include "containers/container.hpp"

namespace retrotex {

/// JPEG, which is only read: baseline or progressive; grey, colour or CMYK; turned as its EXIF data says.
extern const Container jpeg_container;

}  // namespace retrotex
