#pragma once

#include <array>

#include "core/finding_area.hpp"

namespace retrotex {

/// What only the texels, or the other textures of a set, can tell.
inline constexpr auto inspection_finding_types = std::to_array<FindingType>({
    {"alpha-mean-differs", Severity::note, "The header's alpha mean is far from the mean of the texels.",
     "Reconstructed KOTOR source draws textures in falling order of this value. Most real mods leave it at 1, and some "
     "set it on purpose.",
     "if things vanish behind it in the game, set the value with --alpha-mean"},
    {"alpha-mean-invalid", Severity::warning, "The header's alpha mean is not a number from 0 to 1.",
     "Reconstructed KOTOR source sorts textures by this value.", "set it with --alpha-mean"},
    {"alpha-all-zero", Severity::note, "Alpha is 0 in every texel, so most programs show nothing.",
     "Real files do this: 3dfx's own test textures, and KOTOR's fully reflecting ones.",
     "to see the colours, export it with --alpha drop"},
    {"name-clash", Severity::warning,
     "Two textures have one name, in one folder or archive, in subfolders that the game merges, or in two inputs, and "
     "a "
     "game loads only one. A note where that is usual: a TGA beside a DDS or a PLT outside KOTOR, or a kind that the "
     "game does not load.",
     "Reconstructed KOTOR source takes TPC, then DDS, then TGA, and the community's mod builds report crashes from "
     "such pairs. NWN:EE's wiki puts DDS before PLT, and PLT before TGA.",
     "keep the one that you mean, and move the other out", Mend::move_losers},
    {"txi-without-texture", Severity::note, "No texture has a TXI's name. A warning when an install was searched too.",
     "Reconstructed KOTOR source applies a loose TXI to a texture from any place, so it may be meant for the game's "
     "own.",
     "give --against the game's folder to look there too"},
    {"missing-texture", Severity::note,
     "A TXI, a drawn mesh, a material or a table names a texture that is not there. A warning for each name when an "
     "install was searched too. Otherwise one note counts those of all models, materials and tables.",
     "Most real mods name the game's own textures.", "give --against the game's folder to look there too"},
    {"txi-named-txt", Severity::warning,
     "A TXI was saved as NAME.txi.txt, as Notepad does unless it is told otherwise.",
     "A game knows a file by its last extension, which Windows hides by default.", "take .txt off its name",
     Mend::rename_txi},
    {"needs-tga", Severity::warning,
     "An item's icon, a cursor or a palette is there only as a DDS. For the original NWN, any icon or portrait.",
     "NWN:EE's wiki says that these need a TGA. For the original game it is community knowledge.",
     "add a TGA of the same name or, if the game has one, give --against the game's folder"},
    {"portrait-incomplete", Severity::warning,
     "An NWN portrait lacks one of its five sizes. A note if only the two largest are missing, as with placeables.",
     "The community's wiki says that the original game draws a missing size white, and needs the medium one. NWN:EE's "
     "patch notes say that from 8193.35 the nearest size stands in.",
     "make all five with `retrotex portrait`"},
    {"portrait-canvas", Severity::warning, "An NWN portrait does not have the canvas of its size letter.",
     "All but one of the files in 611 real sets have these canvases. NWN:EE's wiki allows larger ones of the same "
     "shape.",
     "make the set again with `retrotex portrait`, which pads the picture below"},
    {"unfit-map-format", Severity::warning,
     "In NWN:EE, a normal map is DXT or has one channel, or a colour map has fewer than three.",
     "NWN:EE's wiki gives the channels of each material slot. Real material sets keep normals in BC5.",
     "convert it again from the original picture with --game nwnee"},
    {"grey-tga-map", Severity::warning, "A specular, roughness or height map for NWN:EE is a grey TGA.",
     "NWN:EE's wiki reports that these do not work, and that the same map as an RGB TGA does.",
     "save it as a 24-bit TGA, or convert it with --game nwnee", Mend::widen_texels},
});

inline constexpr FindingArea<inspection_finding_types> inspection_finding;

}  // namespace retrotex
