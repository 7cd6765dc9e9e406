#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <string_view>

#include "core/byte_source.hpp"
#include "platform/folders.hpp"
#include "platform/os.hpp"

namespace retrotex {

/// Waiting for the disk costs more than converting a small file, so it is kept for files that take the place of
/// something that cannot be made again.
enum class Durability : std::uint8_t { cached, on_disk };

/// A file being written under a temporary name beside its final one. Unless it is published, it leaves nothing behind.
class PendingFile {
 public:
  /// Makes the folder if need be. Everything here throws Error.
  explicit PendingFile(std::string path, Durability durability = Durability::cached);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  const std::string& temporary_path() const { return temporary_path_; }

  void write(ByteSpan bytes) { file_.write(bytes); }
  void write(const ByteSource& source);

  /// Gives the file its name. False if that is taken.
  bool publish_if_new();
  /// Gives the file its name, which may be taken only if `replace` is true.
  void publish(bool replace);

 private:
  bool try_publish(bool replace);

  std::string path_;
  std::string temporary_path_;
  os::File file_;
  Durability durability_;
  bool published_ = false;
};

/// Waits until no other process is changing the file at `path`. Nothing once `cancel`, which may be null, is true.
std::optional<os::Lock> wait_for_lock(const std::string& path, const std::atomic<bool>* cancel);

/// Whether this is the name of a pending file or of a lock file.
bool is_working_name(std::string_view name);

/// Removes the pending files of processes that were killed.
void remove_abandoned_files(const std::string& path, const Folder& folder);

/// Throws Error if `to` is `from` itself, or a link to it, and so no place for a copy.
void require_other_file(const std::string& from, const std::string& to);

/// These give the new path: `to`, or a numbered name beside it where `to` holds other bytes. The file is safe there.
std::string copy_aside(const ByteSource& from, const std::string& to);
std::string move_aside(const std::string& from, const std::string& to);

}  // namespace retrotex
