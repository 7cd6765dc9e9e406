#pragma once

#include "retrotex/mod.hpp"

namespace retrotex {

/// A role as names, references and the header give it.
struct RoleChoice {
  Role role = Role::surface;
  std::string reason;
  /// Set where only a suffix speaks for `role`: what the texture is for if its texels do not bear that out.
  std::optional<Role> otherwise;
  /// A custom shader reads it in a way that we cannot know.
  bool is_left_alone = false;

  /// The role, now that the texels are known.
  Role confirmed(const Texture& texture) const;
};

/// Reading models and tables is worth its time only where a game's rules will use the answer.
enum class Evidence : std::uint8_t { names, names_and_references };

RoleChoice choose_role(const Input& input, const TextureInfo& info, Evidence evidence = Evidence::names_and_references);

/// Whether NWN needs a TGA of a texture with this role, whatever else has its name.
bool needs_tga(Role role);

/// Such as "iit_potion_021". `name` is a lookup_name().
bool is_item_icon_name(std::string_view name);

/// What the game finds only if it has a TGA, such as "an item's icon". Empty if a DDS alone will do.
std::string_view what_needs_tga(const Input& input, Role role, Game game);

/// The names of the colour map that a name such as "wall_n" would belong to: "wall" and "wall_d".
std::vector<std::string> base_names_of(std::string_view name);

}  // namespace retrotex
