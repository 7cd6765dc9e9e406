#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "core/findings/inspection.hpp"
#include "core/text.hpp"
#include "games/game_profile.hpp"
#include "games/txi_rules.hpp"
#include "retrotex/inspect.hpp"

namespace retrotex {
namespace {

using Names = std::unordered_set<std::string>;

bool is_texture(const SetMember& member) {
  return lower_extension(member.file_name) != "txi";
}

Finding clash_finding(const SetMember& loser, const SetMember& winner, std::optional<Game> game) {
  // KOTOR's order covers every kind that a BioWare game loads, and NWN's agrees with it.
  const GameProfile& profile = profile_of(game.value_or(Game::kotor));
  const std::string_view who = game ? profile.title : "the game";
  const std::optional<std::size_t> lost = profile.load_rank(loser.file_name);
  const std::optional<std::size_t> won = profile.load_rank(winner.file_name);
  const bool alike = lower_extension(loser.file_name) == lower_extension(winner.file_name);

  std::string message = winner.file_name + " has the same name";
  if (alike) {
    message += ", and which of them is loaded is left to chance";
  } else if (won) {
    message += fmt::format(" and wins: {} does not load {}", who, loser.file_name);
  }
  Finding finding = inspection_finding("name-clash", std::move(message));
  // NWN's content ships a TGA beside each DDS, for cards that cannot decompress.
  const bool kotor = game ? profile.engine == Engine::odyssey : lower_extension(winner.file_name) == "tpc";
  if (!alike && !(lost && kotor)) finding.severity = Severity::note;
  return finding;
}

void add_clashes(std::span<const SetMember> members, std::optional<Game> game, std::vector<Findings>& findings) {
  const GameProfile& profile = profile_of(game.value_or(Game::kotor));
  const auto rank = [&](const SetMember& member) {
    return profile.load_rank(member.file_name).value_or(profile.kinds.size());
  };
  const auto key = [](const SetMember& member) { return member.place + '\0' + ascii_lower(member.name); };

  std::unordered_map<std::string, const SetMember*> winners;
  for (const SetMember& member : members) {
    if (!is_texture(member)) continue;
    const SetMember*& winner = winners[key(member)];
    if (winner == nullptr || rank(member) < rank(*winner)) winner = &member;
  }
  for (std::size_t index = 0; index < members.size(); ++index) {
    const SetMember& member = members[index];
    const SetMember* winner = is_texture(member) ? winners.at(key(member)) : &member;
    if (winner != &member) findings[index].push_back(clash_finding(member, *winner, game));
  }
}

// The faces of a cube with a file range are NAME0 to NAME5, and a procedure can make a texture from nothing.
bool stands_alone(const SetMember& member, const Names& textures) {
  if (!member.txi) return false;
  if (member.txi->is_on("filerange")) return textures.contains(ascii_lower(member.name) + '0');
  return member.txi->value("proceduretype") && member.txi->value("defaultwidth");
}

Names texture_names(std::span<const SetMember> members, const SetContext& context) {
  Names names;
  for (const std::string& name : context.other_names) names.insert(ascii_lower(name));
  for (const SetMember& member : members) {
    if (is_texture(member)) names.insert(ascii_lower(member.name));
  }
  for (const SetMember& member : members) {
    if (stands_alone(member, names)) names.insert(ascii_lower(member.name));
  }
  return names;
}

Findings unresolved_names(const SetMember& member, const Names& textures, bool complete) {
  const std::string_view where = complete ? "here or in the game" : "among those checked";
  Findings findings;
  if (!textures.contains(ascii_lower(member.name))) {
    findings.push_back(inspection_finding("txi-without-texture", fmt::format("no texture {} has its name", where)));
  }
  for (const std::string_view word : texture_naming_words()) {
    const std::string name = member.txi ? member.txi->value(word).value_or("") : "";
    const std::string lower = ascii_lower(name);
    // To NWN, "default" means the area's own environment map.
    if (name.empty() || lower == "default" || textures.contains(lower) || textures.contains(lower + '0')) continue;
    findings.push_back(inspection_finding(
        "missing-texture", fmt::format("its TXI has `{} {}`, and no texture {} has that name", word, name, where)));
  }
  if (!complete) return findings;
  for (Finding& finding : findings) {
    finding.severity = Severity::warning;
    finding.remedy = "correct the name, or add the texture";
  }
  return findings;
}

}  // namespace

std::vector<Findings> check_set(std::span<const SetMember> members, const SetContext& context) {
  const Names textures = texture_names(members, context);
  std::vector<Findings> findings;
  findings.reserve(members.size());
  for (const SetMember& member : members) findings.push_back(unresolved_names(member, textures, context.complete));
  add_clashes(members, context.game, findings);
  return findings;
}

}  // namespace retrotex
