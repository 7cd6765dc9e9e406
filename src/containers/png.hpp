#pragma once

#include "containers/container.hpp"

namespace retrotex {

extern const Container png_container;

}  // namespace retrotex
