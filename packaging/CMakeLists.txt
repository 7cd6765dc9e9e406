# What is installed with the program, and how CPack wraps it. scripts/package drives this.

if(WIN32)
  set(CMAKE_INSTALL_BINDIR .)
  set(CMAKE_INSTALL_DOCDIR .)
  configure_file(windows/version.rc.in version.rc @ONLY)
  target_sources(retrotex_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/version.rc)
elseif(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(linux)
endif()

install(TARGETS retrotex_cli RUNTIME COMPONENT program)
install(DIRECTORY ../docs ../samples TYPE DOC COMPONENT program)
install(FILES ../README.md TYPE DOC COMPONENT program)
set(licences ${CMAKE_INSTALL_DOCDIR}/licences)
install(FILES ../LICENSE DESTINATION ${licences} RENAME retrotex.txt COMPONENT program)

# Only a program with its dependencies built in is fit to hand to others.
if(NOT RETROTEX_BUNDLED_SOURCES)
  return()
endif()

foreach(licence cli11/LICENSE cpp-httplib/LICENSE fmtlib/LICENSE.rst highway/LICENSE libdeflate/COPYING
        libpng1.6/LICENSE nlohmann-json3/LICENSE.MIT zlib/LICENSE)
  cmake_path(GET licence PARENT_PATH library)
  install(FILES ${RETROTEX_BUNDLED_SOURCES}/${licence} DESTINATION ${licences} RENAME ${library}.txt COMPONENT program)
endforeach()

set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
if(WIN32)
  # The C runtime's start-up code and the threads library are linked in.
  install(FILES /usr/share/doc/mingw-w64-common/copyright DESTINATION ${licences} RENAME mingw-w64.txt
          COMPONENT program)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_SYSTEM_NAME windows-x86_64)
else()
  install(FILES /usr/share/doc/libc6-dev/copyright DESTINATION ${licences} RENAME glibc.txt COMPONENT program)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The retrotex authors")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Converts, checks and shows 3DF, DDS and TPC textures and their archives.")
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "shared-mime-info, xdg-utils")
endif()
include(CPack)
