#include "viewer/platform.hpp"

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <random>
#include <thread>

#ifdef _WIN32
#include <windows.h>
// This needs windows.h first.
#include <shellapi.h>
#else
#include <spawn.h>
#include <sys/wait.h>

extern char** environ;
#endif

namespace retrotex::viewer {
namespace {

namespace fs = std::filesystem;

std::atomic<bool> stop_requested = false;

}  // namespace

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

namespace {

BOOL WINAPI on_console_event(DWORD event) {
  const bool is_second = stop_requested.exchange(true);
  // When its window closes, the process ends as soon as this returns. Returning from main() ends the wait.
  if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
  return is_second ? FALSE : TRUE;
}

}  // namespace

std::atomic<bool>& catch_stop_signals() {
  SetConsoleCtrlHandler(on_console_event, TRUE);
  return stop_requested;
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

std::atomic<bool>& catch_stop_signals() {
  struct sigaction action {};
  action.sa_handler = [](int) { stop_requested = true; };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
  action.sa_flags |= SA_RESETHAND;  // A second Ctrl-C does not wait.
  sigaction(SIGINT, &action, nullptr);
  return stop_requested;
}

#endif

std::string utf8_of(const fs::path& path) {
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

}  // namespace retrotex::viewer
