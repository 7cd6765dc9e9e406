file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(retrotex STATIC ${sources})
add_library(retrotex::retrotex ALIAS retrotex)
retrotex_warnings(retrotex)

# What the library's own code needs. Tests and benchmarks that reach below the public API link it too.
add_library(retrotex_internal INTERFACE)
target_include_directories(retrotex_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(retrotex_internal SYSTEM INTERFACE ${HIGHWAY_INCLUDE_DIR})
target_link_libraries(retrotex_internal INTERFACE fmt::fmt)

target_compile_features(retrotex PUBLIC cxx_std_20)
target_include_directories(retrotex PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(retrotex PRIVATE $<BUILD_INTERFACE:retrotex_internal> PNG::PNG PkgConfig::libdeflate
                      Threads::Threads)
set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS RETROTEX_VERSION="${PROJECT_VERSION}")
