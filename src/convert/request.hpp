#pragma once

#include <cstdint>
#include <optional>

#include "containers/container.hpp"
#include "games/game_profile.hpp"
#include "retrotex/convert.hpp"

namespace retrotex {

/// Without a game, every texture is treated as a surface.
inline const RolePolicy& policy_of(const ConvertOptions& options, const ConvertContext& context) {
  static constexpr RolePolicy surface;
  return options.game ? profile_of(*options.game).policy_for(context.role) : surface;
}

/// Traits of a texture to look for. Those left out may be anything.
struct Likeness {
  std::optional<Size> size;
  std::optional<std::uint32_t> levels;
  std::optional<Layout> layout;
};

inline bool names_size(const ConvertOptions& options) {
  return options.resize.value_or(nearest_size) != nearest_size;
}

/// All that one conversion is asked, once the output's kind is known.
struct Request {
  const TextureInfo& input;
  const TextureInfo* original;  ///< Null without `--like`.
  ConvertOptions options;
  const ConvertContext& context;
  const Container& output;
  /// The game that will load the output. Null if none is named, or if it only tells how to read the input.
  const GameProfile* game;
  /// Whether the output must use a palette or NCC table that other outputs share.
  bool shares_table;

  /// Whether `texture`, which may be null, is of the output's kind and has these traits.
  bool is_precedent(const TextureInfo* texture, const Likeness& traits = {}) const {
    return texture != nullptr && texture->kind == output.kind && traits.size.value_or(texture->size) == texture->size &&
           traits.levels.value_or(texture->levels) == texture->levels &&
           traits.layout.value_or(texture->layout) == texture->layout;
  }

  /// An oddity that the input or the original had already is kept, where a new one would be mended or refused.
  bool was_already(const Likeness& traits) const {
    return is_precedent(&input, traits) || is_precedent(original, traits);
  }

  const RolePolicy& policy() const { return policy_of(options, context); }
  bool names_filter() const { return options.mip_filter || options.gamma; }
};

}  // namespace retrotex
