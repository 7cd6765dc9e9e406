// Every C++ test program starts here. With RETROTEX_RAISED_CODES set, it adds the codes of the findings that its tests
// raised to that file, as conftest.py does for the program's tests.

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <random>
#include <set>
#include <string>
#include <string_view>

#include "core/finding_area.hpp"

namespace {

std::mutex raised_mutex;
std::set<std::string_view> raised;

void note_raised(std::string_view code) {
  const std::scoped_lock lock(raised_mutex);
  raised.insert(code);
}

// Keeps the records of conversions away from the user's own cache.
class ScratchCache : public testing::Environment {
  void SetUp() override {
#ifdef _WIN32
    _wputenv_s(L"RETROTEX_CACHE", folder_.c_str());
#else
    setenv("RETROTEX_CACHE", folder_.c_str(), 1);
#endif
  }

  void TearDown() override {
    std::filesystem::remove_all(folder_);
  }

  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / ("retrotex-cache-" + std::to_string(std::random_device()()));
};

}  // namespace

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  testing::AddGlobalTestEnvironment(new ScratchCache);
  const char* const path = std::getenv("RETROTEX_RAISED_CODES");
  if (path == nullptr) return RUN_ALL_TESTS();

  retrotex::finding_observer = note_raised;
  const int status = RUN_ALL_TESTS();
  std::ofstream file(path, std::ios::app);
  for (const std::string_view code : raised) file << code << '\n' << std::flush;
  return status;
}
