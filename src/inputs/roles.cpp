// What a texture is for. docs/roles.md gives the order of the evidence, and what it rests on.

#include "inputs/roles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/surface_layout.hpp"
#include "core/text.hpp"
#include "games/game_profile.hpp"
#include "games/txi_rules.hpp"
#include "inputs/map_content.hpp"
#include "inputs/mod_data.hpp"
#include "inputs/selection.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

using Choice = std::optional<RoleChoice>;

constexpr std::uint32_t largest_unnamed_icon_side = 64;
// Real tiles have 16 or 32 texels a side, and "mine" and "mirror" start as they do.
constexpr std::uint32_t largest_minimap_tile_side = 128;

constexpr auto interface_prefixes =
    std::to_array<std::string_view>({"i_", "ic_", "if_", "is_", "iss_", "ife_", "isk_", "ir_", "id_", "ief_", "dm_",
                                     "ls_", "fnt_", "nui_", "load_", "lbl_"});

constexpr auto action_icon_prefixes =
    std::to_array<std::string_view>({"is_", "ife_", "isk_", "ir_", "id_", "ief_", "dm_"});

// Only a texture on a mesh has a use for these.
constexpr auto surface_words = std::to_array<std::string_view>(
    {"envmaptexture", "bumpmaptexture", "bumpyshinytexture", "cube", "proceduretype", "wateralpha"});

struct UseRule {
  TextureUse use;
  Role role;
  std::string_view verb;
};

constexpr auto map_uses = std::to_array<UseRule>({
    {TextureUse::normal_map, Role::normal, "has it as a normal map"},
    {TextureUse::bump_map, Role::normal, "has it as a bump map"},
    {TextureUse::scalar_map, Role::scalar, "has it as a specular, roughness or height map"},
    {TextureUse::lightmap, Role::lightmap, "has it as a lightmap"},
});

constexpr auto interface_uses = std::to_array<UseRule>({
    {TextureUse::portrait, Role::portrait, "lists it as a portrait"},
    {TextureUse::icon, Role::interface_art, "lists it as an icon"},
    {TextureUse::interface_art, Role::interface_art, "lists it as a load screen or a minimap tile"},
});

constexpr auto other_uses = std::to_array<UseRule>({
    {TextureUse::drawn, Role::surface, "draws it"},
    {TextureUse::custom_map, Role::surface, "gives it to a custom shader"},
    {TextureUse::environment_map, Role::surface, "has it as an environment map"},
    {TextureUse::undrawn, Role::surface, "names it"},
    {TextureUse::other, Role::surface, "names it"},
});

std::optional<Role> role_of_suffix(std::string_view name) {
  if (name.size() <= 2) return {};
  const std::string suffix = ascii_lower(name.substr(name.size() - 2));
  if (suffix == "_n") return Role::normal;
  return suffix == "_s" || suffix == "_r" || suffix == "_h" ? std::optional(Role::scalar) : std::nullopt;
}

/// Weighs what is known of one texture. Each of the private functions is one rank of evidence.
class Judge {
 public:
  Judge(const Input& input, const TextureInfo& info, Evidence evidence)
      : input_(input),
        info_(info),
        txi_(txi_or_none(info)),
        name_(lookup_name(input)),
        mod_(input.mod ? &input.mod->data() : nullptr) {
    if (mod_ != nullptr && evidence == Evidence::names_and_references) mentions_ = mod_->usage().mentions_of(name_);
  }

  RoleChoice choose() const {
    for (const auto rank : {&Judge::by_option, &Judge::by_palette_name, &Judge::as_map, &Judge::as_listed_interface,
                            &Judge::by_other_use, &Judge::by_interface_name, &Judge::by_suffix}) {
      if (Choice choice = (this->*rank)()) return std::move(*choice);
    }
    return without_known_use();
  }

  RoleChoice without_known_use() const {
    const auto has_word = [&](std::string_view word) { return txi_.value(word).has_value(); };
    if (std::ranges::any_of(surface_words, has_word) ||
        ascii_lower(txi_.value("blending").value_or("")) == "punchthrough") {
      return {Role::surface, "its TXI has settings for a surface"};
    }
    if (info_.kind == Kind::tga && longer_side() <= largest_unnamed_icon_side) {
      return {Role::interface_art, "it is a TGA of at most 64x64 with no known use, as most icons are"};
    }
    if (info_.kind == Kind::tga && !sides_are_powers_of_two(info_.size)) {
      return {Role::interface_art, "it is a TGA with no known use, and its sides are not powers of two"};
    }
    return {Role::surface, "nothing shows another use"};
  }

 private:
  std::uint32_t longer_side() const { return std::max(info_.size.width, info_.size.height); }

  Choice by_prefix(std::string_view prefix, Role role) const {
    return name_.starts_with(prefix) ? Choice({role, fmt::format("its name starts with {}", prefix)}) : std::nullopt;
  }

  Choice by_use(std::span<const UseRule> rules) const {
    for (const UseRule& rule : rules) {
      const auto found = std::ranges::find(mentions_, rule.use, &Mention::use);
      if (found == mentions_.end()) continue;
      return RoleChoice{.role = rule.role,
                        .reason = fmt::format("{} {}", last_part(found->by->path), rule.verb),
                        .is_left_alone = rule.use == TextureUse::custom_map};
    }
    return {};
  }

  Choice by_option() const {
    if (mod_ == nullptr) return {};
    const std::vector<RoleRule>& rules = mod_->options().roles;
    const auto rule =
        std::find_if(rules.rbegin(), rules.rend(), [&](const RoleRule& one) { return matches(input_, one.pattern); });
    if (rule == rules.rend()) return {};
    return RoleChoice{rule->role, fmt::format("--role {}={}", rule->pattern, name_of(rule->role))};
  }

