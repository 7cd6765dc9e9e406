#include "inputs/like_index.hpp"

#include <algorithm>
#include <tuple>

#include "inputs/places.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {

LikeIndex::LikeIndex(const std::string& path, std::optional<Game> game)
    : path_(path), game_(game), inputs_(list_inputs(std::span(&path, 1), {.game = game})) {
  for (const Input& input : inputs_) {
    if (input.type == InputType::texture) by_stem_[fold_case(stem_of(input.relative_path))].push_back(&input);
  }
  if (!by_stem_.empty()) return;
  for (const Input& input : inputs_) {
    if (const Finding* error = first_error(input.findings)) throw failure_in(path, *error);
  }
}

const Input* LikeIndex::named_original() const {
  const bool is_named = inputs_.size() == 1 && !by_stem_.empty() && fold_case(inputs_[0].file.path) == fold_case(path_);
  return is_named ? inputs_.data() : nullptr;
}

std::optional<LikeIndex::Match> LikeIndex::find(const std::string& relative_path) const {
  const std::string_view stem = stem_of(relative_path);
  if (const std::optional<Kind> kind = kind_by_extension(stem)) {
    if (std::optional<Match> match = best_of(without_extension(stem), kind, relative_path)) {
      match->by_file_name = true;
      return match;
    }
  }
  return best_of(stem, {}, relative_path);
}

std::optional<LikeIndex::Match> LikeIndex::best_of(std::string_view stem, std::optional<Kind> kind,
                                                   const std::string& relative_path) const {
  const auto found = by_stem_.find(fold_case(stem));
  if (found == by_stem_.end()) return {};
  std::vector<const Input*> candidates = found->second;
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
