#pragma once

#include <pybind11/pybind11.h>

#include "retrotex/image.hpp"

// The library works without the GIL, so it only ever sees memory that Python cannot change.

namespace retrotex::python {

/// Shares the content of a `bytes`.
Bytes share(const pybind11::bytes& bytes);

/// Copies height x width x 1 to 4 bytes, with any strides, as RGBA. Throws UsageError for any other array.
Image copy_texels(const pybind11::buffer& array);

/// Shows the bytes to Python, read-only.
pybind11::buffer_info buffer_of(const Bytes& bytes);

}  // namespace retrotex::python
