find_library(SQUISH_LIBRARY squish REQUIRED)
find_package(OpenMP REQUIRED)
pkg_check_modules(imagequant REQUIRED IMPORTED_TARGET imagequant)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(retrotex_bench ${sources})
retrotex_warnings(retrotex_bench)
target_link_libraries(retrotex_bench PRIVATE test_support ${SQUISH_LIBRARY} PkgConfig::imagequant OpenMP::OpenMP_CXX)
