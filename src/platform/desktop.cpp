// The user's folders and browser.

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <random>
#include <thread>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
// This needs windows.h first.
#include <shellapi.h>
#else
#include <spawn.h>
#include <sys/wait.h>

extern char** environ;
#endif

#include "retrotex/system.hpp"

namespace retrotex::os {

namespace fs = std::filesystem;

#ifdef _WIN32

fs::path path_of(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

fs::path home_folder() {
  const wchar_t* home = _wgetenv(L"USERPROFILE");
  return home != nullptr ? home : L"";
}

std::vector<fs::path> root_folders() {
  std::vector<fs::path> roots;
  const DWORD drives = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if ((drives >> (letter - 'A') & 1) != 0) roots.emplace_back(fmt::format("{}:/", letter));
  }
  return roots;
}

bool open_in_browser(const std::string& url) {
  constexpr INT_PTR last_error_code = 32;
  return reinterpret_cast<INT_PTR>(ShellExecuteA(nullptr, "open", url.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) >
         last_error_code;
}

#else

fs::path path_of(std::string_view utf8) {
  return utf8;
}

fs::path home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? home : "";
}

std::vector<fs::path> root_folders() {
  return {"/"};
}

bool open_in_browser(const std::string& url) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  std::string address = url;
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

std::string text_of(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::string random_name() {
  std::random_device device;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", device(), device(), device(), device());
}

ScratchFolder::ScratchFolder() : path_(fs::absolute(fs::temp_directory_path()) / ("retrotex-" + random_name())) {
  fs::create_directory(path_);
  fs::permissions(path_, fs::perms::owner_all);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace retrotex::os
