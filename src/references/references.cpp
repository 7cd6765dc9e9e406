#include "references/references.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/findings/common.hpp"
#include "core/findings/reference.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/utf16.hpp"
#include "references/readers.hpp"
#include "references/words.hpp"

namespace retrotex {
namespace {

void add_txi_names(const Txi& txi, std::string_view own_name, ReferenceList& list) {
  constexpr auto uses = std::to_array<std::pair<std::string_view, TextureUse>>({
      {"envmaptexture", TextureUse::environment_map},
      {"bumpyshinytexture", TextureUse::environment_map},
      {"bumpmaptexture", TextureUse::bump_map},
      {"bumpreplacementtexture", TextureUse::other},
  });
  for (const auto& [word, use] : uses) list.add(txi.value(word).value_or(""), use);
  if (!txi.is_on("cube") || txi.number("filerange") != 6) return;
  for (int face = 0; face < 6; ++face) list.add(fmt::format("{}{}", own_name, face), TextureUse::environment_map);
}

void read_loose_txi(std::string_view text, std::string_view stem, ReferenceList& list) {
  add_txi_names(Txi(std::string(text)), stem, list);
}

struct NamingFormat {
  std::string_view extension;
  void (*read_text)(std::string_view text, std::string_view stem, ReferenceList& list);
};

constexpr auto naming_formats = std::to_array<NamingFormat>({
    {"mdl", read_text_model},
    {"mtr", read_material},
    {"set", read_tileset},
    {"2da", read_table},
    {"txi", read_loose_txi},
});

// Such as pmh0_chest001 and helm_001: NWN dresses these in the texture of their own name.
bool is_body_part(std::string_view stem) {
  const std::size_t separator = stem.find('_');
  if (separator == std::string_view::npos || stem.size() < separator + 4) return false;
  const std::string_view owner = stem.substr(0, separator);
  const bool is_race = owner.size() > 3 && is_among(owner.substr(0, 2), "pm pf") && whole_number(owner.substr(3));
  return (is_race || owner == "helm") && whole_number(stem.substr(stem.size() - 3));
}

void read_names(const Bytes& file, const NamingFormat& format, std::string_view stem, ReferenceList& list) {
  if (file.size() > limits::model_bytes) {
    throw Error(common_finding("over-limit", fmt::format("it is past the limit of {} bytes", limits::model_bytes)));
  }
  if (format.extension == "mdl") {
    if (is_body_part(stem)) list.add(stem, TextureUse::drawn, false);
    if (is_binary_model(file)) return read_binary_model(file, list);
  }
  std::string_view text = file.text();
  if (is_utf16(text)) {
    // The TXI's own reader reports a TXI.
    if (format.extension != "txi") {
      list.add(reference_finding("utf16-text", "it is saved as UTF-16 (\"Unicode\"), which the games cannot read", 0));
    }
    return format.read_text(utf8_from_utf16(text), stem, list);
  }
  while (text.starts_with(utf8_byte_order_mark)) text.remove_prefix(utf8_byte_order_mark.size());
  format.read_text(text, stem, list);
}

}  // namespace

std::string_view name_of(TextureUse use) {
  constexpr auto names = std::to_array<std::string_view>({"drawn", "undrawn", "lightmap", "normal-map", "scalar-map",
                                                          "custom-map", "bump-map", "environment-map", "material",
                                                          "icon", "interface", "portrait", "other"});
  static_assert(names.size() == static_cast<std::size_t>(TextureUse::other) + 1);
  return names.at(static_cast<std::size_t>(use));
}

bool can_name_textures(std::string_view lower_extension) {
  return std::ranges::find(naming_formats, lower_extension, &NamingFormat::extension) != naming_formats.end();
}

References read_references(const Bytes& file, std::string_view file_name) {
  const auto format = std::ranges::find(naming_formats, lower_extension(file_name), &NamingFormat::extension);
  if (format == naming_formats.end()) return {};
  file_name.remove_suffix(format->extension.size() + 1);
  ReferenceList list;
  try {
    read_names(file, *format, ascii_lower(file_name.substr(file_name.find_last_of("/\\") + 1)), list);
  } catch (const Error& error) {
    list.add(reference_finding("references-unreadable",
                               fmt::format("some textures that it names may be missed: {}", error.finding().message),
                               error.finding().offset));
  }
  return std::move(list).finish();
}

References references_of(const Txi& txi, std::string_view own_name) {
  ReferenceList list;
  add_txi_names(txi, own_name, list);
  return std::move(list).finish();
}

}  // namespace retrotex
