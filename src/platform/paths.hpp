#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "retrotex/format.hpp"
#include "retrotex/text.hpp"

// Paths as UTF-8 text. Nothing here touches the disk.

namespace retrotex {

/// Stands for standard input or output.
inline constexpr std::string_view standard_stream = "-";

std::string_view last_part(std::string_view path);
/// Empty for a bare name. Only a root keeps its separator.
std::string folder_of(std::string_view path);
std::string join(std::string_view folder, std::string_view name);
std::string_view without_trailing_separators(std::string_view path);
std::string_view without_extension(std::string_view path);
/// The last part without its extension.
std::string_view stem_of(std::string_view path);
/// The path of the TXI beside a texture.
std::string sidecar_of(std::string_view path);

/// Whether two real paths are the same, whichever separators join their parts.
bool is_same_path(std::string_view first, std::string_view second);

/// Whether `path` is `folder` or lies below it. Both are real paths.
bool lies_within(std::string_view path, std::string_view folder);

/// `*` stands for any text and `?` for one character. Letter case is ignored.
bool matches_wildcard(std::string_view pattern, std::string_view text);

/// The first kind that has this path's extension.
std::optional<Kind> kind_by_extension(std::string_view path);

}  // namespace retrotex
