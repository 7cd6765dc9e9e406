#pragma once

#include <atomic>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// What the viewer needs from the operating system.

namespace retrotex::viewer {

#ifdef _WIN32
inline constexpr bool on_windows = true;
#else
inline constexpr bool on_windows = false;
#endif

std::filesystem::path path_of(std::string_view utf8);
/// With '/' between its parts.
std::string utf8_of(const std::filesystem::path& path);

/// 128 bits from the system's generator, in hexadecimal.
std::string random_name();

/// Empty if the user has none.
std::filesystem::path home_folder();
/// "/", or each drive.
std::vector<std::filesystem::path> root_folders();

/// Starts the user's browser, with no shell. False if there is nothing to start it with.
bool open_in_browser(const std::string& url);

/// From now on Ctrl-C, or closing the terminal, only sets this flag, so that temporary files can be removed.
std::atomic<bool>& catch_stop_signals();

/// A new folder that only this user can read. It goes, with all that it holds, when this object does.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace retrotex::viewer
