# What the command line and the viewer both present. Of the library they see only the public headers.
file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(retrotex_apps_common STATIC ${common_sources})
retrotex_warnings(retrotex_apps_common)
retrotex_precompile(retrotex_apps_common <nlohmann/json.hpp>)
target_include_directories(retrotex_apps_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(retrotex_apps_common PUBLIC retrotex retrotex_needs::fmt retrotex_needs::nlohmann_json
                      retrotex_needs::Threads)

add_subdirectory(viewer)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(retrotex_cli ${cli_sources})
retrotex_warnings(retrotex_cli)
retrotex_precompile(retrotex_cli <nlohmann/json.hpp>)
set_target_properties(retrotex_cli PROPERTIES OUTPUT_NAME retrotex)
target_link_libraries(retrotex_cli PRIVATE retrotex_apps_common retrotex_viewer retrotex_needs::CLI11)
if(MINGW)
  target_link_options(retrotex_cli PRIVATE -municode)
endif()
