include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/retrotex)
install(TARGETS retrotex EXPORT retrotex-targets ARCHIVE COMPONENT library LIBRARY COMPONENT library
        RUNTIME COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE COMPONENT library)
install(EXPORT retrotex-targets NAMESPACE retrotex:: DESTINATION ${package_folder} COMPONENT library)

get_target_property(library_type retrotex TYPE)
configure_file(cmake/retrotex-config.cmake.in retrotex-config.cmake @ONLY)
write_basic_package_version_file(retrotex-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/retrotex-config.cmake ${PROJECT_BINARY_DIR}/retrotex-config-version.cmake
        cmake/dependencies.cmake DESTINATION ${package_folder} COMPONENT library)

# Paths relative to the file itself stay right under `cmake --install --prefix`.
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(BUILD_SHARED_LIBS)
  set(definitions -DRETROTEX_SHARED)
  set(required_modules "")
else()
  set(definitions "")
  set(required_modules "fmt libpng libjpeg libwebp libdeflate libisal libutf8proc libxxhash")
endif()
configure_file(cmake/retrotex.pc.in retrotex.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/retrotex.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
