# For the sanitizer presets, which CI builds from nothing. Without optimisation, most of a file's time goes on headers.
set(standard_headers <algorithm> <array> <atomic> <cmath> <functional> <map> <memory> <mutex> <optional> <span> <string>
    <unordered_map> <vector> <fmt/format.h>)
foreach(target retrotex test_support retrotex_apps_common retrotex_viewer retrotex_cli)
  target_precompile_headers(${target} PRIVATE ${standard_headers})
endforeach()

get_property(test_programs DIRECTORY tests PROPERTY BUILDSYSTEM_TARGETS)
list(POP_FRONT test_programs first_program)
target_precompile_headers(${first_program} PRIVATE ${standard_headers} <gtest/gtest.h>)
foreach(program IN LISTS test_programs)
  target_precompile_headers(${program} REUSE_FROM ${first_program})
endforeach()

# Unoptimised, these would make the tests slower than they make the build quicker.
file(GLOB texel_loops src/codecs/*.cpp src/imaging/*.cpp src/containers/png_filter.cpp)
set_source_files_properties(${texel_loops} TARGET_DIRECTORY retrotex PROPERTIES COMPILE_OPTIONS -O1
                            SKIP_PRECOMPILE_HEADERS ON)
