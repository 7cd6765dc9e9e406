#ifndef _WIN32

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "platform/failures.hpp"
#include "platform/os.hpp"

namespace retrotex::os {
namespace {

std::atomic<bool> interrupted = false;

const char* native(const std::string& path) {
  return path.empty() ? "." : path.c_str();
}

[[noreturn]] void fail_to_read(std::string_view path) {
  throw read_failure(path, std::generic_category().message(errno));
}

[[noreturn]] void fail_to_write(std::string_view path) {
  const int code = errno;
  throw write_failure(path, std::generic_category().message(code), code == ENOSPC || code == EDQUOT || code == EFBIG);
}

std::int64_t nanoseconds_of(const timespec& time) {
  // Seconds are held to the range in which nanoseconds fit 64 bits.
  return std::clamp<std::int64_t>(time.tv_sec, -9'000'000'000, 9'000'000'000) * 1'000'000'000 + time.tv_nsec;
}

Status status_from(const struct stat& facts) {
  const FileType type = S_ISREG(facts.st_mode)   ? FileType::file
                        : S_ISDIR(facts.st_mode) ? FileType::folder
                                                 : FileType::special;
#ifdef __APPLE__
  const std::array times{facts.st_mtimespec, facts.st_ctimespec};
#else
  const std::array times{facts.st_mtim, facts.st_ctim};
#endif
  return {type,
          static_cast<std::uint64_t>(facts.st_size),
          nanoseconds_of(times[0]),
          facts.st_ino,
          nanoseconds_of(times[1]),
          (facts.st_mode & S_IWUSR) == 0};
}

FileType type_from(const dirent& entry) {
  switch (entry.d_type) {
    case DT_REG:
      return FileType::file;
    case DT_DIR:
      return FileType::folder;
    case DT_LNK:
    case DT_UNKNOWN:
      return FileType::link;
    default:
      return FileType::special;
  }
}

void write_all(int descriptor, ByteSpan bytes, std::string_view path) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0) fail_to_write(path);
    bytes = bytes.subspan(count);
  }
}

// macOS, NFS and many FUSE file systems lack RENAME_NOREPLACE. A new link cannot replace a file either; and where there
// are no links, as on exFAT, looking first is the best that can be done.
int rename_without_replacing(const char* from, const char* to) {
#ifdef RENAME_NOREPLACE
  if (::renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return 0;
  if (errno != EINVAL && errno != ENOSYS) return -1;
#endif
  if (::link(from, to) == 0) return ::unlink(from);
  if (::access(to, F_OK) != 0) return ::rename(from, to);
  errno = EEXIST;
  return -1;
}

int descriptor_of(Stream stream) {
  return stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO;
}

}  // namespace

Status status_of(const std::string& path) {
  struct stat facts {};
  if (::stat(native(path), &facts) == 0) return status_from(facts);
  if (errno != ENOENT && errno != ENOTDIR && errno != ELOOP) fail_to_read(path);
  return {};
}

std::string real_path(const std::string& path) {
  const std::unique_ptr<char, decltype(&std::free)> real(::realpath(native(path), nullptr), &std::free);
  if (!real) fail_to_read(path);
  return real.get();
}

std::vector<Entry> list_folder(const std::string& path) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(::opendir(native(path)), &::closedir);
  if (!folder) fail_to_read(path);
  std::vector<Entry> entries;
  while (true) {
    errno = 0;
    const dirent* entry = ::readdir(folder.get());
    if (entry == nullptr) break;
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") entries.push_back({std::string(name), type_from(*entry)});
  }
  if (errno != 0) fail_to_read(path);
  return entries;
}

void make_folder(const std::string& path) {
  if (::mkdir(native(path), 0777) != 0 && errno != EEXIST) fail_to_write(path);
}

void sync_file(const std::string& path) {
  File::open(path).sync();
}

void sync_folder(const std::string& path) {
  sync_file(path);
}

Renamed rename_file(const std::string& from, const std::string& to, bool replace) {
  if ((replace ? ::rename(from.c_str(), to.c_str()) : rename_without_replacing(from.c_str(), to.c_str())) == 0) {
    return Renamed::done;
  }
  if (errno == EXDEV) return Renamed::other_disk;
  if (errno != EEXIST) fail_to_write(to);
  return Renamed::name_taken;
}

