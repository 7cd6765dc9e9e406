#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "retrotex/texture.hpp"

namespace retrotex::apps {

/// One line that cannot drive a terminal: control characters and bytes that are not UTF-8 become "\xNN".
std::string printable(std::string_view text);

/// The same, but tabs and line ends stay.
std::string printable_lines(std::string_view text);

/// "PATH: SEVERITY[CODE]: message; remedy", printable and without a line end.
std::string finding_line(std::string_view path, const Finding& finding);

/// "512 B", "1.5 KiB", "20.0 MiB".
std::string bytes_text(std::uint64_t size_bytes);

/// "1 texture", "2 textures".
std::string counted(std::uint64_t count, std::string_view noun);

/// "plain", "cube" or "4 frames".
std::string layout_text(const TextureInfo& info);

}  // namespace retrotex::apps
