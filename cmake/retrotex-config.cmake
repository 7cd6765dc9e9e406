# The library is static, so whoever links it links these too.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(PNG)
find_dependency(fmt)
find_dependency(PkgConfig)
pkg_check_modules(libdeflate QUIET IMPORTED_TARGET libdeflate)
if(NOT libdeflate_FOUND)
  set(retrotex_FOUND FALSE)
  set(retrotex_NOT_FOUND_MESSAGE "retrotex needs libdeflate, which pkg-config could not find.")
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/retrotex-targets.cmake)
