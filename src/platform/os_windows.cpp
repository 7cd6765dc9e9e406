#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <memory>

#include "platform/failures.hpp"
#include "platform/os.hpp"

namespace retrotex::os {
namespace {

constexpr DWORD share_everything = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr std::size_t largest_transfer_bytes = 16 << 20;

std::atomic<bool> interrupted = false;

HANDLE native(std::intptr_t handle) {
  return std::bit_cast<HANDLE>(handle);
}

DWORD transfer_bytes(std::size_t wanted_bytes) {
  return static_cast<DWORD>(std::min(wanted_bytes, largest_transfer_bytes));
}

std::wstring utf16_of(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide.data(),
                                  static_cast<int>(wide.size())));
  return wide;
}

std::wstring full_path(const std::string& path) {
  const std::wstring wide = utf16_of(path.empty() ? "." : path);
  std::wstring full(GetFullPathNameW(wide.c_str(), 0, nullptr, nullptr), L'\0');
  full.resize(GetFullPathNameW(wide.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
  return full;
}

// The prefix lifts the limit of 260 characters.
std::wstring native(const std::string& path) {
  std::wstring full = full_path(path);
  if (full.size() < MAX_PATH - 20 || full.starts_with(LR"(\\?\)")) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::string reason_for(DWORD code) {
  std::array<wchar_t, 512> text{};
  const DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, code, 0,
                                      text.data(), static_cast<DWORD>(text.size()), nullptr);
  const std::string reason = utf8_of({text.data(), length});
  return length == 0 ? "error " + std::to_string(code) : reason.substr(0, reason.find_last_not_of(". \r\n") + 1);
}

[[noreturn]] void fail_to_read(std::string_view path, DWORD code = GetLastError()) {
  throw read_failure(path, reason_for(code));
}

[[noreturn]] void fail_to_write(std::string_view path, DWORD code = GetLastError()) {
  throw write_failure(path, reason_for(code),
                      code == ERROR_DISK_FULL || code == ERROR_HANDLE_DISK_FULL || code == ERROR_FILE_TOO_LARGE);
}

bool means_missing(DWORD code) {
  return code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND || code == ERROR_INVALID_NAME ||
         code == ERROR_DIRECTORY || code == ERROR_CANT_RESOLVE_FILENAME;
}

bool means_taken(DWORD code) {
  return code == ERROR_FILE_EXISTS || code == ERROR_ALREADY_EXISTS;
}

// The error is taken at once, since freeing the path's memory may change it.
struct Opened {
  std::unique_ptr<void, decltype(&CloseHandle)> handle;
  DWORD error;

  std::intptr_t release() { return reinterpret_cast<std::intptr_t>(handle.release()); }
};

Opened open_handle(const std::string& path, DWORD access, DWORD sharing, DWORD creation, DWORD flags) {
  const std::wstring wide = native(path);
  const HANDLE handle = CreateFileW(wide.c_str(), access, sharing, nullptr, creation, flags, nullptr);
  return {{handle == INVALID_HANDLE_VALUE ? nullptr : handle, &CloseHandle}, GetLastError()};
}

// Backup semantics let it open folders too.
Opened open_existing(const std::string& path, DWORD access) {
  return open_handle(path, access, share_everything, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

std::uint64_t joined(DWORD high, DWORD low) {
  return std::uint64_t{high} << 32 | low;
}

// Windows counts tenths of a microsecond since 1601.
std::int64_t nanoseconds_of(LARGE_INTEGER time) {
  constexpr std::int64_t ticks_before_1970 = 116'444'736'000'000'000;
  constexpr std::int64_t most_ticks = 90'000'000'000'000'000;
  return std::clamp<std::int64_t>(time.QuadPart - ticks_before_1970, -most_ticks, most_ticks) * 100;
}

Status status_from(HANDLE handle, std::string_view path) {
  if (GetFileType(handle) != FILE_TYPE_DISK) return {FileType::special};
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!GetFileInformationByHandle(handle, &facts)) fail_to_read(path);
  FILE_BASIC_INFO times{};
  if (!GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof(times))) fail_to_read(path);
  // Some network drives give a new file index at each opening, so the time of creation stands in for it.
  return {(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileType::folder : FileType::file,
          joined(facts.nFileSizeHigh, facts.nFileSizeLow), nanoseconds_of(times.LastWriteTime),
          static_cast<std::uint64_t>(times.CreationTime.QuadPart),
          // FAT keeps no time of change, and gives 0.
          nanoseconds_of(times.ChangeTime.QuadPart != 0 ? times.ChangeTime : times.LastWriteTime),
          (facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0};
}

FileType type_from(const WIN32_FIND_DATAW& entry) {
  if ((entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) return FileType::link;
  return (entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileType::folder : FileType::file;
}

void write_all(HANDLE handle, ByteSpan bytes, std::string_view path) {
  while (!bytes.empty()) {
    DWORD count = 0;
    if (!WriteFile(handle, bytes.data(), transfer_bytes(bytes.size()), &count, nullptr)) fail_to_write(path);
    bytes = bytes.subspan(count);
  }
}

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

BOOL WINAPI on_console_event(DWORD event) {
  const bool is_second = interrupted.exchange(true);
  // When its window closes, the process ends as soon as this returns. Returning from main() ends the wait.
  if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
  return is_second ? FALSE : TRUE;
}

// These give ERROR_SUCCESS or the reason.
DWORD move_file(const std::string& from, const std::string& to, DWORD flags) {
  const std::wstring wide_from = native(from);
  const std::wstring wide_to = native(to);
  return MoveFileExW(wide_from.c_str(), wide_to.c_str(), flags) ? ERROR_SUCCESS : GetLastError();
}

// FileRenameInfoEx, since Windows 10, is the one call that replaces an open or read-only file in one step. MinGW's
// headers lack its flags: replace if it exists, POSIX semantics, and ignore the read-only attribute.
DWORD rename_over(const std::string& from, const std::string& to) {
  constexpr auto rename_info_ex = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  constexpr DWORD flags = 0x1 | 0x2 | 0x40;
  const Opened opened = open_existing(from, DELETE);
  if (!opened.handle) return opened.error;
  const std::wstring target = native(to);
  std::vector<FILE_RENAME_INFO> request(2 + target.size() * sizeof(wchar_t) / sizeof(FILE_RENAME_INFO));
  request[0].FileNameLength = static_cast<DWORD>(target.size() * sizeof(wchar_t));
  auto* const bytes = reinterpret_cast<char*>(request.data());
  std::memcpy(bytes, &flags, sizeof(flags));
  std::memcpy(bytes + offsetof(FILE_RENAME_INFO, FileName), target.data(), request[0].FileNameLength);
  const auto size_bytes = static_cast<DWORD>(request.size() * sizeof(FILE_RENAME_INFO));
  return SetFileInformationByHandle(opened.handle.get(), rename_info_ex, bytes, size_bytes) ? ERROR_SUCCESS
                                                                                            : GetLastError();
}

DWORD replace_file(const std::string& from, const std::string& to) {
  if (rename_over(from, to) == ERROR_SUCCESS) return ERROR_SUCCESS;
  // FAT, many network drives and older systems have only the older call.
  const std::wstring target = native(to);
  const DWORD attributes = GetFileAttributesW(target.c_str());
  const bool is_read_only = attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0;
  if (is_read_only) SetFileAttributesW(target.c_str(), attributes & ~FILE_ATTRIBUTE_READONLY);
  const DWORD code = move_file(from, to, MOVEFILE_REPLACE_EXISTING);
  if (is_read_only && code != ERROR_SUCCESS) SetFileAttributesW(target.c_str(), attributes);
  return code;
}

// Windows says "access is denied" for a file that is merely open.
[[noreturn]] void fail_to_rename(const std::string& from, const std::string& to, DWORD code) {
  for (const std::string* path : {&to, &from}) {
    const Opened alone = open_handle(*path, DELETE, 0, OPEN_EXISTING, 0);
    if (!alone.handle && alone.error == ERROR_SHARING_VIOLATION) throw in_use_failure(*path);
  }
  fail_to_write(to, code);
}

}  // namespace

std::string utf8_of(std::wstring_view text) {
  std::string bytes(text.size() * 3, '\0');
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                                   static_cast<int>(bytes.size()), nullptr, nullptr));
  return bytes;
}

Status status_of(const std::string& path) {
  const Opened opened = open_existing(path, FILE_READ_ATTRIBUTES);
  if (opened.handle) return status_from(opened.handle.get(), path);
  if (!means_missing(opened.error)) fail_to_read(path, opened.error);
  return {};
}

std::string real_path(const std::string& path) {
  const Opened opened = open_existing(path, FILE_READ_ATTRIBUTES);
  if (!opened.handle) fail_to_read(path, opened.error);
  std::wstring real(GetFinalPathNameByHandleW(opened.handle.get(), nullptr, 0, 0), L'\0');
  // RAM disks and some shared folders cannot answer, and have no links either.
  if (real.empty()) return utf8_of(full_path(path));
  real.resize(GetFinalPathNameByHandleW(opened.handle.get(), real.data(), static_cast<DWORD>(real.size()), 0));
  if (real.starts_with(LR"(\\?\UNC\)")) return "\\" + utf8_of(real.substr(7));
  return utf8_of(real.starts_with(LR"(\\?\)") ? real.substr(4) : real);
}

std::vector<Entry> list_folder(const std::string& path) {
  std::wstring pattern = native(path);
  pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
  WIN32_FIND_DATAW entry{};
  const HANDLE first = FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &entry, FindExSearchNameMatch, nullptr, 0);
  // Only the root of an empty drive has no entry at all.
  if (first == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_NOT_FOUND) return {};
  if (first == INVALID_HANDLE_VALUE) fail_to_read(path);
  const std::unique_ptr<void, decltype(&FindClose)> search(first, &FindClose);
  std::vector<Entry> entries;
  do {
    std::string name = utf8_of(entry.cFileName);
    if (name != "." && name != "..") entries.push_back({std::move(name), type_from(entry)});
  } while (FindNextFileW(search.get(), &entry));
  if (GetLastError() != ERROR_NO_MORE_FILES) fail_to_read(path);
  return entries;
}

void make_folder(const std::string& path) {
  const std::wstring wide = native(path);
  if (!CreateDirectoryW(wide.c_str(), nullptr) && !means_taken(GetLastError())) fail_to_write(path);
}

void sync_file(const std::string& path) {
  const Opened opened = open_existing(path, GENERIC_WRITE);
  if (!opened.handle) fail_to_write(path, opened.error);
  if (!FlushFileBuffers(opened.handle.get())) fail_to_write(path);
}

void sync_folder(const std::string& path) {
  // Network drives refuse, and leave this to their server.
  const Opened opened = open_existing(path, GENERIC_WRITE);
  if (opened.handle) FlushFileBuffers(opened.handle.get());
}

Renamed rename_file(const std::string& from, const std::string& to, bool replace) {
  // MoveFileEx would report success for a file moved onto itself.
  if (!replace && GetFileAttributesW(native(to).c_str()) != INVALID_FILE_ATTRIBUTES) return Renamed::name_taken;
  // Virus scanners and indexers hold a file for a moment after it is written.
  for (DWORD pause_ms = 1;; pause_ms *= 2) {
    const DWORD code = replace ? replace_file(from, to) : move_file(from, to, 0);
    if (code == ERROR_SUCCESS) return Renamed::done;
    if (means_taken(code)) return Renamed::name_taken;
    if (code == ERROR_NOT_SAME_DEVICE) return Renamed::other_disk;
    if ((code != ERROR_SHARING_VIOLATION && code != ERROR_ACCESS_DENIED) || pause_ms > 512)
      fail_to_rename(from, to, code);
    Sleep(pause_ms);
  }
}

void remove_file(const std::string& path) {
  const std::wstring wide = native(path);
  // Files copied from a game's disc are read-only, and such a file cannot be deleted.
  SetFileAttributesW(wide.c_str(), FILE_ATTRIBUTE_NORMAL);
  if (!DeleteFileW(wide.c_str())) fail_to_write(path);
}

void try_remove_file(const std::string& path) noexcept {
  DeleteFileW(native(path).c_str());
}

File File::open(const std::string& path) {
  Opened opened = open_existing(path, GENERIC_READ);
  if (!opened.handle) fail_to_read(path, opened.error);
  return {opened.release(), path};
}

std::optional<File> File::create(const std::string& path, const std::string& shown_path) {
  Opened opened = open_handle(path, GENERIC_WRITE, share_everything, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
  if (opened.handle) return File(opened.release(), shown_path);
  if (!means_taken(opened.error) && opened.error != ERROR_PATH_NOT_FOUND) fail_to_write(shown_path, opened.error);
  return {};
}

File File::append_to(const std::string& path) {
  Opened opened = open_handle(path, FILE_APPEND_DATA, share_everything, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL);
  if (!opened.handle) fail_to_write(path, opened.error);
  return {opened.release(), path};
}

File::~File() {
  if (handle_ != closed) CloseHandle(native(handle_));
}

Status File::status() const {
  return status_from(native(handle_), path_);
}

std::size_t File::read_at(std::uint64_t offset, MutableByteSpan bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    OVERLAPPED position{};
    position.Offset = static_cast<DWORD>(offset + done);
    position.OffsetHigh = static_cast<DWORD>((offset + done) >> 32);
    DWORD count = 0;
    if (!ReadFile(native(handle_), bytes.data() + done, transfer_bytes(bytes.size() - done), &count, &position) &&
        GetLastError() != ERROR_HANDLE_EOF) {
      fail_to_read(path_);
    }
    if (count == 0) break;
    done += count;
  }
  return done;
}

void File::write(ByteSpan bytes) {
  write_all(native(handle_), bytes, path_);
}

// A new file inherits its folder's permissions, as the old one did.
void File::copy_permissions(const std::string&) {}

void File::sync() {
  if (!FlushFileBuffers(native(handle_))) fail_to_write(path_);
}

void File::close() {
  if (!CloseHandle(native(std::exchange(handle_, closed)))) fail_to_write(path_);
}

std::optional<Lock> Lock::try_take(const std::string& path, const std::string& shown_path) {
  // A file that is on its way to deletion denies access for a moment; a folder that we may not write always does.
  for (int attempt = 0;; ++attempt) {
    Opened opened = open_handle(path, GENERIC_WRITE, 0, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE);
    if (opened.handle) return Lock(File(opened.release(), path));
    if (opened.error == ERROR_SHARING_VIOLATION) return {};
    if (opened.error != ERROR_ACCESS_DENIED || attempt == 10) fail_to_write(shown_path, opened.error);
    Sleep(20);
  }
}

// Closing the file deletes it.
Lock::~Lock() = default;

std::uint32_t process_id() {
  return GetCurrentProcessId();
}

bool process_exists(std::uint32_t id) {
  const HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, id);
  if (process == nullptr) return GetLastError() != ERROR_INVALID_PARAMETER;
  const bool running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
  CloseHandle(process);
  return running;
}

std::size_t read_standard_input(MutableByteSpan bytes) {
  DWORD count = 0;
  if (!ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes.data(), transfer_bytes(bytes.size()), &count, nullptr) &&
      GetLastError() != ERROR_BROKEN_PIPE) {
    fail_to_read("standard input");
  }
  return count;
}

