#pragma once

#include <cstdint>
#include <string>

namespace retrotex {

/// What the output path of a batch means.
struct Target {
  enum class Type : std::uint8_t { folder, archive, stream };

  Type type = Type::folder;
  std::string path;       ///< Of the folder or the archive.
  std::string file_name;  ///< Set where the path names one output in it.

  bool takes_one_texture() const { return type == Type::stream || !file_name.empty(); }
};

/// Throws UsageError.
Target target_of(const std::string& output);

}  // namespace retrotex
