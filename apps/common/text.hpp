#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "retrotex/text.hpp"
#include "retrotex/texture.hpp"

namespace retrotex::apps {

/// "PATH: SEVERITY[CODE]: message; remedy", printable and without a line end.
std::string finding_line(std::string_view path, const Finding& finding);

/// "512 B", "1.5 KiB", "20.0 MiB".
std::string bytes_text(std::uint64_t size_bytes);

/// "1 texture", "2 textures".
std::string counted(std::uint64_t count, std::string_view noun);

/// "plain", "cube" or "4 frames".
std::string layout_text(const TextureInfo& info);

}  // namespace retrotex::apps
