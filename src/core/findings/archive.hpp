#pragma once

#include <array>

#include "core/finding_area.hpp"

namespace retrotex {

inline constexpr auto archive_finding_types = std::to_array<FindingType>({
    {"not-an-archive", Severity::error, "The file does not start like an ERF, MOD, HAK, SAV, RIM, KEY or BIF.", "",
     "check that it is the file you meant"},
    {"unsupported-archive", Severity::error,
     "The archive is a variant that retrotex does not read: BZF, NWN:EE's E1, or an unknown version.", "",
     "unpack it with the game's own tools, and give the folder"},
    {"bif-needs-key", Severity::error, "A BIF was given alone. Its members' names are in a KEY file.", "",
     "give the KEY file or the game's folder instead"},
    {"missing-bif", Severity::error, "A KEY lists resources in a BIF that is not there.", "",
     "keep the KEY in the game's folder, with its BIFs"},
    {"bad-member", Severity::error,
     "An archive's table puts a member outside the file, or a KEY points at a member that does not exist.", "",
     "the archive is cut short or damaged: get it again"},
    {"bad-description", Severity::warning, "An archive's description runs past the end of the file.", "",
     "pack the members into a new archive"},
    {"duplicate-member", Severity::warning, "An archive holds one name and type more than once.",
     "Real archives do this. Which copy a game loads has not been traced.",
     "extract the archive, delete the copies that you do not want, and pack it again"},
    {"nameless-member", Severity::warning, "A member of an archive has no name, so nothing can ask for it.", "",
     "extract the archive, rename or delete that file, and pack it again"},
    {"unstorable-member", Severity::error, "A name is too long for the archive, or its type does not fit 16 bits.", "",
     "rename the file, or leave it out"},
});

inline constexpr FindingArea<archive_finding_types> archive_finding;

}  // namespace retrotex
