// The user's folders, browser and file manager.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <random>
#include <thread>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
// These need windows.h first.
#include <shellapi.h>
#include <shlobj.h>
#else
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;
#endif

#include "platform/failures.hpp"
#include "platform/file_source.hpp"
#include "platform/folders.hpp"
#include "platform/paths.hpp"
#include "retrotex/system.hpp"

namespace retrotex::os {
namespace {

namespace fs = std::filesystem;

fs::path standard_path(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

std::string path_text(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::string folder_in_variable(const char* name) {
  const std::string folder = environment_variable(name);
  return folder.empty() ? "" : absolute_path(folder);
}

}  // namespace

#ifdef _WIN32

std::string home_folder() {
  return folder_in_variable("USERPROFILE");
}

// OneDrive moves this folder out of the home folder.
std::string documents_folder() {
  std::array<wchar_t, MAX_PATH> folder{};
  const bool found = SHGetFolderPathW(nullptr, CSIDL_PERSONAL, nullptr, SHGFP_TYPE_CURRENT, folder.data()) == S_OK;
  return found ? path_text(folder.data()) : home_folder();
}

std::string settings_folder() {
  return folder_in_variable("APPDATA");
}

std::vector<std::string> root_folders() {
  std::vector<std::string> roots;
  const DWORD drives = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if ((drives >> (letter - 'A') & 1) != 0) roots.push_back(fmt::format("{}:/", letter));
  }
  return roots;
}

bool may_write(const std::string& path) {
  const Status status = status_of(path);
  return status.type == FileType::folder || !status.is_read_only;
}

bool open_on_desktop(const std::string& url_or_folder) {
  constexpr INT_PTR last_error_code = 32;
  const bool is_url = url_or_folder.starts_with("http://");
  fs::path wide = standard_path(url_or_folder);
  if (!is_url) wide.make_preferred();
  // "open" would start a program whose name is the folder's with .exe added.
  return reinterpret_cast<INT_PTR>(ShellExecuteW(nullptr, is_url ? L"open" : L"explore", wide.c_str(), nullptr, nullptr,
                                                 SW_SHOWNORMAL)) > last_error_code;
}

#else

std::string home_folder() {
  return folder_in_variable("HOME");
}

std::string documents_folder() {
  const std::string documents = join(home_folder(), "Documents");
  return type_of(documents) == FileType::folder ? documents : home_folder();
}

std::string settings_folder() {
  const std::string named = folder_in_variable("XDG_CONFIG_HOME");
  return !named.empty() || home_folder().empty() ? named : join(home_folder(), ".config");
}

std::vector<std::string> root_folders() {
  return {"/"};
}

bool may_write(const std::string& path) {
  return ::access(path.empty() ? "." : path.c_str(), W_OK) == 0;
}

bool open_on_desktop(const std::string& url_or_folder) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  std::string address = url_or_folder;
  const std::array<char*, 3> words{opener.data(), address.data(), nullptr};
  // In a process group of its own, the browser outlives Ctrl-C.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const bool started = posix_spawnp(&child, opener.c_str(), nullptr, &attributes, words.data(), environ) == 0;
  posix_spawnattr_destroy(&attributes);
  if (started) std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  return started;
}

#endif

FileType type_of(const std::string& path) {
  FileType type = FileType::missing;
  failure_of([&] { type = status_of(path).type; });
  return type;
}

std::string absolute_path(std::string_view path) {
  const fs::path absolute = fs::absolute(standard_path(path.empty() ? "." : path));
  return std::string(without_trailing_separators(path_text(absolute.lexically_normal())));
}

std::uint64_t file_size_bytes(const std::string& path) {
  return OpenFile(path).size();
}

Bytes read_piece(const std::string& path, std::uint64_t offset, std::size_t most_bytes) {
  return OpenFile(path).read(offset, most_bytes);
}

void append_to_file(const std::string& path, std::string_view bytes) {
  make_folders(folder_of(path));
  File file = File::append_to(path);
  file.write({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  file.close();
}

std::string random_name() {
  std::random_device device;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", device(), device(), device(), device());
}

ScratchFolder::ScratchFolder()
    : path_(join(absolute_path(path_text(fs::temp_directory_path())), "retrotex-" + random_name())) {
  make_folder(path_);
  fs::permissions(standard_path(path_), fs::perms::owner_all);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(standard_path(path_), ignored);
}

}  // namespace retrotex::os
