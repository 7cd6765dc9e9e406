#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "outputs/record.hpp"
#include "platform/folders.hpp"
#include "retrotex/batch.hpp"

namespace retrotex {

/// The folder of `--move-originals`. It mirrors the inputs' tree, and nothing in it is ever replaced. `neighbour` is
/// the relative path of an input or an output that the file lies beside. Any thread may use it, and it throws Error.
class OriginalsFolder {
 public:
  explicit OriginalsFolder(std::string path) : path_(std::move(path)) {}

  bool is_in_use() const { return !path_.empty(); }

  /// A member goes into a folder that is named after its archive.
  void keep_copy(const InputFile& file, const std::string& neighbour, ConversionRecord& record) const;
  void move(const std::string& file, const std::string& neighbour, ConversionRecord& record) const;

 private:
  std::string place_for(const std::string& relative_path) const;

  std::string path_;
  mutable std::mutex mutex_;
  mutable std::set<std::string> tidied_;
};

/// Which files an OriginalsFolder has taken, in any run.
class MovedFiles {
 public:
  bool was_moved_since(const std::string& path, std::int64_t time_ns);

 private:
  std::map<std::string, Record> by_folder_;
};

}  // namespace retrotex
