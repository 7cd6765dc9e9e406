find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(retrotex_fuzz ${sources})
retrotex_warnings(retrotex_fuzz)
target_link_libraries(retrotex_fuzz PRIVATE test_support ZLIB::ZLIB)
target_link_options(retrotex_fuzz PRIVATE -fsanitize=fuzzer)
