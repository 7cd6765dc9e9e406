#ifndef _WIN32

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#ifdef __GLIBC__
#include <malloc.h>
#include <pthread.h>
#endif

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

Status status_from(const struct stat& facts) {
  const FileType type = S_ISREG(facts.st_mode)   ? FileType::file
                        : S_ISDIR(facts.st_mode) ? FileType::folder
                                                 : FileType::special;
  // Seconds are held to the range in which nanoseconds fit 64 bits.
  const std::int64_t seconds = std::clamp<std::int64_t>(facts.st_mtim.tv_sec, -9'000'000'000, 9'000'000'000);
  return {type, static_cast<std::uint64_t>(facts.st_size), seconds * 1'000'000'000 + facts.st_mtim.tv_nsec,
          facts.st_ino};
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

// NFS and many FUSE file systems lack RENAME_NOREPLACE. A new link cannot replace a file either; and where there are no
// links, as on exFAT, looking first is the best that can be done.
int rename_without_replacing(const char* from, const char* to) {
  if (::renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return 0;
  if (errno != EINVAL && errno != ENOSYS) return -1;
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
  if (file.status() != status_of(path)) return {};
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

void prepare_process() {
  // A limit on file size then fails one write, rather than killing the process.
  std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
  // By default the buffers of each file go back to the system, and the next file faults every page in again.
  ::mallopt(M_MMAP_THRESHOLD, 8 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 16 << 20);
  // Each further arena reserves 64 MiB of addresses for good, which under `ulimit -v` leaves none for pictures.
  if (rlimit cap{}; ::getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY) ::mallopt(M_ARENA_MAX, 1);
  // A thread needs little stack. At the usual 8 MiB, 32 threads fill an address space of 256 MiB.
  pthread_attr_t threads;
  ::pthread_attr_init(&threads);
  ::pthread_attr_setstacksize(&threads, 512 << 10);
  ::pthread_setattr_default_np(&threads);
#endif
}

const std::atomic<bool>& catch_interrupt() {
  struct sigaction action {};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  ::sigaction(SIGINT, &action, nullptr);
  ::sigaction(SIGTERM, &action, nullptr);
  return interrupted;
}

}  // namespace retrotex::os

#endif