  Choice by_palette_name() const {
    const std::optional<Game> game = mod_ != nullptr && mod_->options().game ? mod_->options().game : input_.install;
    return !game || profile_of(*game).engine == Engine::aurora ? by_prefix("pal_", Role::palette) : std::nullopt;
  }

  Choice as_map() const {
    if (txi_.is_on("isbumpmap")) return RoleChoice{Role::normal, "its TXI has `isbumpmap`"};
    if (txi_.is_on("islightmap")) return RoleChoice{Role::lightmap, "its TXI has `islightmap`"};
    if (txi_.value("numchars") || txi_.value("upperleftcoords"))
      return RoleChoice{Role::interface_art, "its TXI is a font's"};
    return by_use(map_uses);
  }

  Choice as_listed_interface() const {
    if (Choice choice = by_prefix("po_", Role::portrait)) return choice;
    const std::string folder = fold_case(last_part(folder_of(input_.file.path)));
    if (folder == "portraits" || (input_.install && folder == "prt"))
      return RoleChoice{Role::portrait, "it lies in a portraits folder"};
    if (Choice choice = by_use(interface_uses)) return choice;
    return by_prefix("gui_", Role::interface_art);
  }

  Choice by_other_use() const { return by_use(other_uses); }

  Choice by_interface_name() const {
    for (const std::string_view prefix : interface_prefixes) {
      if (Choice choice = by_prefix(prefix, Role::interface_art)) return choice;
    }
    if (is_item_icon_name(name_)) return RoleChoice{Role::interface_art, "it is named like an item's icon"};
    if ((name_.starts_with("mi") || name_.starts_with("mz")) && longer_side() <= largest_minimap_tile_side) {
      return RoleChoice{Role::interface_art, "it is small and named like a minimap tile"};
    }
    return {};
  }

  Choice by_suffix() const {
    const std::optional<Role> role = role_of_suffix(name_);
    if (!role || mod_ == nullptr) return {};
    const auto is_texture = [](const Input* file) { return file->type == InputType::texture; };
    const auto lies_beside = [&](const Input& file) {
      return is_texture(&file) && (file.scope == input_.scope || file.place == input_.place);
    };
    for (const std::string& base : base_names_of(name_)) {
      if (mod_->find_named(base, lies_beside) == nullptr &&
          std::ranges::none_of(mod_->files_around_named(base), is_texture))
        continue;
      return RoleChoice{*role, fmt::format("its name ends in {}, beside {}", name_.substr(name_.size() - 2), base),
                        without_known_use().role};
    }
    return {};
  }

  const Input& input_;
  const TextureInfo& info_;
  const Txi& txi_;
  std::string name_;
  const ModData* mod_;
  std::span<const Mention> mentions_;
};

}  // namespace

Role RoleChoice::confirmed(const Texture& texture) const {
  if (!otherwise) return role;
  return (role == Role::normal ? looks_like_normals(texture) : looks_grey(texture)) ? role : *otherwise;
}

RoleChoice choose_role(const Input& input, const TextureInfo& info, Evidence evidence) {
  return Judge(input, info, evidence).choose();
}

bool needs_tga(Role role) {
  return role == Role::interface_art || role == Role::portrait || role == Role::palette;
}

bool is_item_icon_name(std::string_view name) {
  const std::size_t before_digits = name.find_last_not_of("0123456789");
  return name.starts_with('i') && before_digits + 4 == name.size() && name[before_digits] == '_';
}

std::string_view what_needs_tga(const Input& input, Role role, Game game) {
  if (profile_of(game).engine != Engine::aurora) return {};
  if (role == Role::palette) return "a palette";
  if (role == Role::portrait) return game == Game::nwn ? "a portrait" : "";
  if (role != Role::interface_art) return {};
  const std::string name = lookup_name(input);
  if (name.starts_with("gui_mp_")) return "a cursor";
  const auto mentions = input.mod ? input.mod->data().usage().mentions_of(name) : std::span<const Mention>();
  const auto is_base_item = [](const Mention& mention) { return fold_case(stem_of(mention.by->path)) == "baseitems"; };
  if (is_item_icon_name(name) || name.starts_with("iss_") || std::ranges::any_of(mentions, is_base_item)) {
    return "an item's icon";
  }
  const auto is_prefix = [&](std::string_view prefix) { return name.starts_with(prefix); };
  const bool is_action_icon = std::ranges::count(mentions, TextureUse::icon, &Mention::use) > 0 ||
                              std::ranges::any_of(action_icon_prefixes, is_prefix);
  return game == Game::nwn && is_action_icon ? "an icon" : "";
}

std::vector<std::string> base_names_of(std::string_view name) {
  if (!role_of_suffix(name)) return {};
  const std::string base(name.substr(0, name.size() - 2));
  return {base, base + "_d"};
}

Purpose purpose_of(const Input& input, const TextureInfo& info) {
  const Judge judge(input, info, Evidence::names_and_references);
  RoleChoice choice = judge.choose();
  if (choice.otherwise) {
    Role role = *choice.otherwise;
    failure_of([&] { role = choice.confirmed(read_input(input)); });
    if (role != choice.role) choice = judge.without_known_use();
  }
  Purpose purpose{choice.role, std::move(choice.reason)};
  if (!input.mod) return purpose;
  for (const Mention& mention : input.mod->data().usage().mentions_of(lookup_name(input))) {
    if (purpose.used_by.empty() || purpose.used_by.back() != mention.by->path)
      purpose.used_by.push_back(mention.by->path);
  }
  return purpose;
}

}  // namespace retrotex
