#pragma once

#include <list>
#include <mutex>

#include "inputs/listing.hpp"
#include "inputs/name_index.hpp"
#include "inputs/usage.hpp"
#include "retrotex/mod.hpp"

namespace retrotex {

/// What a Mod knows. Names are as lookup_name() gives them. Any thread may ask, and nothing here throws Error.
class ModData {
 public:
  /// `mod`, which may be null, is what the inputs point to. Without `looks_around`, only the paths themselves count.
  ModData(const Mod* mod, std::span<const std::string> paths, ListOptions options, bool looks_around = true);

  std::span<const std::string> paths() const { return paths_; }
  const ListOptions& options() const { return options_; }

  std::span<const Input> inputs() const { return listed_.files; }
  /// The other files of the paths and those beside them: companions, and what `match` left out.
  std::span<const Input> unselected() const { return listed_.neighbours; }
  std::span<const Input> excluded() const { return excluded_; }

  /// The inputs and unselected files of this name, of any type.
  std::vector<const Input*> files_named(std::string_view name) const;
  /// The first of those that passes the test, or null.
  const Input* find_named(std::string_view name, const FileTest& test) const { return index().find(name, test); }

  /// The same among the PLT files, about which every texture for NWN asks.
  const Input* find_plt_named(std::string_view name, const FileTest& test) const;

  /// Those that the game would find apart from these: in the rest of a nasher project, under `against`, and in the
  /// install whose Override holds the inputs or is to get them.
  std::vector<const Input*> files_around_named(std::string_view name) const;

  /// Whether those include a whole install, so that a name which nothing has is missing in the game.
  bool has_whole_install() const;

  /// Of all the listed files, the rest of their project, and what is under `against`.
  const Usage& usage(const Executor& executor = Executor::serial()) const;

 private:
  void name_and_orient(Inputs& files, const Mod* mod) const;
  void list_surroundings();
  void inherit_txis();
  const NameIndex& index() const;
  const std::list<ModData>& installs() const;

  std::vector<std::string> paths_;
  ListOptions options_;
  Listed listed_;
  Inputs excluded_;
  std::list<ModData> surroundings_;

  mutable std::once_flag index_once_, plts_once_, usage_once_, installs_once_;
  mutable std::optional<NameIndex> index_, plts_;
  mutable std::optional<Usage> usage_;
  mutable std::list<ModData> installs_;
};

}  // namespace retrotex
