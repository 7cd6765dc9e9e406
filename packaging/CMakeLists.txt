# What is installed with the program, and how CPack wraps it. scripts/package drives this.

# All that `cmake --install` needs, without the tests.
add_custom_target(retrotex_product DEPENDS retrotex_cli retrotex_c)

if(WIN32)
  set(CMAKE_INSTALL_BINDIR .)
  set(CMAKE_INSTALL_DOCDIR .)
  configure_file(windows/version.rc.in version.rc @ONLY)
  target_sources(retrotex_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/version.rc)
elseif(LINUX AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(linux)
endif()

if(BUILD_SHARED_LIBS)
  file(RELATIVE_PATH libraries_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_property(TARGET retrotex_cli APPEND PROPERTY INSTALL_RPATH
               $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${libraries_from_program})
endif()
install(TARGETS retrotex_cli RUNTIME COMPONENT program)
install(DIRECTORY ../docs ../samples TYPE DOC COMPONENT program)
install(FILES ../README.md TYPE DOC COMPONENT program)
set(licences ${CMAKE_INSTALL_DOCDIR}/licences)
install(FILES ../LICENSE DESTINATION ${licences} RENAME retrotex.txt COMPONENT program)

# Only a program with its dependencies built in is fit to hand to others.
if(NOT RETROTEX_PACKAGED_LIBRARIES)
  return()
endif()

if(LINUX)
  target_sources(retrotex_cli PRIVATE linux/numeric_address.cpp)
  target_link_options(retrotex_cli PRIVATE -static-pie LINKER:--gc-sections,--wrap=getaddrinfo,--wrap=freeaddrinfo)
endif()
install(DIRECTORY ${RETROTEX_PACKAGED_LIBRARIES}/licences/ DESTINATION ${licences} COMPONENT program)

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
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Converts, checks and shows 3DF, DDS, TPC and PLT textures and their archives.")
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "shared-mime-info, xdg-utils")
endif()
include(CPack)
