# Debian's cpp-httplib is a shared library that loads OpenSSL, which would add milliseconds to the start of every
# command. Upstream's single header has no such cost.
set(HTTPLIB_HEADER_DIR "" CACHE PATH "The folder of cpp-httplib's single header; without it the system's library is used")
add_library(httplib::httplib INTERFACE IMPORTED)
if(HTTPLIB_HEADER_DIR)
  target_include_directories(httplib::httplib INTERFACE ${HTTPLIB_HEADER_DIR})
  target_link_libraries(httplib::httplib INTERFACE Threads::Threads $<$<BOOL:${WIN32}>:ws2_32>)
else()
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  target_link_libraries(httplib::httplib INTERFACE PkgConfig::httplib)
endif()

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
target_link_libraries(retrotex_viewer PRIVATE retrotex_apps_common httplib::httplib PkgConfig::libdeflate)
