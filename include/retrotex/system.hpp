#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/export.hpp"

// What a program needs from the operating system. Paths are UTF-8, and an empty one is the current folder. A failure
// throws an Error that names the path and gives the system's reason.
namespace retrotex::os {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

enum class FileType : std::uint8_t { missing, file, folder, link, special };

struct Entry {
  std::string name;
  FileType type = FileType::file;  ///< `link` also where the system does not say.
};

/// In no particular order.
RETROTEX_API std::vector<Entry> list_folder(const std::string& path);

/// The paths that `*` and `?` in the last part of a path stand for. As in a shell, it stands for itself if none match.
RETROTEX_API std::vector<std::string> expand_wildcards(const std::string& path);

enum class Stream : std::uint8_t { output, error };

/// The bytes go out unchanged. A terminal takes them as UTF-8.
RETROTEX_API void write_stream(Stream stream, std::string_view bytes);
RETROTEX_API bool is_terminal(Stream stream);

/// Makes an empty drive, or a limit on file size, fail one file rather than stop the process.
RETROTEX_API void prepare_process();

/// Asks for huge pages under large pictures, where the system has them. Faulting such a picture in by pages of 4 KiB
/// takes longer than most of the work that is done on it.
RETROTEX_API void use_huge_pages();

/// From now on Ctrl-C, or closing the terminal, only sets this flag. A second Ctrl-C ends the process.
RETROTEX_API std::atomic<bool>& catch_interrupt();

#ifdef _WIN32
RETROTEX_API std::string utf8_of(std::wstring_view text);

/// True where no shell shares the console, as when Explorer starts the program.
RETROTEX_API bool has_own_console();
#endif

RETROTEX_API std::filesystem::path path_of(std::string_view utf8);

/// With '/' between its parts.
RETROTEX_API std::string text_of(const std::filesystem::path& path);

/// 128 bits from the system's generator, in hexadecimal.
RETROTEX_API std::string random_name();

/// Empty if the user has none.
RETROTEX_API std::filesystem::path home_folder();

/// "/", or each drive.
RETROTEX_API std::vector<std::filesystem::path> root_folders();

/// Starts the user's browser, with no shell. False if there is nothing to start it with.
RETROTEX_API bool open_in_browser(const std::string& url);

/// A new folder that only this user can read. It goes, with all that it holds, when this object does.
class RETROTEX_API ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace retrotex::os
