# The C API. It is always a shared library, and links the C++ one rather than compiling it again.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(retrotex_c SHARED ${sources})
add_library(retrotex::c ALIAS retrotex_c)
retrotex_warnings(retrotex_c)
target_link_libraries(retrotex_c PRIVATE retrotex)
target_include_directories(retrotex_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_definitions(retrotex_c PRIVATE RETROTEX_VERSION="${PROJECT_VERSION}")
# The ABI only ever grows, so its number does not follow the release's.
set_target_properties(retrotex_c PROPERTIES CXX_VISIBILITY_PRESET hidden DEFINE_SYMBOL RETROTEX_C_EXPORTING SOVERSION 1)

if(WIN32)
  set_target_properties(retrotex_c PROPERTIES PREFIX "")
elseif(LINUX)
  target_link_options(retrotex_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_property(TARGET retrotex_c APPEND PROPERTY INSTALL_RPATH $<$<BOOL:${BUILD_SHARED_LIBS}>:$ORIGIN>)
endif()

if(NOT RETROTEX_INSTALL_LIBRARY)
  set_target_properties(retrotex_c PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

if(WIN32 AND RETROTEX_PACKAGED_LIBRARIES)
  set(CMAKE_INSTALL_BINDIR ${CMAKE_INSTALL_LIBDIR})  # The top of the ZIP is for those who want only the program.
endif()
set_target_properties(retrotex_c PROPERTIES EXPORT_NAME c)
install(TARGETS retrotex_c EXPORT retrotex-c-targets ARCHIVE COMPONENT library LIBRARY COMPONENT library
        RUNTIME COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${PROJECT_SOURCE_DIR}/include/retrotex.h TYPE INCLUDE COMPONENT library)
# A package of its own, since a project in C can find none of the libraries that the C++ one needs.
install(EXPORT retrotex-c-targets NAMESPACE retrotex:: FILE retrotex_cConfig.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/retrotex_c COMPONENT library)
