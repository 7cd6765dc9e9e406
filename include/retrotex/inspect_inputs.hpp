#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "retrotex/inputs.hpp"
#include "retrotex/inspect.hpp"

// `check` and `compare`, over what list_inputs() gives. A file that cannot be read is recorded, and the rest go on.

namespace retrotex {

struct CheckOptions {
  std::optional<Game> game;
  /// Installs, folders and archives in which to look up the names that TXIs use. Their textures are not checked.
  std::vector<std::string> against;
};

struct CheckRecord {
  std::string path;
  InputType type = InputType::texture;
  std::optional<std::uint64_t> memory_bytes;  ///< Of a texture that could be read.
  Findings findings;
};

/// A record for each texture and each TXI without one, in order, and for anything else that has findings.
RETROTEX_API std::vector<CheckRecord> check_inputs(std::span<const Input> inputs, const CheckOptions& options = {},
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
