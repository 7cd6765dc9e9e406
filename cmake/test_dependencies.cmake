# What the tests, the benchmark and the fuzzer need. Debian has none of it built for Windows.

if(RETROTEX_BUILD_TESTS AND RETROTEX_BUNDLED_SOURCES AND CMAKE_CROSSCOMPILING)
  bundle(googletest GTest::gtest_main SOURCES googletest/src/gtest-all.cc googletest/src/gtest_main.cc
         INCLUDES googletest googletest/include)
  bundle(rapidcheck rapidcheck SOURCES src/*.cpp src/*/*.cpp src/*/*/*.cpp INCLUDES include)
  bundle(libsquish squish SOURCES *.cpp INCLUDES .)
  set(SQUISH_LIBRARY squish)
  set(STB_INCLUDE_DIR ${PROJECT_BINARY_DIR}/libstb)
  configure_file(${RETROTEX_BUNDLED_SOURCES}/libstb/stb_dxt.h ${STB_INCLUDE_DIR}/stb/stb_dxt.h COPYONLY)
  # Optimising these would take longer than the tests run.
  target_compile_options(bundled_googletest PRIVATE -O0)
  target_compile_options(bundled_rapidcheck PRIVATE -O0)
  return()
endif()

if(RETROTEX_BUILD_TESTS)
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
endif()

if(RETROTEX_BUILD_TESTS OR RETROTEX_BUILD_BENCH OR RETROTEX_BUILD_FUZZ)
  find_library(SQUISH_LIBRARY squish REQUIRED)
  find_path(STB_INCLUDE_DIR stb/stb_dxt.h REQUIRED)
endif()
