#pragma once

#include <array>

#include "core/finding_area.hpp"

namespace retrotex {

inline constexpr auto batch_finding_types = std::to_array<FindingType>({
    // Inputs
    {"not-found", Severity::error, "No file, folder or archive member has this path.", "", "check the spelling"},
    {"cannot-read", Severity::error, "The system refused to read a file or a folder.", "",
     "check the path and its permissions"},
    {"not-a-file", Severity::error, "An input is a pipe or a device, which could keep a batch waiting for ever.", "",
     "to read a stream, give - as the input"},
    {"input-changed", Severity::error, "A file was cut short or replaced while it was being read.", "",
     "run the command again when nothing else is writing it"},
    {"link-loop", Severity::warning,
     "A link leads to a folder that is being searched, or has been. It is not followed.", "", ""},
    {"no-match", Severity::warning, "`--match` leaves no input.", "", "check the pattern: * and ? are its wildcards"},
    {"not-one-texture", Severity::error, "A path that must give one texture gives none, or several.", "",
     "name one file, or one member as ARCHIVE/NAME.EXT"},
    {"no-original", Severity::error, "`--like` holds no texture with an input's name.", "",
     "give the file its original's name, or convert it without --like"},
    {"several-originals", Severity::warning, "`--like` holds an input's name in more than one folder or archive.", "",
     "point --like at the one that you mean"},
    {"layers-without-shade", Severity::error, "A `NAME.layers.png` has no shade picture `NAME.png` beside it.", "",
     "put the shade picture beside it, or leave it out with --exclude"},
    {"out-of-memory", Severity::error, "The system had too little memory for a file.", "",
     "close other programs, or use fewer threads with -j"},
    {"unexpected-failure", Severity::error, "A file met a fault in retrotex itself.", "",
     "please report this, with the file"},

    // Outputs
    {"cannot-write", Severity::error, "The system refused to write, rename or remove a file.", "",
     "check the folder and its permissions"},
    {"disk-full", Severity::error, "There is no room for an output.", "",
     "free some space, then finish the job with --update"},
    {"output-exists", Severity::error, "An output, or the TXI beside it, is already there.", "",
     "replace it with --force, or only if it is out of date with --update"},
    {"output-is-input", Severity::error, "An output would replace one of the inputs.", "", "write to another folder"},
    {"output-clash", Severity::error, "Several inputs would have the same output or TXI, in some letter case.", "",
     "choose one with --prefer KIND or --match, or rename one"},
    {"extension-kept", Severity::note, "A picture keeps its input's extension, since another input has the same name.",
     "", ""},
    {"not-preferred", Severity::note, "`--prefer` chose another input of the same name.", "", ""},
    {"same-file", Severity::note, "An output is its own input, and the conversion does not change it.", "", ""},
    {"stale-txi", Severity::warning,
     "A TXI that lies beside an output differs from the output's own, and will be used.",
     "In reconstructions of KOTOR's executable, a loose TXI beats an embedded one.",
     "remove that TXI unless you want it to apply"},
    {"txi-set-aside", Severity::warning, "A replaced texture had a TXI and the new one has none, so it was renamed.",
     "", "rename it back if it should still apply"},
    {"txi-not-saved", Severity::warning, "Standard output has no room for the TXI that belongs beside a texture.", "",
     "write to a file to keep it"},
    {"output-hidden", Severity::warning, "The game would load another texture in the output's folder instead.",
     "Reconstructions of KOTOR's executable prefer TPC, then DDS, then TGA; nwn.wiki puts DDS before TGA.",
     "remove it, or use --move-originals"},
    {"cannot-move", Severity::error, "`--move-originals` cannot move an input.", "",
     "leave it out with --match, or choose another folder for the originals"},
    {"original-renamed", Severity::note,
     "The folder for originals has another file of this name, so a number is added.", "", ""},
    {"not-a-resource", Severity::error, "An archive has no type for files with this extension.", "",
     "leave the file out, or convert a texture with --to or --game"},
    {"not-writable", Severity::error, "Only files and ERF, MOD, HAK and SAV archives can be changed in place.", "",
     "extract the texture with `retrotex convert` and change the copy"},
});

inline constexpr FindingArea<batch_finding_types> batch_finding;

}  // namespace retrotex
