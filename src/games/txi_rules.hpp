#pragma once

#include "retrotex/texture.hpp"

namespace retrotex {

/// The TXI that the game would use, or an empty one.
const Txi& txi_or_none(const TextureInfo& info);

/// Unknown words and bad values, in the order of their lines.
Findings txi_word_findings(const Txi& txi);

/// Where the TXI in `info`, or the lack of one, disagrees with the texture's layout.
std::optional<Finding> txi_layout_finding(const TextureInfo& info);

/// Whether the TXI asks for more than one frame.
bool asks_for_grid(const Txi& txi);

/// The TXI's words whose values name other textures.
std::vector<std::string_view> texture_naming_words();

}  // namespace retrotex
