#include "inputs/original_index.hpp"

#include <algorithm>
#include <tuple>

#include "inputs/companions.hpp"
#include "inputs/places.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {

OriginalIndex::OriginalIndex(const std::string& path, std::optional<Game> game, std::optional<RowOrder> dds_rows)
    : path_(path), game_(game), mod_(std::span(&path, 1), {.game = game, .dds_rows = dds_rows}) {
  for (const Input& listed : mod_.inputs()) {
    if (listed.type != InputType::texture) continue;
    // A TPC beside it is an original too, and takes its settings to its own output.
    const bool lies_by_tpc = listed.inherited_txi && !listed.install && embeds_txi(*listed.inherited_txi) &&
                             folder_of(listed.inherited_txi->path) == folder_of(listed.file.path);
    if (lies_by_tpc) without_txi_.emplace_back(listed).inherited_txi = nullptr;
    const Input& input = lies_by_tpc ? without_txi_.back() : listed;
    const std::string& name = input.relative_path;
    by_path_[fold_case(without_extension(name))].push_back(&input);
    Candidates& namesakes = by_name_[fold_case(stem_of(name))];
    const auto is_alike = [&](const Input* other) {
      return kind_by_extension(other->relative_path) == kind_by_extension(name);
    };
    if (std::ranges::count_if(namesakes, is_alike) < 2) namesakes.push_back(&input);
  }
  if (!by_name_.empty()) return;
  for (const Input& input : mod_.inputs()) {
    if (const Finding* error = first_error(input.findings)) throw failure_in(path, *error);
  }
}

const Input* OriginalIndex::named_original() const {
  const std::span inputs = mod_.inputs();
  const bool is_named = inputs.size() == 1 && !by_name_.empty() && fold_case(inputs[0].file.path) == fold_case(path_);
  return is_named ? inputs.data() : nullptr;
}

std::optional<OriginalIndex::Match> OriginalIndex::find(const std::string& relative_path) const {
  const std::string_view stem = stem_of(relative_path);
  if (const std::optional<Kind> kind = kind_by_extension(stem)) {
    if (std::optional<Match> match = best_of(without_extension(stem), kind, relative_path)) {
      match->by_file_name = true;
      return match;
    }
  }
  return best_of(stem, {}, relative_path);
}

std::optional<OriginalIndex::Match> OriginalIndex::best_of(std::string_view stem, std::optional<Kind> kind,
                                                           const std::string& relative_path) const {
  const auto found = by_name_.find(fold_case(stem));
  if (found == by_name_.end()) return {};
  Candidates candidates = found->second;
  if (const auto here = by_path_.find(fold_case(join(folder_of(relative_path), stem))); here != by_path_.end()) {
    std::ranges::copy_if(here->second, std::back_inserter(candidates),
                         [&](const Input* input) { return std::ranges::count(found->second, input) == 0; });
  }
  std::erase_if(candidates,
                [&](const Input* input) { return kind && kind_by_extension(input->relative_path) != kind; });
  if (candidates.empty()) return {};

  // What may be an export comes last. Otherwise the same subfolder wins, then a game texture, then the game's order.
  const std::string folder = fold_case(folder_of(relative_path));
  const auto rank_of = [&](const Input* input) {
    const std::string& path = input->relative_path;
    const Kind its_kind = kind_by_extension(path).value_or(Kind::tpc);
    const bool may_be_export =
        its_kind == Kind::png || (its_kind == Kind::tga && kind_by_extension(relative_path) == Kind::tga);
    return std::tuple(may_be_export, fold_case(folder_of(path)) != folder, is_picture(its_kind),
                      load_rank(path, game_.value_or(Game::kotor)).value_or(SIZE_MAX));
  };
  std::stable_sort(candidates.begin(), candidates.end(),
                   [&](const Input* left, const Input* right) { return rank_of(left) < rank_of(right); });
  const bool is_tied = candidates.size() > 1 && rank_of(candidates[0]) == rank_of(candidates[1]);
  return Match{.original = candidates[0], .runner_up = is_tied ? candidates[1] : nullptr};
}

}  // namespace retrotex
