#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "retrotex/texture.hpp"

// The rules that check_set() applies in memory, and check_inputs() to a mod.

namespace retrotex {

/// One side of a name clash.
struct Rival {
  std::string_view path;  ///< As the message should show it.
  std::optional<Size> size;
};

/// Where a game looks for this file among others of its name: 0 is first. Nothing if it does not load it. With no game,
/// it is the order that the BioWare games share.
std::optional<std::size_t> shared_load_rank(std::string_view path, std::optional<Game> game);

/// For the loser of two files that the game finds side by side.
Finding clash_finding(const Rival& loser, const Rival& winner, std::optional<Game> game);

/// For the later of two files that would meet only once their mods are installed together.
Finding rival_mods_finding(const Rival& later, const Rival& earlier, std::optional<Game> game);

/// Whether there is a texture with this name, which is in lower case.
using HasTexture = std::function<bool(const std::string& name)>;

/// Whether a TXI of this name, in lower case, needs no texture of that name.
bool stands_alone(const std::string& name, const Txi& txi, const HasTexture& has_texture);

/// A TXI that has no texture, or names one that is not there. `is_complete` says that a whole install was searched.
Findings txi_name_findings(const std::string& name, const std::optional<Txi>& txi, const HasTexture& has_texture,
                           bool is_complete);

/// Makes a note about a name that is not there the warning that it is once a whole install has been searched.
void confirm_missing(Finding& finding);

}  // namespace retrotex
