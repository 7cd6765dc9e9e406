// Every C++ test program starts here. With RETROTEX_RAISED_CODES set, it adds the codes of the findings that its tests
// raised to that file, as conftest.py does for the program's tests.

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <mutex>
#include <set>
#include <string_view>

#include "core/finding_area.hpp"

namespace {

std::mutex raised_mutex;
std::set<std::string_view> raised;

void note_raised(std::string_view code) {
  const std::scoped_lock lock(raised_mutex);
  raised.insert(code);
}

}  // namespace

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  const char* const path = std::getenv("RETROTEX_RAISED_CODES");
  if (path == nullptr) return RUN_ALL_TESTS();

  retrotex::finding_observer = note_raised;
  const int status = RUN_ALL_TESTS();
  std::ofstream file(path, std::ios::app);
  for (const std::string_view code : raised) file << code << '\n' << std::flush;
  return status;
}
