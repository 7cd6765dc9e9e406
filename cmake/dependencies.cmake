# The system's libraries. bundled_dependencies.cmake gives the same targets for the packages.

find_package(Threads REQUIRED)
find_package(PNG REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET libutf8proc libxxhash libisal libjpeg libwebp)

# Only Highway's headers are used: its shared library spends 4 ms on a timer at start-up. See src/core/simd.hpp.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

if(RETROTEX_BUILD_CLI)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
endif()
