# What the tests, the benchmark and the fuzzer share. Neither of these two peers has a CMake or pkg-config file.
find_library(SQUISH_LIBRARY squish REQUIRED)
find_path(SQUISH_INCLUDE_DIR squish.h REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_dxt.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ..)
target_include_directories(test_support SYSTEM PRIVATE ${SQUISH_INCLUDE_DIR} ${STB_INCLUDE_DIR})
target_link_libraries(test_support PUBLIC retrotex_internal PRIVATE ${SQUISH_LIBRARY})
set_source_files_properties(project.cpp PROPERTIES COMPILE_DEFINITIONS RETROTEX_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