void remove_file(const std::string& path) {
  if (::unlink(path.c_str()) != 0) fail_to_write(path);
}

void try_remove_file(const std::string& path) noexcept {
  ::unlink(path.c_str());
}

File File::open(const std::string& path) {
  const int descriptor = ::open(native(path), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (descriptor < 0) fail_to_read(path);
  return {descriptor, path};
}

std::optional<File> File::create(const std::string& path, const std::string& shown_path) {
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor >= 0) return File(descriptor, shown_path);
  if (errno != EEXIST && errno != ENOENT) fail_to_write(shown_path);
  return {};
}

File File::append_to(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK | O_CLOEXEC, 0600);
  if (descriptor < 0) fail_to_write(path);
  return {descriptor, path};
}

File::~File() {
  if (handle_ != closed) ::close(handle_);
}

Status File::status() const {
  struct stat facts {};
  if (::fstat(handle_, &facts) != 0) fail_to_read(path_);
  return status_from(facts);
}

std::size_t File::read_at(std::uint64_t offset, MutableByteSpan bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count = ::pread(handle_, bytes.data() + done, bytes.size() - done, offset + done);
    if (count < 0) fail_to_read(path_);
    if (count == 0) break;
    done += count;
  }
  return done;
}

void File::write(ByteSpan bytes) {
  write_all(handle_, bytes, path_);
}

void File::copy_permissions(const std::string& path) {
  struct stat facts {};
  // FAT and its kin refuse, and have no permissions to lose.
  if (::stat(path.c_str(), &facts) == 0) ::fchmod(handle_, facts.st_mode & 0777);
}

void File::sync() {
  // EINVAL means that this file system has nothing to flush.
  if (::fsync(handle_) != 0 && errno != EINVAL) fail_to_write(path_);
}

void File::close() {
  if (::close(std::exchange(handle_, closed)) != 0) fail_to_write(path_);
}

std::optional<Lock> Lock::try_take(const std::string& path, const std::string& shown_path) {
  const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (descriptor < 0) fail_to_write(shown_path);
  File file(descriptor, path);
  if (::flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) fail_to_write(shown_path);
    return {};
  }
  // The last holder may have removed this file since we opened it, and a lock on that would exclude nobody.
  if (!file.status().is_same_file(status_of(path))) return {};
  return Lock(std::move(file));
}

Lock::~Lock() {
  if (file_.handle_ != File::closed) try_remove_file(file_.path_);
}

std::uint32_t process_id() {
  return ::getpid();
}

bool process_exists(std::uint32_t id) {
  return ::getpgid(static_cast<pid_t>(id)) >= 0 || errno != ESRCH;
}

std::size_t read_standard_input(MutableByteSpan bytes) {
  const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count < 0) fail_to_read("standard input");
  return count;
}

void write_stream(Stream stream, std::string_view bytes) {
  write_all(descriptor_of(stream), {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()},
            stream == Stream::output ? "standard output" : "standard error");
}

bool is_terminal(Stream stream) {
  return ::isatty(descriptor_of(stream)) != 0;
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string cache_folder() {
  if (std::string named = environment_variable("XDG_CACHE_HOME"); !named.empty()) return named;
  return home_folder().empty() ? "" : home_folder() + "/.cache";
}

void prepare_process() {
  std::signal(SIGXFSZ, SIG_IGN);
}

void use_huge_pages() {
#ifdef MADV_HUGEPAGE
  on_huge_buffer = [](MutableByteSpan bytes) { ::madvise(bytes.data(), bytes.size(), MADV_HUGEPAGE); };
#endif
}

std::atomic<bool>& catch_interrupt() {
  struct sigaction action {};
  ::sigaction(SIGHUP, nullptr, &action);
  const bool outlives_terminal = action.sa_handler == SIG_IGN;  // As under nohup.
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESTART;
  if (!outlives_terminal) ::sigaction(SIGHUP, &action, nullptr);
  action.sa_flags |= SA_RESETHAND;
  ::sigaction(SIGINT, &action, nullptr);
  ::sigaction(SIGTERM, &action, nullptr);
  return interrupted;
}

}  // namespace retrotex::os

#endif
