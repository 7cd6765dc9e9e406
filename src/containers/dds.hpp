#pragma once

#include <string_view>

#include "containers/container.hpp"

namespace retrotex {

inline constexpr std::string_view dds_signature = "DDS ";

/// Microsoft's DirectDraw Surface, with or without the DX10 header.
extern const Container dds_container;

}  // namespace retrotex
