#include <optional>

#include "core/findings/reference.hpp"
#include "core/lines.hpp"
#include "core/text.hpp"
#include "references/readers.hpp"
#include "references/words.hpp"

namespace retrotex {

// Each of these keys occurs in one kind of section only, so the sections need no tracking.
void read_tileset(std::string_view text, std::string_view /*stem*/, ReferenceList& list) {
  bool has_settings = false;
  bool has_grass = false;
  std::string_view grass;
  Lines lines(text);
  while (const std::optional<std::string_view> line = lines.next()) {
    const std::string_view setting = line->substr(0, line->find(';'));
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) continue;
    has_settings = true;
    const std::string_view key = trimmed(setting.substr(0, equals));
    std::string_view rest = setting.substr(equals + 1);
    const std::string_view value = take_word(rest);
    if (is_word(key, "imagemap2d")) list.add(value, TextureUse::interface_art);
    if (is_word(key, "envmap")) list.add(value, TextureUse::environment_map);
    if (is_word(key, "grass")) has_grass = whole_number(value).value_or(0) != 0;
    if (is_word(key, "grasstexturename")) grass = value;
  }
  if (!has_settings) throw Error(reference_finding("references-unreadable", "it holds no settings of a tileset"));
  list.add_slot(grass, 0, has_grass);
  if (has_grass && !is_texture_name(grass)) list.add("grass", TextureUse::drawn, false);
}

}  // namespace retrotex
