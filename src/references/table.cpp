#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/findings/reference.hpp"
#include "core/lines.hpp"
#include "core/text.hpp"
#include "references/readers.hpp"
#include "references/words.hpp"

namespace retrotex {
namespace {

/// How a cell leads to names.
enum class Naming : std::uint8_t { as_written, load_screen, portrait_row, portrait_stem, cloak, cloak_icon };

struct NamingColumn {
  std::string_view heading;
  std::string_view tables;  ///< Those from which the game reads it.
  Naming naming;
  TextureUse use;
};

constexpr auto naming_columns = std::to_array<NamingColumn>({
    {"icon", "feat masterfeats skills classes domains racialtypes iprp_spells", Naming::as_written, TextureUse::icon},
    {"iconresref", "spells traps effecticon", Naming::as_written, TextureUse::icon},
    {"defaulticon", "baseitems", Naming::as_written, TextureUse::icon},
    {"envmap", "appearance wingmodel tailmodel cloakmodel", Naming::as_written, TextureUse::environment_map},
    {"reflection", "placeables", Naming::as_written, TextureUse::environment_map},
    {"racetex", "appearance", Naming::as_written, TextureUse::drawn},
    {"bmpresref", "loadscreens", Naming::load_screen, TextureUse::interface_art},
    {"baseresref", "portraits", Naming::portrait_row, TextureUse::portrait},
    {"lowgore", "portraits", Naming::portrait_row, TextureUse::portrait},
    {"portrait", "appearance polymorph", Naming::portrait_stem, TextureUse::portrait},
    {"texture", "cloakmodel", Naming::cloak, TextureUse::drawn},
    {"icon", "cloakmodel", Naming::cloak_icon, TextureUse::icon},
});

constexpr std::string_view portrait_sizes = "hlmst";

struct UsedColumn {
  std::size_t position;
  NamingColumn column;
  bool is_read_by_game;
};

// Mods keep parts and copies of tables under other names, and scripts read tables of their own. An `Icon` there is
// still an icon, but the game would not miss it.
std::vector<UsedColumn> used_columns(std::string_view headings, std::string_view table) {
  std::vector<UsedColumn> used;
  for (std::size_t position = 0; !headings.empty() && used.size() < naming_columns.size(); ++position) {
    const std::string_view heading = take_word(headings);
    const auto has_heading = [&](const NamingColumn& column) { return is_word(heading, column.heading); };
    const auto own = std::ranges::find_if(naming_columns, [&](const NamingColumn& column) {
      return has_heading(column) && is_among(table, column.tables);
    });
    const auto found = own != naming_columns.end() ? own : std::ranges::find_if(naming_columns, has_heading);
    if (found != naming_columns.end()) used.push_back({position, *found, found == own});
  }
  return used;
}

void add_cell(std::string_view cell, const UsedColumn& used, ReferenceList& list) {
  if (!is_texture_name(cell)) return;
  const TextureUse use = used.column.use;
  const bool required = used.is_read_by_game;
  const auto add_numbered = [&](std::string_view prefix) {
    if (required && whole_number(cell)) list.add(fmt::format("{}{:0>3}", prefix, cell), use, false);
  };
  switch (used.column.naming) {
    case Naming::as_written:
      return list.add(cell, use, required);
    case Naming::load_screen:
      list.add(cell, use, required);
      return list.add(fmt::format("{}s", cell), use, false);
    case Naming::portrait_row:
      // KOTOR's table has whole names. In NWN a portrait exists if its medium size does.
      if (is_word(cell.substr(0, 3), "po_")) return list.add(cell, use, false);
      for (const char size : portrait_sizes) list.add(fmt::format("po_{}{}", cell, size), use, required && size == 'm');
      return;
    case Naming::portrait_stem:
      for (const char size : portrait_sizes) {
        list.add(fmt::format("{}{}", cell, size), use, false);
        if (!cell.ends_with('_')) list.add(fmt::format("{}_{}", cell, size), use, false);
      }
      return;
    case Naming::cloak:
      return add_numbered("cloak_");
    case Naming::cloak_icon:
      return add_numbered("icloak_m_");
  }
}

std::string_view next_filled_line(Lines& lines) {
  while (const std::optional<std::string_view> line = lines.next()) {
    if (const std::string_view filled = trimmed(*line); !filled.empty()) return filled;
  }
  return {};
}

}  // namespace

void read_table(std::string_view text, std::string_view stem, ReferenceList& list) {
  Lines lines(text);
  std::string_view signature = next_filled_line(lines);
  if (!is_word(take_word(signature).substr(0, 3), "2da")) {
    throw Error(reference_finding("references-unreadable", "it does not start with \"2DA V2.0\"", 0));
  }
  // KOTOR's tables are binary, and are not read.
  if (is_word(take_word(signature), "v2.b")) return;

  std::string_view headings = next_filled_line(lines);
  if (is_word(headings.substr(0, 8), "default:")) headings = next_filled_line(lines);
  const std::vector<UsedColumn> columns = used_columns(headings, stem);
  if (columns.empty()) return;

  while (std::optional<std::string_view> row = lines.next()) {
    take_word(*row);  // The row's number has no heading.
    std::size_t position = 0;
    for (const UsedColumn& column : columns) {
      std::string_view cell;
      for (; position <= column.position && !row->empty(); ++position) cell = take_word(*row);
      if (position > column.position) add_cell(trimmed(cell), column, list);
    }
  }
}

}  // namespace retrotex
