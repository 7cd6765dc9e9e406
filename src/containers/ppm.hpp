#pragma once

#include "containers/container.hpp"

namespace retrotex {

/// Netpbm's PPM, and its grey and two-tone siblings PGM and PBM, which are only read.
extern const Container ppm_container;

}  // namespace retrotex
