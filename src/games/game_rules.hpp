#pragma once

#include <string_view>

#include "retrotex/texture.hpp"

// `check --game` applies these rules to its inputs and `convert --game` to its outputs, so the two cannot disagree.

namespace retrotex {

/// What would go wrong if `game` loaded this file, with the TXI in `info`. Only the file's header is read.
Findings game_findings(const TextureInfo& info, const Bytes& file, Game game);

/// What would go wrong with a texture of this name, given without folder or extension.
Findings name_findings(std::string_view stem, Game game);

}  // namespace retrotex
