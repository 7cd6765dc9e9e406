#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "retrotex/inputs.hpp"

namespace retrotex {

/// The originals of `--like`, listed once and found by name.
class LikeIndex {
 public:
  struct Match {
    const Input* original;
    /// The input is named like "wall.dds.png", after the original's whole file name.
    bool by_file_name = false;
    /// Another folder or archive has as good a claim.
    const Input* runner_up = nullptr;
  };

  /// Throws Error if the path cannot be listed.
  LikeIndex(const std::string& path, std::optional<Game> game);

  /// The original for an input with this relative path.
  std::optional<Match> find(const std::string& relative_path) const;
  /// The original, where the path names just that one file or member.
  const Input* named_original() const;

 private:
  std::optional<Match> best_of(std::string_view stem, std::optional<Kind> kind, const std::string& relative_path) const;

  std::string path_;
  std::optional<Game> game_;
  std::vector<Input> inputs_;
  std::unordered_map<std::string, std::vector<const Input*>> by_stem_;
};

}  // namespace retrotex
