#pragma once

#include <optional>
#include <string_view>

#include "containers/container.hpp"

namespace retrotex {

inline constexpr std::string_view dds_signature = "DDS ";

/// Microsoft's DirectDraw Surface, with or without the DX10 header.
extern const Container dds_container;

/// The order that retrotex noted in the file's reserved bytes, if it did. `start` may be the start of any file.
std::optional<RowOrder> dds_mark(const Bytes& start);

/// A standard DDS with this order noted in its reserved bytes, and no other change. Any other file comes back as it is.
Bytes with_dds_mark(const Bytes& file, RowOrder order);

/// The four letters of a file that names its format as only later readers expect, such as "DX10". Otherwise empty.
std::string_view later_dds_four_cc(const Bytes& file);

}  // namespace retrotex
