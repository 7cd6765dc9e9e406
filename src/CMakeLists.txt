file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(retrotex STATIC ${sources})
add_library(retrotex::retrotex ALIAS retrotex)
retrotex_warnings(retrotex)
# It can then go into a plug-in, which does not export it. Hidden symbols also keep such code as fast as a program's.
set_target_properties(retrotex PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

# What the library's own code needs. Tests and benchmarks that reach below the public API link it too.
add_library(retrotex_internal INTERFACE)
target_include_directories(retrotex_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(retrotex_internal SYSTEM INTERFACE ${HIGHWAY_INCLUDE_DIR})
target_link_libraries(retrotex_internal INTERFACE fmt::fmt)

target_compile_features(retrotex PUBLIC cxx_std_20)
target_include_directories(retrotex PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(retrotex PRIVATE $<BUILD_INTERFACE:retrotex_internal> fmt::fmt PNG::PNG PkgConfig::libdeflate PkgConfig::libraries
                      Threads::Threads)
set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS RETROTEX_VERSION="${PROJECT_VERSION}")
