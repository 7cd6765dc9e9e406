# The system's libraries. bundled_dependencies.cmake gives the same targets for the packages.

find_package(Threads REQUIRED)
find_package(PNG REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)

# Only Highway's headers are used: its shared library spends 4 ms on a timer at start-up. See src/core/simd.hpp.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

if(RETROTEX_BUILD_CLI)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
endif()

if(RETROTEX_BUILD_TESTS)
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
endif()

if(RETROTEX_BUILD_TESTS OR RETROTEX_BUILD_BENCH OR RETROTEX_BUILD_FUZZ)
  find_library(SQUISH_LIBRARY squish REQUIRED)
  find_path(STB_INCLUDE_DIR stb/stb_dxt.h REQUIRED)
endif()
