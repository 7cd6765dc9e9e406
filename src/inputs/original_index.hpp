#pragma once

#include <deque>
#include <unordered_map>

#include "retrotex/mod.hpp"

namespace retrotex {

/// The originals of `--like`, listed once and found by name.
class OriginalIndex {
 public:
  struct Match {
    const Input* original;
    /// The input is named like "wall.dds.png", after the original's whole file name.
    bool by_file_name = false;
    /// Another folder or archive has as good a claim.
    const Input* runner_up = nullptr;
  };

  /// Throws Error if the path cannot be listed.
  OriginalIndex(const std::string& path, std::optional<Game> game, std::optional<RowOrder> dds_rows);

  /// The original for an input with this relative path.
  std::optional<Match> find(const std::string& relative_path) const;

  /// The original, where the path names just that one file or member.
  const Input* named_original() const;

 private:
  using Candidates = std::vector<const Input*>;

  std::optional<Match> best_of(std::string_view stem, std::optional<Kind> kind, const std::string& relative_path) const;

  std::string path_;
  std::optional<Game> game_;
  Mod mod_;
  std::deque<Input> without_txi_;
  /// By the folded path without its extension.
  std::unordered_map<std::string, Candidates> by_path_;
  /// By the folded name. Originals with one extension in other folders rank alike, so two of each are enough.
  std::unordered_map<std::string, Candidates> by_name_;
};

}  // namespace retrotex
