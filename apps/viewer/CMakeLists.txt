file(GLOB page_files CONFIGURE_DEPENDS page/*)
add_custom_command(
  OUTPUT page_files.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/page -DOUTPUT=page_files.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake
  DEPENDS ${page_files} embed_page.cmake
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(retrotex_viewer STATIC ${sources} page_files.cpp)
retrotex_warnings(retrotex_viewer)
retrotex_precompile(retrotex_viewer <nlohmann/json.hpp>)
target_link_libraries(retrotex_viewer PRIVATE retrotex_apps_common retrotex_needs::httplib retrotex_needs::libdeflate)
