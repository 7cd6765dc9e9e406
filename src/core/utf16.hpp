#pragma once

#include <string>
#include <string_view>

namespace retrotex {

/// Whether text was saved as UTF-16, which Notepad calls "Unicode".
bool is_utf16(std::string_view bytes);

/// Such text as UTF-8, without a byte-order mark. Half of a surrogate pair becomes U+FFFD.
std::string utf8_from_utf16(std::string_view bytes);

}  // namespace retrotex
