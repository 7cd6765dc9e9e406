#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <unordered_map>

#include "outputs/digest.hpp"

namespace retrotex {

/// What made an output.
struct Recipe {
  Digest settings = unknown_digest;  ///< The version, the options and the role.
  Digest stamps = unknown_digest;    ///< Those, and the stamps of the files that were read.
  Digest contents = unknown_digest;  ///< Those, and the bytes of these files.
};

/// What retrotex did to one file.
struct RecordEntry {
  struct Facts {
    Digest stamp = unknown_digest;
    Digest digest = unknown_digest;
    Recipe recipe;
    std::int64_t time_ns = 0;
    bool is_forced = false;  ///< `--force` was about to replace the file with this stamp.
    bool is_in_place = false;
    bool has_only_copy_of_txi = false;  ///< Its settings came from a file that it replaced, or that was moved away.
    bool has_txi_beside = false;
    bool has_layers_beside = false;
    bool is_gone = false;
  };

  Facts facts;
  std::string input;  ///< An absolute path.
  std::string name;   ///< As it was spelt. The record fills this in.
};

/// A log in the user's cache folder, about the files of one folder or archive. It is only a cache: what cannot be read
/// is ignored, and so is a failure to write. Names match in any letter case, and any thread may use it.
class Record {
 public:
  enum class Access : std::uint8_t { none, read, write };
  using Entries = std::unordered_map<std::string, RecordEntry>;

  /// `topic` tells apart several records of one place.
  Record(std::string_view topic, const std::string& place, Access access);
  Record(const Record&) = delete;
  Record& operator=(const Record&) = delete;
  ~Record() { flush(); }

  /// These tell of earlier runs only. The log is read when it is first needed.
  const Entries& entries() const;
  const RecordEntry* find(const std::string& name) const;

  /// Sets the entry's time. It is saved by the next flush() at the latest.
  void put(const std::string& name, RecordEntry entry);
  void flush() noexcept;

 private:
  void save_waiting();

  std::string path_;
  Access access_;
  mutable std::once_flag read_once_;
  mutable Entries entries_;
  mutable std::atomic<bool> is_damaged_ = false;
  std::mutex mutex_;
  std::string waiting_;
  std::uint64_t saved_bytes_ = 0;
};

}  // namespace retrotex
