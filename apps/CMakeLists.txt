# What the command line and the viewer both present.
file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(retrotex_apps_common STATIC ${common_sources})
retrotex_warnings(retrotex_apps_common)
target_include_directories(retrotex_apps_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
# The internal headers are for platform/os.hpp and small text helpers. Textures are reached only through the public API.
target_link_libraries(retrotex_apps_common PUBLIC retrotex retrotex_internal nlohmann_json::nlohmann_json)

add_subdirectory(viewer)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(retrotex_cli ${cli_sources})
retrotex_warnings(retrotex_cli)
set_target_properties(retrotex_cli PROPERTIES OUTPUT_NAME retrotex)
target_link_libraries(retrotex_cli PRIVATE retrotex_apps_common retrotex_viewer CLI11::CLI11)
if(MINGW)
  target_link_options(retrotex_cli PRIVATE -municode)
elseif(LINUX AND RETROTEX_BUNDLED_SOURCES)
  # Loading shared libraries takes as long as all the rest of converting one small file.
  target_sources(retrotex_cli PRIVATE static_link/numeric_address.cpp)
  target_link_options(retrotex_cli PRIVATE -static-pie LINKER:--gc-sections,--wrap=getaddrinfo,--wrap=freeaddrinfo)
endif()
