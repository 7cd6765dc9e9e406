#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/buffer.hpp"
#include "retrotex/system.hpp"

// The calls that the library makes on files, implemented in os_posix.cpp and os_windows.cpp. The rules of
// retrotex/system.hpp apply.
namespace retrotex::os {

/// What may come just before the last part of a path.
inline constexpr std::string_view separators = is_windows ? "/\\:" : "/";

struct Status {
  FileType type = FileType::missing;
  std::uint64_t size_bytes = 0;
  std::int64_t modified_ns = 0;  ///< Since 1970.
  std::uint64_t serial = 0;      ///< Changes when another file takes the name.
  /// When anything about the file last changed. Unlike `modified_ns`, unzipping or copying cannot date it back.
  std::int64_t touched_ns = 0;
  bool is_read_only = false;

  /// Whether nothing shows that the bytes are others now.
  bool is_same_file(const Status& other) const {
    return type == other.type && size_bytes == other.size_bytes && modified_ns == other.modified_ns &&
           serial == other.serial;
  }
};

/// Follows links. One that leads nowhere, or in a circle, is `missing`.
Status status_of(const std::string& path);

/// The absolute path of something that exists, with no links in it.
std::string real_path(const std::string& path);

/// Its parent must exist. It is no failure if the folder does too.
void make_folder(const std::string& path);

/// These return once a file's bytes, or a folder's names, are safe on disk.
void sync_file(const std::string& path);
void sync_folder(const std::string& path);

enum class Renamed : std::uint8_t { done, name_taken, other_disk };

/// One atomic step, so without `replace` it cannot overwrite a file that has just appeared. With `replace`, the old
/// file may be read-only, or open for reading.
Renamed rename_file(const std::string& from, const std::string& to, bool replace);

void remove_file(const std::string& path);

/// For tidying up, where a failure would only hide the fault that matters.
void try_remove_file(const std::string& path) noexcept;

class File {
 public:
  /// Never waits, not even for a pipe. See status() for what was opened.
  static File open(const std::string& path);
  /// Nothing if the name is taken or the folder is missing. Failures speak of `shown_path`.
  static std::optional<File> create(const std::string& path, const std::string& shown_path);

  /// Makes the file if need be. Each write then goes to its end in one piece, whoever else is writing.
  static File append_to(const std::string& path);

  File(File&& other) noexcept : handle_(std::exchange(other.handle_, closed)), path_(std::move(other.path_)) {}
  File& operator=(File&&) = delete;
  ~File();

  Status status() const;
  /// Gives the count read, which falls short only at the end of the file. Several threads may read at once.
  std::size_t read_at(std::uint64_t offset, MutableByteSpan bytes) const;
  void write(ByteSpan bytes);
  /// Takes the permissions of the file at `path`, if there is one, and if the system keeps them on the file.
  void copy_permissions(const std::string& path);
  /// Returns once the bytes are safe on disk.
  void sync();
  /// Some file systems report a failed write only here.
  void close();

 private:
  friend class Lock;
  static constexpr std::intptr_t closed = -1;
  File(std::intptr_t handle, std::string path) : handle_(handle), path_(std::move(path)) {}

  std::intptr_t handle_;
  std::string path_;
};

/// A lock file that one holder at a time can have. A process that dies lets go of it.
class Lock {
 public:
  /// Nothing while another holds it. Failures speak of `shown_path`.
  static std::optional<Lock> try_take(const std::string& path, const std::string& shown_path);

  Lock(Lock&&) noexcept = default;
  /// Removes the file.
  ~Lock();

 private:
  explicit Lock(File file) : file_(std::move(file)) {}
  File file_;
};

std::uint32_t process_id();
bool process_exists(std::uint32_t id);

/// Gives the count read, which is 0 at the end.
std::size_t read_standard_input(MutableByteSpan bytes);

/// Where this user's programs keep what they can make again. Empty if there is no such place.
std::string cache_folder();

/// Empty if it is not set.
std::string environment_variable(const char* name);

}  // namespace retrotex::os
