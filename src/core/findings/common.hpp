#pragma once

#include <array>

#include "core/finding_area.hpp"

namespace retrotex {

inline constexpr auto common_finding_types = std::to_array<FindingType>({
    {"truncated", Severity::error, "The file ends inside a header or a table.", "",
     "the file is cut short: get or export it again"},
    {"bad-size", Severity::error, "A side of the picture is 0.", "", "the header is damaged: export the file again"},
    {"over-limit", Severity::error, "A side, a header, a TXI or an archive is larger than retrotex accepts.", "",
     "make it smaller, or split it"},
    {"no-such-surface", Severity::error, "The texture has no such layer or level.", "",
     "see `retrotex info` for its layers and levels, which count from 0"},
});

inline constexpr FindingArea<common_finding_types> common_finding;

}  // namespace retrotex
