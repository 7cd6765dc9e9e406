#include "inputs/namesakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "containers/container.hpp"
#include "core/surface_layout.hpp"
#include "core/text.hpp"
#include "inputs/mod_data.hpp"
#include "inputs/reading.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

using Rule = Preference::Rule;
using Score = std::int64_t;

// In the order of Preference::Rule.
constexpr std::array<std::string_view, 4> rule_names{"", "largest", "first", "last"};

/// Higher is better. A file that cannot be read has the lowest score.
Score score_of(const Input& input, Preference preference) {
  Score score = std::numeric_limits<Score>::min();
  failure_of([&] {
    const bool is_texture = input.type == InputType::texture;
    switch (preference.rule) {
      case Rule::kind: {
        const std::optional<Kind> kind = is_texture ? std::optional(kind_of(input)) : std::nullopt;
        score = kind == preference.kind || (preference.kind == Kind::dds && kind == Kind::bioware_dds) ? 1 : 0;
        break;
      }
      case Rule::largest:
        score = static_cast<Score>(is_texture ? describe_input(input).size.area() : open_input(input)->size());
        break;
      case Rule::first:
        score = -Score{input.path_index};
        break;
      case Rule::last:
        score = input.path_index;
        break;
    }
  });
  return score;
}

template <class Scorer>
void keep_best(std::vector<const Input*>& candidates, const Scorer& score) {
  std::vector<const Input*> best;
  Score highest = std::numeric_limits<Score>::min();
  for (const Input* candidate : candidates) {
    const Score own = score(*candidate);
    if (own > highest) best.clear();
    if (own >= highest) best.push_back(candidate);
    highest = std::max(highest, own);
  }
  candidates = std::move(best);
}

}  // namespace

Preference parse_preference(std::string_view text) {
  const std::string name = ascii_lower(text);
  const auto rule = std::find(rule_names.begin() + 1, rule_names.end(), name);
  if (rule != rule_names.end()) return static_cast<Rule>(rule - rule_names.begin());
  for (const Container* container : all_containers()) {
    if (container->name == name || container->has_extension(name)) return container->kind;
  }
  throw UsageError(fmt::format("--prefer takes a kind such as tga, or largest, first or last, not \"{}\"", text));
}

bool shadows(std::string_view file_name, std::string_view other_name, std::optional<Game> game) {
  if (!game) return shadows(file_name, other_name, Game::kotor) || shadows(file_name, other_name, Game::nwn);
  const std::optional<std::size_t> rank = load_rank(file_name, *game);
  return rank && *rank < load_rank(other_name, *game).value_or(0);
}

const Input* preferred_among(Namesakes namesakes, std::span<const Preference> preferences, std::optional<Game> game) {
  std::vector<const Input*> left(namesakes.begin(), namesakes.end());
  for (const Preference preference : preferences) {
    if (left.size() > 1) keep_best(left, [&](const Input& input) { return score_of(input, preference); });
  }
  keep_best(left, [&](const Input& input) {
    return -static_cast<Score>(
        load_rank(input.relative_path, game.value_or(Game::kotor)).value_or(all_containers().size()));
  });
  if (left.size() == 1) return left.front();
  // Within one INPUT, first and last go by the order of the listing.
  const auto by_order = std::ranges::find_if(
      preferences, [](Preference one) { return one.rule == Rule::first || one.rule == Rule::last; });
  return by_order == preferences.end() ? nullptr : by_order->rule == Rule::first ? left.front() : left.back();
}

std::string_view preference_that_settles(Namesakes namesakes, std::optional<Game> game) {
  const auto settles = [&](Preference preference) {
    std::vector<const Input*> best(namesakes.begin(), namesakes.end());
    keep_best(best, [&](const Input& input) { return score_of(input, preference); });
    return best.size() < namesakes.size() && preferred_among(best, {}, game) != nullptr;
  };
  if (settles(Rule::last)) return "last";
  if (settles(Rule::largest)) return "largest";
  // Other things being equal, the one that the game loads now should stay.
  const Input* loaded = preferred_among(namesakes, {}, game);
  const std::optional<Kind> kind = loaded != nullptr ? kind_by_extension(loaded->relative_path) : std::nullopt;
  if (kind && settles(*kind)) return container_of(*kind).name;
  for (const Container* container : all_containers()) {
    if (settles(container->kind)) return container->name;
  }
  return "last";
}

std::string remedy_for_clash(Namesakes namesakes, std::optional<Game> game) {
  const std::string_view value = preference_that_settles(namesakes, game);
  const std::string_view choice = value == "last"      ? "take the later one"
                                  : value == "largest" ? "take the larger"
                                                       : "choose a kind, as";
  return fmt::format("{} with --prefer {}, or leave one out with --exclude", choice, value);
}

std::string path_with_size(const Input& input) {
  std::string text = input.file.path;
  failure_of([&] {
    text += input.type == InputType::texture ? fmt::format(" ({})", size_text(describe_input(input).size))
                                             : fmt::format(" ({} bytes)", open_input(input)->size());
  });
  return text;
}

std::vector<std::string> shadowing_files_of(const Input& input) {
  if (!input.mod) return {};
  const ModData& mod = input.mod->data();
  const std::optional<Game> game = mod.options().game;
  std::vector<const Input*> files = mod.files_named(lookup_name(input));
  std::erase_if(files, [&](const Input* file) {
    return file->scope != input.scope || !shadows(file->relative_path, input.relative_path, game);
  });
  std::stable_sort(files.begin(), files.end(), [&](const Input* left, const Input* right) {
    return shadows(left->relative_path, right->relative_path, game);
  });
  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const Input* file : files) paths.push_back(file->file.path);
  return paths;
}

}  // namespace retrotex
