#include "platform/pending_file.hpp"

#include <fmt/format.h>

#include <atomic>
#include <charconv>
#include <chrono>
#include <thread>

#include "core/findings/batch.hpp"
#include "platform/failures.hpp"
#include "platform/file_source.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

constexpr std::string_view working_prefix = ".retrotex-";
constexpr std::string_view pending_suffix = ".tmp";
constexpr std::string_view lock_suffix = ".lock";

os::File create_beside(const std::string& path, std::string& temporary_path) {
  static const std::uint32_t process = os::process_id();
  static std::atomic<std::uint64_t> count = 0;
  const std::string folder = folder_of(path);
  for (int attempt = 0; attempt < 100; ++attempt) {
    temporary_path = join(folder, fmt::format("{}{}-{}{}", working_prefix, process, count++, pending_suffix));
    if (std::optional<os::File> file = os::File::create(temporary_path, path)) return std::move(*file);
    make_folders(folder);
  }
  throw write_failure(path, "its folder takes no new file");
}

std::string numbered(const std::string& path, unsigned number) {
  const std::string_view start = without_extension(path);
  return number == 1 ? path : fmt::format("{}~{}{}", start, number, path.substr(start.size()));
}

}  // namespace

PendingFile::PendingFile(std::string path, Durability durability)
    : path_(std::move(path)), file_(create_beside(path_, temporary_path_)), durability_(durability) {}

PendingFile::~PendingFile() {
  if (!published_) os::try_remove_file(temporary_path_);
}

void PendingFile::write(const ByteSource& source) {
  read_in_pieces(source, [&](ByteSpan piece) { write(piece); });
}

bool PendingFile::try_publish(bool replace) {
  if (replace) file_.copy_permissions(path_);
  if (durability_ == Durability::on_disk) file_.sync();
  file_.close();
  published_ = os::rename_file(temporary_path_, path_, replace) == os::Renamed::done;
  if (published_ && durability_ == Durability::on_disk) os::sync_folder(folder_of(path_));
  return published_;
}

bool PendingFile::publish_if_new() {
  return try_publish(false);
}

void PendingFile::publish(bool replace) {
  if (!try_publish(replace)) throw exists_failure(path_);
}

std::optional<os::Lock> wait_for_lock(const std::string& path, const std::atomic<bool>* cancel) {
  const std::string lock_path =
      join(folder_of(path), fmt::format("{}{}{}", working_prefix, last_part(path), lock_suffix));
  while (cancel == nullptr || !*cancel) {
    if (std::optional<os::Lock> lock = os::Lock::try_take(lock_path, path)) return lock;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return {};
}

bool is_working_name(std::string_view name) {
  return name.starts_with(working_prefix) && (name.ends_with(pending_suffix) || name.ends_with(lock_suffix));
}

void remove_abandoned_files(const std::string& path, const Folder& folder) {
  for (const Folder::Entry& entry : folder.entries()) {
    const std::string& name = entry.name;
    if (!name.starts_with(working_prefix) || !name.ends_with(pending_suffix)) continue;
    std::uint32_t process = 0;
    std::from_chars(name.data() + working_prefix.size(), name.data() + name.size(), process);
    if (process != 0 && !os::process_exists(process)) os::try_remove_file(join(path, name));
  }
}

std::string copy_aside(const ByteSource& from, const std::string& to) {
  for (unsigned number = 1;; ++number) {
    std::string path = numbered(to, number);
    const os::FileType type = os::status_of(path).type;
    // A run that was interrupted may have put this very copy there.
    if (type == os::FileType::file && same_bytes(from, OpenFile(path))) return path;
    if (type != os::FileType::missing) continue;
    PendingFile copy(path, Durability::on_disk);
    copy.write(from);
    if (copy.publish_if_new()) return path;
  }
}

void require_other_file(const std::string& from, const std::string& to) {
  if (os::status_of(to).type != os::FileType::file || os::real_path(from) != os::real_path(to)) return;
  throw Error(batch_finding("cannot-move", fmt::format("{} would be moved onto itself", from)));
}

std::string move_aside(const std::string& from, const std::string& to) {
  make_folders(folder_of(to));
  require_other_file(from, to);
  // A relative link would lead nowhere from its new place.
  const bool is_link = !is_same_path(os::real_path(from), join(os::real_path(folder_of(from)), last_part(from)));
  if (!is_link && os::rename_file(from, to, false) == os::Renamed::done) return to;
  std::string path = copy_aside(OpenFile(from), to);
  os::remove_file(from);
  return path;
}

}  // namespace retrotex
