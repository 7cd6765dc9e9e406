#include "references/reference_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "core/findings/common.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "references/words.hpp"

namespace retrotex {
namespace {

// The longest field for a name in any model.
constexpr std::size_t longest_name_bytes = 64;

// Exporters leave these on the names that they take from 3ds Max and Blender.
constexpr std::string_view stray_extensions = "tga dds tpc plt png bmp jpg mtr";

TextureUse use_of_slot(std::size_t slot) {
  if (slot == 0 || slot == 5) return TextureUse::drawn;
  if (slot == 1) return TextureUse::normal_map;
  return slot < 5 ? TextureUse::scalar_map : TextureUse::custom_map;
}

}  // namespace

bool is_texture_name(std::string_view name) {
  const auto is_control = [](char letter) { return static_cast<std::uint8_t>(letter) < 0x20 || letter == 0x7F; };
  return name.size() <= longest_name_bytes && name.find_first_not_of('*') != std::string_view::npos &&
         !is_word(name, "null") && std::ranges::none_of(name, is_control);
}

void ReferenceList::add(std::string_view name, TextureUse use, bool required) {
  name = trimmed(name);
  if (const std::string extension = lower_extension(name); is_among(extension, stray_extensions)) {
    name.remove_suffix(extension.size() + 1);
  }
  // "default" asks for the area's own environment map.
  if (!is_texture_name(name) || (use == TextureUse::environment_map && is_word(name, "default"))) return;

  std::vector<Reference>& names = references_.names;
  std::string lower = ascii_lower(name);
  const auto [position, is_new] = positions_.try_emplace(lower + static_cast<char>(use), names.size());
  if (!is_new) {
    names[position->second].required |= required;
    return;
  }
  if (names.size() == limits::references_in_a_file) {
    throw Error(common_finding("over-limit", fmt::format("it names more than {} textures", names.size())));
  }
  names.push_back({std::move(lower), use, required});
}

void ReferenceList::add_slot(std::string_view name, std::size_t slot, bool is_drawn) {
  const TextureUse use = use_of_slot(slot);
  add(name, use == TextureUse::drawn && !is_drawn ? TextureUse::undrawn : use, is_drawn);
}

}  // namespace retrotex
