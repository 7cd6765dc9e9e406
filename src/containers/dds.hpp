#pragma once

#include <string_view>

#include "containers/container.hpp"

namespace retrotex {

inline constexpr std::string_view dds_signature = "DDS ";

/// Microsoft's DirectDraw Surface, with or without the DX10 header.
extern const Container dds_container;

/// The four letters of a file that names its format as only later readers expect, such as "DX10". Otherwise empty.
std::string_view later_dds_four_cc(const Bytes& file);

}  // namespace retrotex
