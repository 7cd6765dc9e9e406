#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/bytes.hpp"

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

/// Follows links. What cannot be looked at is `missing`.
RETROTEX_API FileType type_of(const std::string& path);

/// False where the permissions of this file or folder forbid changing it. A write can still fail for other reasons.
RETROTEX_API bool may_write(const std::string& path);

/// With '/' between its parts, and no "." or "..". It need not exist.
RETROTEX_API std::string absolute_path(std::string_view path);

RETROTEX_API std::uint64_t file_size_bytes(const std::string& path);

/// Falls short only at the end of the file.
RETROTEX_API Bytes read_piece(const std::string& path, std::uint64_t offset, std::size_t most_bytes);

/// Makes the file and its folder if need be. For scratch files: one that others read should come from save_file().
RETROTEX_API void append_to_file(const std::string& path, std::string_view bytes);

/// 128 bits from the system's generator, in hexadecimal.
RETROTEX_API std::string random_name();

/// These are empty if the user has no such folder.
RETROTEX_API std::string home_folder();
RETROTEX_API std::string documents_folder();
/// Where this user's programs keep their settings.
RETROTEX_API std::string settings_folder();

/// "/", or each drive.
RETROTEX_API std::vector<std::string> root_folders();

/// Shows a page in the user's browser, or a folder in the file manager, with no shell. False if there is nothing to
/// start it with.
RETROTEX_API bool open_on_desktop(const std::string& url_or_folder);

/// A new folder that only this user can read. It goes, with all that it holds, when this object does.
class RETROTEX_API ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace retrotex::os
