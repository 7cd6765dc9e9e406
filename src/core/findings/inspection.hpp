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
     "One folder or archive has a name in several kinds or letter cases, and a game loads only one. A note where that "
     "is usual: a TGA beside a DDS outside KOTOR, or a kind that the game does not load.",
     "Reconstructed KOTOR source takes TPC, then DDS, then TGA, and the community's mod builds report crashes from "
     "such "
     "pairs. NWN:EE's wiki puts DDS before TGA.",
     "keep the one that you mean, and move the other out"},
    {"txi-without-texture", Severity::note, "No texture has a TXI's name. A warning when an install was searched too.",
     "Reconstructed KOTOR source applies a loose TXI to a texture from any place, so it may be meant for the game's "
     "own.",
     "give --against the game's folder to look there too"},
    {"missing-texture", Severity::note,
     "A TXI names an environment map or a bump map that is not there. A warning when an install was searched too.",
     "Most real mods name the game's own maps.", "give --against the game's folder to look there too"},
});

inline constexpr FindingArea<inspection_finding_types> inspection_finding;

}  // namespace retrotex
