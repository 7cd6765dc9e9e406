#pragma once

#include <array>

#include "core/finding_area.hpp"

namespace retrotex {

inline constexpr auto conversion_finding_types = std::to_array<FindingType>({
    {"option-cannot-apply", Severity::error, "An option has no meaning for the kind that this input is written as.", "",
     "leave the option out, or choose another kind with --to"},
    {"size-not-held", Severity::error, "The output kind cannot hold a texture of this size.",
     "Glide takes sides that are powers of two, at most 8 to 1. Voodoo 1 to 3 stop at 256.", ""},
    {"layout-not-held", Severity::error, "The output kind cannot hold this cube or flipbook as the game needs it.",
     "Reconstructions of the KOTOR executable skip a DDS for a cube, and find a TPC's frames as square DXT chains.",
     ""},
    {"sheet-mismatch", Severity::error, "The picture cannot be cut into the faces or frames that its TXI names.", "",
     "mend the TXI or the picture"},
    {"unmarked-cube", Severity::error, "A picture six times as tall as it is wide has no `cube 1` in its TXI.",
     "Reconstructions of the KOTOR executable take every TPC of this shape for a cube.",
     "for a cube, add `cube 1` to its TXI or give --sheet; otherwise use --resize"},
    {"chain-needed", Severity::error, "A TPC cube or flipbook was asked for with a short mip chain.",
     "Reconstructions of the KOTOR executable find each face and frame after the full chain of the one before.",
     "leave out --mips"},
    {"mixed-tables", Severity::error, "An input cannot use the batch's one palette or NCC table.", "",
     "name one of p8, ap88, yiq and ayiq8422 with --format"},
    {"recompressed", Severity::warning, "Compressed blocks could not be kept, so they were encoded again.", "", ""},
    {"format-widened", Severity::warning,
     "The original's format cannot hold the new picture's alpha or colour, so another was chosen.", "",
     "name the original's format with --format to keep it"},
    {"odd-game-size", Severity::warning,
     "A texture for a BioWare game was compressed at a size that is not a power of two.",
     "No surveyed BioWare DDS or compressed TPC has such a size, and other readers reject it.", "use --resize auto"},
    {"no-palette", Severity::error, "The file given to --palette has no palette or NCC table.", "",
     "name a p8, ap88, yiq or ayiq8422 3DF, or an indexed PNG, TGA or BMP"},
    {"dds-rows-assumed", Severity::warning,
     "A standard DDS does not say which way up it is, and the result depends on the order that was assumed.",
     "The header has no such field. Most programs write the top row first, and NWN:EE takes the bottom row first.",
     "if the result is upside down, name the other order with --dds-rows top or --dds-rows bottom"},
    {"opaque-alpha-ignored", Severity::warning,
     "The picture's alpha is 255 everywhere, so it was taken as absent and the picture got the original's.",
     "Paint programs add such a channel when they save a picture without alpha as 32-bit.",
     "use --alpha drop if the texture is meant to be opaque"},
    {"alpha-is-reflection", Severity::note,
     "The TXI names an environment map, so alpha says how much the surface reflects, not where it is see-through.",
     "Reconstructed KOTOR source, and the community's wiki for NWN.",
     "to paint the colours alone, export with --alpha drop and import with --like"},
    {"blocks-reencoded", Severity::note,
     "Some blocks would have changed their meaning in the output, and were encoded.",
     "Selector 3 of a three-colour DXT1 block is a hole in standard DDS, and is reported to be black in the games.",
     ""},
    {"holes-to-dxt5", Severity::note, "A DXT1 texture with holes became DXT5.",
     "KOTOR and NWN:EE are reported to draw DXT1's holes black.", ""},
    {"alpha-dropped", Severity::note, "The format that was named has no alpha.", "", ""},
    {"alpha-from-original", Severity::note, "The picture has no alpha channel, so it got the original's.", "",
     "use --alpha drop for an opaque texture"},
    {"invisible-export", Severity::note, "Alpha is 0 everywhere, so the picture looks empty in most programs.",
     "3dfx's own sample textures are stored like this.", "use --alpha drop to see its colours"},
    {"resized", Severity::note, "The texture was brought to a size that the target takes.", "", ""},
    {"sheet-chosen", Severity::note, "The order of a cube's faces in the picture was chosen without --sheet.",
     "On real strips, faces meet 2.3 to 4.5 times worse under the wrong order.", "name another with --sheet"},
    {"txi-adjusted", Severity::note, "A TXI line was added or removed, so that it agrees with the texture.",
     "Reconstructions of the KOTOR executable read a full compressed chain unless the TXI has `mipmap 0`.", ""},
});

inline constexpr FindingArea<conversion_finding_types> conversion_finding;

}  // namespace retrotex
