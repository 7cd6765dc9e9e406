include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/retrotex)
install(TARGETS retrotex EXPORT retrotex-targets ARCHIVE COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/retrotex TYPE INCLUDE COMPONENT library)
install(EXPORT retrotex-targets NAMESPACE retrotex:: DESTINATION ${package_folder} COMPONENT library)

write_basic_package_version_file(retrotex-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/retrotex-config.cmake ${PROJECT_BINARY_DIR}/retrotex-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)

# Paths relative to the file itself stay right under `cmake --install --prefix`.
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/retrotex.pc.in retrotex.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/retrotex.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
