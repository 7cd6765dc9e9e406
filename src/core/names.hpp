#pragma once

#include <array>
#include <string_view>

namespace retrotex {

// Each list is in the order of its enumeration.
inline constexpr std::array<std::string_view, 2> row_order_names{"top-first", "bottom-first"};
inline constexpr std::array<std::string_view, 6> row_order_source_names{"header", "option", "mark",
                                                                        "place",  "game",   "guess"};
inline constexpr std::array<std::string_view, 7> role_names{"surface",   "normal",   "scalar", "lightmap",
                                                            "interface", "portrait", "palette"};
inline constexpr std::array<std::string_view, 3> layout_names{"plain", "cube", "flipbook"};
inline constexpr std::array<std::string_view, 6> game_names{"kotor", "kotor2", "nwn", "nwnee", "voodoo", "voodoo5"};
inline constexpr std::array<std::string_view, 3> quality_names{"fast", "normal", "best"};
inline constexpr std::array<std::string_view, 3> dither_names{"none", "ordered", "diffusion"};
inline constexpr std::array<std::string_view, 2> filter_names{"box", "lanczos"};
inline constexpr std::array<std::string_view, 2> sheet_names{"game", "tga2tpc"};

}  // namespace retrotex
