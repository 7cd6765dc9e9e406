#pragma once

#include <array>

#include "core/finding_area.hpp"

namespace retrotex {

inline constexpr auto picture_finding_types = std::to_array<FindingType>({
    {"picture-bad-header", Severity::error, "A picture's header holds values that the format does not allow.", "",
     "export it again as an ordinary PNG or TGA"},
    {"picture-too-short", Severity::error, "A picture has too few bytes for the size that it claims.", "",
     "the file is cut short or its header is damaged: get or export it again"},
    {"picture-damaged", Severity::error, "The pixels of a picture are cut short or corrupt.", "",
     "export it again, or use --salvage"},
    {"picture-salvaged", Severity::warning,
     "A damaged picture was read as far as it goes. Missing texels are zero, or grey in a JPEG.", "",
     "look at the result before you use it"},
    {"png-16-bit", Severity::note, "A PNG has 16 bits a channel, which are rounded to 8.", "", ""},
    {"png-animated", Severity::warning, "A PNG is animated, and only its still picture is read.", "",
     "lay the frames out in one picture to make a flipbook"},
    {"png-odd-ending", Severity::warning, "A PNG does not end with its end chunk: it is cut short, or has bytes added.",
     "", "get or export it again if the picture looks wrong"},
    {"tga-undeclared-alpha", Severity::note, "A 32-bit TGA declares no alpha bits. Its fourth byte is read as alpha.",
     "1,734 of 10,901 game and mod files do this, and about 640 of those have real alpha.", "", Mend::none,
     Shown::as_detail},
    {"tga-empty-alpha", Severity::warning,
     "A 32-bit TGA declares no alpha and has 0 in every fourth byte. It is read as opaque, unless its TXI or a KOTOR "
     "`--game` makes alpha a reflection mask.",
     "", "a game may draw it invisible: convert it with --game, or save it with 24 bits"},
    {"tga-wrong-depth", Severity::error,
     "A TGA's length fits a greater depth than its header gives, so its rows would be garbled.", "",
     "export it again, or use --salvage to read it at the depth that fits"},
    {"tga-alpha-bit-ignored", Severity::note,
     "A 16-bit TGA declares an alpha bit, but no footer confirms it. It is read as opaque.",
     "Writers disagree on what the bit means, and 26 of 35 16-bit game and mod files do not declare it.",
     "save it with 32 bits if it needs alpha"},
    {"tga-stray-palette-fields", Severity::note, "A TGA has no palette, but its header describes one.",
     "328 of 10,901 game and mod files do this.", "", Mend::none, Shown::as_detail},
    {"tga-index-outside-palette", Severity::warning, "A TGA names colours that its palette lacks. They are black.",
     "One of 10,901 game and mod files does this.", "export it again with 24 or 32 bits"},
    {"tga-extra-bytes", Severity::note, "Bytes that are not a TGA footer follow the pixels. They are ignored.",
     "19 of 10,901 game and mod files have some.", "", Mend::none, Shown::as_detail},
});

inline constexpr FindingArea<picture_finding_types> picture_finding;

}  // namespace retrotex
