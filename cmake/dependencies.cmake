find_package(Threads REQUIRED)
find_package(PNG REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)

# Only Highway's headers are used: its shared library spends 4 ms on a timer at start-up. See src/core/simd.hpp.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
