#pragma once

#include "retrotex/texture.hpp"

namespace retrotex {

/// The TXI that the game would use, or an empty one.
const Txi& txi_or_none(const TextureInfo& info);

/// Classic Mac OS ended lines so, and a game does not.
bool has_line_ended_by_cr_alone(std::string_view text);

/// Unknown words and bad values, in the order of their lines.
Findings txi_word_findings(const Txi& txi);

/// Where the TXI in `info`, or the lack of one, disagrees with the texture's layout.
std::optional<Finding> txi_layout_finding(const TextureInfo& info);

/// The frames across and down that the TXI asks for.
Size grid_of(const Txi& txi);

/// Whether the TXI asks for more than one frame.
bool asks_for_grid(const Txi& txi);

/// What the TXI asks for that no game takes from a DDS, such as "a cube"; empty if nothing.
std::string_view what_rules_out_dds(const Txi& txi);

/// Whether the texture's TXI or its layout asks for such a thing.
inline bool rules_out_dds(const TextureInfo& info) {
  return info.layout != Layout::plain || !what_rules_out_dds(txi_or_none(info)).empty();
}

/// The TXI's words whose values name other textures.
std::vector<std::string_view> texture_naming_words();

/// Classic Mac OS ended lines so, and a game takes them for one line.
bool has_line_ended_by_cr_alone(std::string_view text);

}  // namespace retrotex
