#pragma once

#include "containers/container.hpp"

namespace retrotex {

/// The bitmap of Windows and OS/2, which is only read.
extern const Container bmp_container;

}  // namespace retrotex
