#include <limits>
#include <unordered_map>
#include <unordered_set>

#include "core/text.hpp"
#include "inspect/set_rules.hpp"
#include "retrotex/inspect.hpp"

namespace retrotex {
namespace {

bool is_texture(const SetMember& member) {
  return lower_extension(member.file_name) != "txi";
}

void add_clashes(std::span<const SetMember> members, std::optional<Game> game, std::vector<Findings>& findings) {
  const auto rank = [&](const SetMember& member) {
    return shared_load_rank(member.file_name, game).value_or(std::numeric_limits<std::size_t>::max());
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
    if (winner != &member) findings[index].push_back(clash_finding({member.file_name}, {winner->file_name}, game));
  }
}

}  // namespace

std::vector<Findings> check_set(std::span<const SetMember> members, const SetContext& context) {
  std::unordered_set<std::string> names;
  const HasTexture has_texture = [&](const std::string& name) { return names.contains(name); };
  for (const std::string& name : context.other_names) names.insert(ascii_lower(name));
  for (const SetMember& member : members) {
    if (is_texture(member)) names.insert(ascii_lower(member.name));
  }
  for (const SetMember& member : members) {
    const std::string name = ascii_lower(member.name);
    if (member.txi && stands_alone(name, *member.txi, has_texture)) names.insert(name);
  }

  std::vector<Findings> findings;
  findings.reserve(members.size());
  for (const SetMember& member : members) {
    findings.push_back(txi_name_findings(ascii_lower(member.name), member.txi, has_texture, context.complete));
  }
  add_clashes(members, context.game, findings);
  return findings;
}

}  // namespace retrotex
