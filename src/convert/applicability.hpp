#pragma once

#include <optional>
#include <string>

#include "containers/container.hpp"
#include "games/game_profile.hpp"
#include "retrotex/convert.hpp"

// Which options make sense for which kind of output, whatever the input is.

namespace retrotex {

/// The game that will load an output of this kind, or null. With an export, a game only tells how to read the input.
const GameProfile* game_loading(const Container& output, const ConvertOptions& options);

/// Whether the kind holds this format, and `game`, if there is one, takes it there.
bool can_write(const Container& output, PixelFormat format, const GameProfile* game);

/// Whether DXT1 can have holes there. The games draw them black, even in standard DDS.
bool dxt1_has_holes(const Container& output, const GameProfile* game);

/// Why the options make no sense for an output of this kind, if they do not.
std::optional<std::string> why_inapplicable(const ConvertOptions& options, const Container& output);

/// Throws UsageError if they do not. It is for a kind that the user named: one that a game or an original chose may be
/// a TGA among textures that do compress.
void require_applicable(const ConvertOptions& options, const Container& output);

}  // namespace retrotex
