#pragma once

#include <array>

#include "core/finding_area.hpp"

namespace retrotex {

inline constexpr auto plt_finding_types = std::to_array<FindingType>({
    {"plt-lost-zero-bytes", Severity::error,
     "A PLT was handled as text, which dropped its zero bytes or ended it at the first.",
     "73 of the 911 PLTs in one real project hold no zero byte, which a sound header always does.",
     "this cannot be undone: get the file again from the HAK or the author"},
    {"plt-unknown-layer", Severity::warning, "A PLT uses a layer above 9. It is shown and exported as layer 9.",
     "None of 838 real files does. xoreos draws such a layer as 9.",
     "export it as PNG, look at its layer picture, and import it again"},
    {"plt-needs-layers", Severity::error, "A picture is to become a PLT, but nothing tells its layers.", "",
     "put NAME.layers.png beside it, or name the original PLT with --like"},
    {"plt-needs-colours", Severity::error, "A PLT has no colours of its own, so it cannot become an ordinary texture.",
     "", "choose its colours with --colours, or keep it tintable with --game nwn or --game nwnee"},
    {"plt-shade-not-grey", Severity::error, "The shade picture of a PLT is in colour.", "",
     "make it grey: the game adds the colour"},
    {"plt-no-layer-colours", Severity::error, "A layer picture has none of the ten layer colours.", "",
     "paint it with the colours that docs/formats/plt.md lists"},
    {"plt-foreign-colour", Severity::warning,
     "A patch of a layer picture is in no layer's colour. It became the nearest layer that the picture uses.", "",
     "repaint the patch with one of the colours that docs/formats/plt.md lists"},
    {"plt-layers-not-saved", Severity::warning, "Only the shade picture of a PLT went to standard output.", "",
     "write to a file or a folder to get the layer picture too"},
    {"plt-palette-missing", Severity::error, "`--colours` needs one of the game's palettes, and it was not found.", "",
     "name the game's folder, or one that holds the palettes, with --against; or use --colours preview"},
    {"plt-colour-missing", Severity::error, "A palette is not 256 texels wide, or has no row for the colour asked for.",
     "The game's own palettes are reported to have 176 rows.", "choose a lower number with --colours"},
});

inline constexpr FindingArea<plt_finding_types> plt_finding;

}  // namespace retrotex
