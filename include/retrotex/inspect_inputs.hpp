#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "retrotex/inputs.hpp"
#include "retrotex/inspect.hpp"
#include "retrotex/mod.hpp"

// `check` and `compare`, over what list_inputs() gives. A file that cannot be read is recorded, and the rest go on.

namespace retrotex {

struct CheckOptions {
  std::optional<Game> game;
  /// Installs, folders and archives in which to look names up, beside those of ListOptions::against. Their textures are
  /// not checked.
  std::vector<std::string> against;
  /// Which of several textures of one name to keep. Without it, a clash is not fixable.
  std::vector<Preference> prefer;
  /// Once this is true, no more files are read or mended, and the records are incomplete. It may be null.
  const std::atomic<bool>* cancel = nullptr;
  /// Counts the files as they are read. It is called one at a time, from any thread, and may be empty.
  std::function<void(std::size_t done, std::size_t total)> on_progress;
};

struct CheckRecord {
  std::string path;
  InputType type = InputType::texture;
  std::optional<std::uint64_t> memory_bytes;  ///< Of a texture that could be read.
  Findings findings;
  /// For people: what mending the fixable findings does, or did. "rename a.txi.txt to a.txi".
  std::vector<std::string> changes;
  std::vector<std::string> moved;  ///< From fix_inputs(): where the originals now are.
};

/// A record for each texture and each TXI without one, in order, and for anything else that has findings. The inputs
/// may be any part of a listing: the rest of it still supplies names, and can win a clash.
RETROTEX_API std::vector<CheckRecord> check_inputs(std::span<const Input> inputs, const CheckOptions& options = {},
                                                   const Executor& executor = Executor::serial());

struct FixOptions {
  /// The folder that first gets every file and member that is changed or removed. It is never searched.
  std::string move_originals;
  /// Change nothing, and give what check_inputs() would. It needs no `move_originals`.
  bool dry_run = false;
};

/// `check --fix`: lists the paths, mends in place each fixable finding, and checks the result. The records are those of
/// that last check, together with the findings that were mended, which have `fixed`. A file that cannot be changed gets
/// an error, and the rest go on. Any earlier listing of the paths is out of date afterwards. Throws UsageError.
RETROTEX_API std::vector<CheckRecord> fix_inputs(std::span<const std::string> paths, const ListOptions& listing,
                                                 const CheckOptions& options, const FixOptions& fixing,
                                                 const Executor& executor = Executor::serial());

struct CompareOptions {
  /// Where to save difference_picture(): a PNG or TGA file for one pair, or else a folder for those that differ.
  std::string diff;
  bool replace = false;
};

struct CompareRecord {
  std::string first;  ///< A path. One of the two is empty where the other side has nothing of that name.
  std::string second;
  std::optional<Comparison> comparison;
  std::string diff;   ///< The picture that was saved, if any.
  Findings findings;  ///< Why a file could not be read or written. The message names it.
};

/// Compares textures of the same name, whatever their extensions, and reports in order, one at a time. Two single
/// files are compared whatever their names, and a single file only with its namesake. Throws UsageError.
RETROTEX_API void compare_inputs(const std::string& first, const std::string& second, const ListOptions& listing,
                                 const CompareOptions& options, const Executor& executor,
                                 const std::function<void(const CompareRecord&)>& report);

}  // namespace retrotex
