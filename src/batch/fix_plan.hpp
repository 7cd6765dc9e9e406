#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "batch/check_run.hpp"
#include "core/finding_area.hpp"

namespace retrotex {

/// One file or member to write or to take away.
struct FileChange {
  InputFile file;
  std::string relative_path;  ///< Where its original goes, in the folder for originals.
  /// Makes the new bytes, and may throw Error. Null to take the file away.
  std::function<Bytes(const Executor&)> content;
  bool is_new = false;
};

/// What is right for a name at each stage depends on the outcome of those before.
enum class Stage : std::uint8_t { txi_name, txi_text, clash, texture };

/// Changes that belong together, all on disk or all in one archive. Their order is such that stopping between two loses
/// nothing.
struct Mending {
  Stage stage;
  std::string name;  ///< The lookup name of the texture that it serves.
  std::string path;  ///< Of the record that tells of it.
  std::string text;  ///< For people.
  std::vector<FileChange> changes;
  std::uint64_t picture_bytes = 0;  ///< The RGBA size of the texture that it has to read.
};

/// The mendings so far, and the names that they free and take.
class FixPlan {
 public:
  explicit FixPlan(CheckRun& checked) : run(checked) {}

  /// False for the game's own files, and for an archive that cannot be written.
  bool can_change(const InputFile& file);
  /// False if a file has this name in any letter case, or an earlier mending has claimed it.
  bool claim(const InputFile& file);
  bool is_removed(const InputFile& file) const { return removed_.contains(file.path); }
  /// A file that several inputs lead to gets only the first mending of each stage.
  void add(CheckedFile& file, Mending mending);
  std::vector<Mending> finish() && { return std::move(mendings_); }

  CheckRun& run;

 private:
  bool belongs_to_game(const std::string& path, bool is_archive);

  FolderCache folders_;
  std::map<std::string, bool> can_change_;
  std::set<std::string> removed_;
  std::set<std::pair<Stage, std::string>> changed_;
  std::unordered_set<std::string> taken_;
  std::vector<Mending> mendings_;
};

void mark_fixable(CheckedFile& file, Mend mend);

FileChange writing_txi(InputFile file, std::string relative_path, const Txi& txi, bool is_new);

/// In a nasher project, a TXI lies in another folder than its texture.
std::string relative_path_of(const InputFile& txi, const CheckedFile& texture);

/// Moves away those among the textures of one name that `--prefer` does not choose.
void plan_clashes(FixPlan& plan, const Files& namesakes);

/// Marks the fixable findings, puts the changes in words, and gives the work that mends them. It writes nothing. The
/// mendings point into `run`.
std::vector<Mending> plan_mendings(CheckRun& run, const Executor& executor);

}  // namespace retrotex