void write_stream(Stream stream, std::string_view bytes) {
  const std::string_view name = stream == Stream::output ? "standard output" : "standard error";
  if (!is_terminal(stream)) {
    write_all(handle_of(stream), {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}, name);
    return;
  }
  const std::wstring wide = utf16_of(bytes);
  for (std::wstring_view rest = wide; !rest.empty();) {
    DWORD count = 0;
    if (!WriteConsoleW(handle_of(stream), rest.data(), transfer_bytes(rest.size()), &count, nullptr)) {
      fail_to_write(name);
    }
    rest.remove_prefix(count);
  }
}

bool is_terminal(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

bool has_own_console() {
  std::array<DWORD, 2> processes{};
  return GetConsoleProcessList(processes.data(), processes.size()) == 1;
}

std::string environment_variable(const char* name) {
  const wchar_t* value = _wgetenv(utf16_of(name).c_str());
  return value != nullptr ? utf8_of(value) : "";
}

std::string cache_folder() {
  return environment_variable("LOCALAPPDATA");
}

// Windows gives large pages only to a process with a special privilege.
void use_huge_pages() {}

void prepare_process() {
  // An empty drive then gives an error, not a dialogue box.
  SetErrorMode(SEM_FAILCRITICALERRORS);
}

std::atomic<bool>& catch_interrupt() {
  SetConsoleCtrlHandler(on_console_event, TRUE);
  return interrupted;
}

}  // namespace retrotex::os

#endif
