#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batch/check_lookup.hpp"
#include "retrotex/inspect_inputs.hpp"

// One check of a set of inputs. Each check_*.cpp adds one sort of finding to it.

namespace retrotex {

/// What is kept of a texture once its file is closed.
struct TextureSummary {
  Kind kind;
  PixelFormat format;
  Size size;
  bool has_guessed_rows = false;
  Role role = Role::surface;
};

struct CheckedFile {
  const Input* input = nullptr;
  std::string name;  ///< Its lookup_name().
  CheckRecord record;
  /// False for a namesake that lies beside the inputs. It is neither read nor reported.
  bool is_selected = true;
  bool is_screenshot = false;
  std::optional<TextureSummary> texture;  ///< Nothing if it is none, or could not be read.
  std::optional<Txi> txi;
  const CheckedFile* rival = nullptr;     ///< The other file of its name clash.
  std::shared_ptr<const Input> adjusted;  ///< Where it has to be read otherwise than it was listed.

  const Input& readable() const { return adjusted ? *adjusted : *input; }
  void add(Finding finding) { record.findings.push_back(std::move(finding)); }
};

using Files = std::vector<CheckedFile*>;

struct CheckRun {
  /// Makes all the checks.
  CheckRun(std::span<const Input> inputs, const CheckOptions& given, const Executor& executor);

  /// The game that was named, or else the install's.
  std::optional<Game> game_of(const Input& input) const { return options.game ? options.game : input.install; }
  bool is_cancelled() const { return options.cancel != nullptr && *options.cancel; }
  std::vector<CheckRecord> take_records();

  const CheckOptions& options;
  NameLookup lookup;
  std::deque<Input> unlisted;  ///< Entries for files that the listing names only as hidden, or not at all.
  std::deque<CheckedFile> files;
  std::map<std::string, Files> namesakes;  ///< The textures of each name that several have.
};

/// Whether it lies in one of the game's own archives, which are taken on trust.
bool is_packed_in_install(const Input& input);

/// The same for every path that leads to one file or member.
std::string real_path_of(const InputFile& file);

/// Throws Error.
Txi read_txi_in_any_encoding(const InputFile& file);

/// Into the sets that the game sees side by side.
std::vector<Files> split_by_scope(const Files& files);

/// What names it.
std::span<const Mention> mentions_of(const CheckedFile& file);

/// These need every texture to have been read.
void check_pictures(CheckRun& run);
void check_references(CheckRun& run);
void check_roles(CheckRun& run);
void check_namesakes(CheckRun& run);

/// Whether NWN needs this file although another of its name wins.
bool is_needed_tga(const CheckedFile& file, const CheckedFile& winner, std::optional<Game> game);

}  // namespace retrotex
