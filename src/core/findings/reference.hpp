#pragma once

#include <array>

#include "core/finding_area.hpp"

namespace retrotex {

inline constexpr auto reference_finding_types = std::to_array<FindingType>({
    {"references-unreadable", Severity::warning,
     "A model, material, tileset, table or TXI is damaged or past a limit, so some textures that it names may not be "
     "known.",
     "", "get or export the file again"},
    {"utf16-text", Severity::warning, "A text model, material, tileset or table is saved as UTF-16.",
     "The open-source engines read these files a byte to a letter.", "save it as ANSI or UTF-8"},
    {"repeated-mtr-slot", Severity::warning, "An MTR fills one texture slot more than once.",
     "Which line the game takes has not been traced, so both textures count as used.",
     "delete the line that you do not want"},
});

inline constexpr FindingArea<reference_finding_types> reference_finding;

}  // namespace retrotex
