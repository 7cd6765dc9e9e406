#include "inspect/set_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/findings/inspection.hpp"
#include "core/text.hpp"
#include "games/game_profile.hpp"
#include "games/txi_rules.hpp"

namespace retrotex {
namespace {

std::string with_size(const Rival& rival) {
  return rival.size ? fmt::format("{} ({})", rival.path, size_text(*rival.size)) : std::string(rival.path);
}

// NWN's content ships a TGA beside a DDS, for cards that cannot decompress, and beside a PLT, for the toolset. A kind
// that the game does not load is usually the artist's source.
bool is_usual_pair(const Rival& loser, const Rival& winner, std::optional<Game> game) {
  const std::string lost = lower_extension(loser.path);
  const std::string won = lower_extension(winner.path);
  if (lost == won) return false;
  if (!shared_load_rank(loser.path, game)) return true;
  return lost == "tga" && (game ? profile_of(*game).engine != Engine::odyssey : won != "tpc");
}

Finding name_clash(std::string message, bool is_usual) {
  Finding finding = inspection_finding("name-clash", std::move(message));
  if (is_usual) finding.severity = Severity::note;
  return finding;
}

}  // namespace

std::optional<std::size_t> shared_load_rank(std::string_view path, std::optional<Game> game) {
  if (game) return profile_of(*game).load_rank(path);
  constexpr std::array<std::string_view, 4> order{"tpc", "dds", "plt", "tga"};
  const auto* const found = std::find(order.data(), order.data() + order.size(), lower_extension(path));
  const auto rank = static_cast<std::size_t>(found - order.data());
  return rank < order.size() ? std::optional(rank) : std::nullopt;
}

Finding clash_finding(const Rival& loser, const Rival& winner, std::optional<Game> game) {
  const std::string_view who = game ? profile_of(*game).title : "the game";
  std::string outcome;
  if (!shared_load_rank(winner.path, game)) {
    outcome = fmt::format(": {} loads neither {} nor {}", who, with_size(winner), with_size(loser));
  } else if (lower_extension(loser.path) == lower_extension(winner.path)) {
    outcome = fmt::format(": it is left to chance whether {} loads {} or {}", who, with_size(winner), with_size(loser));
  } else {
    outcome = fmt::format(" and wins: {} loads {}, not {}", who, with_size(winner), with_size(loser));
  }
  return name_clash(fmt::format("{} has the same name{}", winner.path, outcome), is_usual_pair(loser, winner, game));
}

Finding rival_mods_finding(const Rival& later, const Rival& earlier, std::optional<Game> game) {
  return name_clash(fmt::format("another input has the same name, and a game loads only one of {} and {}",
                                with_size(earlier), with_size(later)),
                    is_usual_pair(later, earlier, game) || is_usual_pair(earlier, later, game));
}

// The faces of a cube with a file range are NAME0 to NAME5, a procedure can make a texture from nothing, and NWN:EE
// draws a TrueType font itself.
bool stands_alone(const std::string& name, const Txi& txi, const HasTexture& has_texture) {
  if (txi.is_on("filerange")) return has_texture(name + '0');
  const auto is_for_true_type = [](const Txi::Entry& entry) { return entry.word.starts_with("ttf"); };
  return (txi.value("proceduretype") && txi.value("defaultwidth")) ||
         std::ranges::any_of(txi.entries(), is_for_true_type);
}

Findings txi_name_findings(const std::string& name, const std::optional<Txi>& txi, const HasTexture& has_texture,
                           bool is_complete) {
  const std::string_view where = is_complete ? "here or in the game" : "among those checked";
  Findings findings;
  if (!has_texture(name)) {
    findings.push_back(inspection_finding("txi-without-texture", fmt::format("no texture {} has its name", where)));
  }
  for (const std::string_view word : texture_naming_words()) {
    const std::string named = txi ? txi->value(word).value_or("") : "";
    const std::string lower = ascii_lower(named);
    // To NWN, "default" means the area's own environment map.
    if (named.empty() || lower == "default" || has_texture(lower) || has_texture(lower + '0')) continue;
    findings.push_back(inspection_finding(
        "missing-texture", fmt::format("its TXI has `{} {}`, and no texture {} has that name", word, named, where)));
  }
  if (is_complete) std::ranges::for_each(findings, confirm_missing);
  return findings;
}

void confirm_missing(Finding& finding) {
  finding.severity = Severity::warning;
  finding.remedy = "correct the name, or add the texture";
}

}  // namespace retrotex
