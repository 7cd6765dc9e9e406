#include "platform/change_signal.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <filesystem>
#include <thread>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#elif defined(__linux__)
#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>
#endif

#include "platform/failures.hpp"
#include "platform/paths.hpp"
#include "retrotex/system.hpp"

namespace retrotex::os {

using std::chrono::milliseconds;

ChangeSignal::ChangeSignal(std::span<const std::string> folders) {
  for (const std::string& folder : folders) watch(folder.empty() ? "." : folder);
}

bool ChangeSignal::wait(milliseconds longest) {
  const bool has_changed = wait_for_system(longest);
  const auto now = std::chrono::steady_clock::now();
  if (!has_changed && (!is_blind_ || now - last_alarm_ < milliseconds(500))) return false;
  last_alarm_ = now;
  return true;
}

#ifdef _WIN32

void ChangeSignal::watch(const std::string& folder) {
  const std::filesystem::path path(std::u8string(folder.begin(), folder.end()));
  constexpr DWORD changes = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_SIZE |
                            FILE_NOTIFY_CHANGE_LAST_WRITE;
  HANDLE handle = handles_.size() < MAXIMUM_WAIT_OBJECTS ? FindFirstChangeNotificationW(path.c_str(), TRUE, changes)
                                                         : INVALID_HANDLE_VALUE;
  is_blind_ = is_blind_ || handle == INVALID_HANDLE_VALUE;
  if (handle != INVALID_HANDLE_VALUE) handles_.push_back(std::bit_cast<std::intptr_t>(handle));
}

bool ChangeSignal::wait_for_system(milliseconds longest) {
  std::vector<HANDLE> handles(handles_.size());
  std::ranges::transform(handles_, handles.begin(), [](std::intptr_t handle) { return std::bit_cast<HANDLE>(handle); });
  const DWORD index = WaitForMultipleObjects(static_cast<DWORD>(handles.size()), handles.data(), FALSE,
                                             static_cast<DWORD>(longest.count()));
  if (index == WAIT_FAILED) std::this_thread::sleep_for(longest);
  if (index >= handles.size()) return false;
  FindNextChangeNotification(handles[index]);
  return true;
}

ChangeSignal::~ChangeSignal() {
  for (const std::intptr_t handle : handles_) FindCloseChangeNotification(std::bit_cast<HANDLE>(handle));
}

#elif defined(__linux__)

void ChangeSignal::watch(const std::string& folder) {
  if (handles_.empty()) handles_.push_back(inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
  constexpr std::uint32_t changes =
      IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF;
  if (inotify_add_watch(static_cast<int>(handles_.front()), folder.c_str(), changes) < 0) {
    is_blind_ = true;
    return;
  }
  failure_of([&] {
    for (const Entry& entry : list_folder(folder)) {
      if (entry.type == FileType::folder) watch(join(folder, entry.name));
      // What a link leads to may lie anywhere.
      is_blind_ = is_blind_ || entry.type == FileType::link;
    }
  });
}

bool ChangeSignal::wait_for_system(milliseconds longest) {
  pollfd request{.fd = handles_.empty() ? -1 : static_cast<int>(handles_.front()), .events = POLLIN};
  if (poll(&request, 1, static_cast<int>(longest.count())) <= 0) return false;
  std::array<char, 1 << 16> events{};
  return read(request.fd, events.data(), events.size()) > 0;
}

ChangeSignal::~ChangeSignal() {
  for (const std::intptr_t handle : handles_) close(static_cast<int>(handle));
}

#else

void ChangeSignal::watch(const std::string& /*folder*/) {
  is_blind_ = true;
}

bool ChangeSignal::wait_for_system(milliseconds longest) {
  std::this_thread::sleep_for(longest);
  return false;
}

ChangeSignal::~ChangeSignal() = default;

#endif

}  // namespace retrotex::os
