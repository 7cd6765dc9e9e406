#pragma once

#include <array>

#include "core/finding_area.hpp"

namespace retrotex {

/// What the readers of 3DF, DDS, TPC and TXI refuse or tolerate.
inline constexpr auto format_finding_types = std::to_array<FindingType>({
    // Any kind
    {"empty-file", Severity::error, "The file holds no bytes.", "", "get or export it again"},
    {"not-a-texture", Severity::error, "The content is of no kind that retrotex reads, whatever the name says.", "",
     "if it is a picture, save it as PNG or TGA"},
    {"wrong-extension", Severity::warning, "The content is of another kind than the file's extension says.",
     "Reconstructions of KOTOR's code choose the loader by the extension.",
     "rename the file, or convert it to the kind that its name says", Mend::rewrite},
    {"bad-header", Severity::error, "A header field holds a value that the format does not allow.", "",
     "the header is damaged: get or export the file again"},
    {"unsupported-format", Severity::error,
     "The file is sound, but retrotex does not read its pixel format or layout. The message names it.", "",
     "export it as DXT1, DXT5 or plain RGBA, or as PNG, with the program that made it"},
    {"missing-pixels", Severity::error, "The file ends inside level 0, or a 3DF is shorter than its header says.", "",
     "export it again, or use --salvage"},
    {"salvaged", Severity::warning, "`--salvage` read a damaged file. The message says what is missing.", "",
     "look the result over, and find a whole copy if you can"},
    {"missing-levels", Severity::warning,
     "The header promises levels that the file lacks. The others are read; `check` makes this an error.", "",
     "convert it with --mips all to make the missing levels", Mend::add_levels},
    {"bad-level-count", Severity::warning,
     "The header counts more levels than a chain down to 1x1 has, or fewer than a TPC stores.", "",
     "convert it with --salvage to write a true header", Mend::rewrite},
    {"trailing-bytes", Severity::note, "Bytes that belong to no level follow the last one. They are ignored.", "", ""},
    {"reserved-bytes", Severity::note, "Reserved header bytes are not zero. A rewrite keeps them.",
     "Many writers of standard DDS sign their name there. All 309 BioWare DDS and 116 TPC files surveyed have zeros.",
     "", Mend::none, Shown::as_detail},

    // 3DF
    {"glide-rejects-header", Severity::warning,
     "A 3DF header is clear, but 3dfx's loader refuses it or computes a wrong size from it.",
     "Observed by running `gu3dfGetInfo`, or read from its source.",
     "convert it with --salvage to write the usual header", Mend::rewrite},
    {"texus-rejects-header", Severity::warning,
     "Glide loads this 3DF header, but 3dfx's converter refuses it or reads the texels one byte early.",
     "Observed by running texus 2.02.", "convert it with --salvage to write the usual header", Mend::rewrite},
    {"unusual-header", Severity::note, "A 3DF or DDS header departs from the usual form in a way that does no harm.",
     "", ""},
    {"text-mode-stripping", Severity::error,
     "A 3DF is a little short and holds no 0D or 1A byte: a copy in text mode removed them.",
     "Fifteen files in the published Glide source have this damage, shown by comparing eight with sound copies.",
     "this cannot be undone: find a copy made in binary mode, or use --salvage"},
    {"text-mode-expansion", Severity::warning,
     "A copy in text mode turned every LF of a 3DF into CR LF, in the texels too. Reading undoes it.",
     "Undoing it in a real file gives the exact length and a consistent chain of levels.",
     "other programs will show it garbled: convert it with --salvage to write a mended file", Mend::rewrite},
    {"ncc-out-of-range", Severity::warning,
     "A word of an NCC table does not fit the card's 8 or 9 bits. It is read as the card reads it.",
     "Glide's source keeps the low bits; texus was observed to read all sixteen.",
     "texus will show other colours: encode the picture again"},
    {"aspect-swapped", Severity::note, "`--swap-aspect` exchanged the width and the height of a 3DF.",
     "A texus built for Glide 3 was observed to write the ratio backwards.", ""},

    // Standard DDS
    {"padded-rows", Severity::note,
     "A DDS pads each row to four bytes, as some old writers did. The padding is skipped.", "", ""},

    // BioWare DDS and TPC
    {"short-chain", Severity::warning, "A BioWare DDS ends before its 1x1 level.",
     "All 309 files surveyed have the full chain, and reconstructions of KOTOR's code read on without checking.",
     "convert it with --mips all, or put `mipmap 0` in its TXI", Mend::add_levels},
    {"wrong-level-size", Severity::warning,
     "The length of level 0 in a BioWare DDS header is wrong. It is computed instead; `check` makes this an error.",
     "Reconstructions of KOTOR's code hand the stored length to the graphics driver.",
     "convert it with --salvage to write a true header", Mend::rewrite},
    {"wrong-data-size", Severity::warning,
     "A TPC's size field fits none of its three meanings. It is computed instead.", "",
     "convert it with --salvage to write a true header", Mend::rewrite},
    {"unusual-data-size", Severity::note,
     "A TPC's size field is set although its texels are not compressed, or is 16 for one DXT1 block.",
     "tga2tpc writes grey files so, and 23 of KOTOR's own tiny files are reported to hold 16.", ""},
    {"xbox-swizzle", Severity::note, "A TPC holds swizzled Xbox texels, which are put in rows on reading.",
     "Reconstructions of the PC game's code would show them scrambled.", "", Mend::rewrite},
    {"flipbook-grid", Severity::error, "A TPC holds frames, but no TXI gives the `numx` and `numy` that fit them.", "",
     "put a TXI with the right numx and numy beside it, or use --salvage to work them out"},
    {"bytes-before-txi", Severity::warning, "Bytes that are neither texels nor text lie before a TPC's TXI.", "",
     "the game may lose the first line: convert it with --salvage to drop them", Mend::rewrite},
    {"tpc-would-be-misread", Severity::error,
     "A TPC with this TXI would be read back with another layout or another text, so it is not written.",
     "A TPC has no layout field: its sides, its size field and its TXI tell cubes and flipbooks from plain textures.",
     "keep the `cube`, `numx`, `numy` and `proceduretype` lines true to the texture, and the TXI plain text"},

    // TXI
    {"utf16-txi", Severity::error, "A TXI is saved as UTF-16, which Notepad calls Unicode.",
     "Reconstructions of KOTOR's code read one byte for each letter.", "save it again as ANSI or UTF-8",
     Mend::clean_txi},
});

inline constexpr FindingArea<format_finding_types> format_finding;

}  // namespace retrotex
