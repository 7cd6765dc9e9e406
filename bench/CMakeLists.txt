find_package(OpenMP REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imagequant REQUIRED IMPORTED_TARGET imagequant)

file(GLOB rows CONFIGURE_DEPENDS *_rows.cpp)
add_executable(retrotex_bench main.cpp harness.cpp ${rows})
retrotex_warnings(retrotex_bench)
target_link_libraries(retrotex_bench PRIVATE test_support PkgConfig::imagequant OpenMP::OpenMP_CXX)

add_executable(retrotex_in_memory in_memory.cpp harness.cpp)
retrotex_warnings(retrotex_in_memory)
target_link_libraries(retrotex_in_memory PRIVATE retrotex_internal)
