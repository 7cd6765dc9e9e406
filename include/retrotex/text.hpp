#pragma once

#include <string>
#include <string_view>

#include "retrotex/image.hpp"

// Text as retrotex shows and compares it. It is UTF-8, and may hold bytes that are not.
namespace retrotex {

/// One line that cannot drive a terminal: control characters and bytes that are not UTF-8 become "\xNN".
RETROTEX_API std::string printable(std::string_view text);

/// The same, but tabs and line ends stay.
RETROTEX_API std::string printable_lines(std::string_view text);

/// The same text for names that differ only in letter case, in any alphabet, since Windows takes them for one file.
RETROTEX_API std::string fold_case(std::string_view text);

/// "256x128".
RETROTEX_API std::string size_text(Size size);

// The parts of a path. Nothing here touches the disk.

RETROTEX_API std::string_view last_part(std::string_view path);
/// The last part without its extension.
RETROTEX_API std::string_view stem_of(std::string_view path);
/// Empty for a bare name. Only a root keeps its separator.
RETROTEX_API std::string folder_of(std::string_view path);
RETROTEX_API std::string join(std::string_view folder, std::string_view name);
/// Whether `path` is `folder` or lies below it. Both are absolute, and spelt alike.
RETROTEX_API bool lies_within(std::string_view path, std::string_view folder);

}  // namespace retrotex
