#pragma once

#include <cstddef>
#include <string_view>

#include "retrotex/texture.hpp"

// `check --game` applies these rules to its inputs and `convert --game` to its outputs, so the two cannot disagree.

namespace retrotex {

inline constexpr std::size_t longest_name_bytes = 16;

/// Those of the reader's findings that a check makes errors: of a broken file, or of one that `game` would misread.
Findings raised_findings(const TextureInfo& info, std::optional<Game> game);

/// What would go wrong if `game` loaded this file, with the TXI in `info`. Only the file's header is read. It starts
/// with raised_findings(), so `info` should be what a reader made of `file`. A salvaged texture has no file.
Findings game_findings(const TextureInfo& info, const Bytes& file, Game game);

/// Whether neither the reader nor game_findings() has more than a note on this file.
bool suits_game(const TextureInfo& info, const Bytes& file, Game game);

/// KOTOR leaves the last levels of an oblong TPC out when it looks for the TXI, so they run into its first line.
bool may_lose_first_txi_line(Size size, std::uint32_t levels, const Txi& embedded);

/// What would go wrong with a texture of this name, given without folder or extension.
Findings name_findings(std::string_view stem, Game game);

}  // namespace retrotex
