#pragma once

#include <optional>

#include "convert/output_spec.hpp"
#include "convert/request.hpp"

// Applies a game's table of roles. docs/roles.md says what each role gets.

namespace retrotex {

/// The kind that the role, or a namesake, calls for. Nothing if that is the game's usual kind.
std::optional<Decided<Kind>> kind_for_role(const TextureInfo& input, const ConvertOptions& options,
                                           const ConvertContext& context);

/// The options without those that were meant for the batch's other textures, such as `--mips` for an icon.
ConvertOptions options_under_role(ConvertOptions options, const ConvertContext& context, Decided<Kind> kind);

/// The size to which a portrait must be padded, if it must.
std::optional<Size> canvas_for(const TextureInfo& input, const TextureInfo* original, const ConvertOptions& options,
                               const ConvertContext& context);

/// Why a game's output is not compressed. Empty if it is, or if the user asked for that.
std::string_view why_uncompressed(const Request& request, const OutputSpec& spec);

}  // namespace retrotex
