#pragma once

#include <string>

#include "platform/folders.hpp"
#include "retrotex/batch.hpp"

namespace retrotex {

/// The folder of `--move-originals`. It mirrors the inputs' tree, and nothing in it is ever replaced.
class OriginalsFolder {
 public:
  explicit OriginalsFolder(std::string path) : path_(std::move(path)) {}

  bool is_in_use() const { return !path_.empty(); }

  /// Where a file goes that lies beside the input or output with the relative path `neighbour`.
  std::string path_for(const std::string& file, const std::string& neighbour) const;

  /// These throw Error.
  void keep_copy(const std::string& file, const std::string& neighbour, ConversionRecord& record) const;
  void move(const std::string& file, const std::string& neighbour, ConversionRecord& record) const;
  /// Moves an input and its TXI, but only copies a TXI that another texture in its folder uses. `folders` must have
  /// read that folder before anything was moved.
  void move_input(const Input& input, FolderCache& folders, ConversionRecord& record) const;

 private:
  std::string path_;
};

}  // namespace retrotex
