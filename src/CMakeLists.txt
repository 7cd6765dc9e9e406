# What the library's own code is compiled with. Of Highway it takes only the headers: core/simd.hpp says why.
add_library(retrotex_private INTERFACE)
target_include_directories(retrotex_private INTERFACE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(retrotex_private SYSTEM INTERFACE
                           $<TARGET_PROPERTY:retrotex_needs::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(retrotex_private INTERFACE ${retrotex_linked_libraries})

function(add_library_part target)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(${target} OBJECT ${sources})
  retrotex_warnings(${target})
  retrotex_precompile(${target})
  # Unoptimised and after a precompiled header, GCC 12 rejects the intrinsics in a file of kernels.
  foreach(source IN LISTS sources)
    file(STRINGS ${source} is_kernel REGEX "^#include <hwy/foreach_target.h>")
    if(is_kernel)
      set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
  target_link_libraries(${target} PRIVATE retrotex_private)
  # It can then go into a plug-in, which does not export it. Hidden symbols also keep such code as fast as a program's.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(${target} PRIVATE RETROTEX_SHARED RETROTEX_EXPORTING)
  endif()
endfunction()

# The core works on bytes in memory and makes no system call, which tests/layers checks.
add_library_part(retrotex_core core codecs imaging containers archives games references convert inspect)
add_library_part(retrotex_files platform inputs outputs batch)
set(objects $<TARGET_OBJECTS:retrotex_core> $<TARGET_OBJECTS:retrotex_files>)

add_library(retrotex ${objects})
add_library(retrotex::retrotex ALIAS retrotex)
target_compile_features(retrotex PUBLIC cxx_std_20)
target_compile_definitions(retrotex INTERFACE $<$<BOOL:${BUILD_SHARED_LIBS}>:RETROTEX_SHARED>)
target_include_directories(retrotex INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(retrotex PRIVATE ${retrotex_linked_libraries})
set_target_properties(retrotex PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# The same code with its private headers, for tests and benchmarks, which reach what a shared library hides.
add_library(retrotex_internal STATIC EXCLUDE_FROM_ALL ${objects})
target_link_libraries(retrotex_internal PUBLIC retrotex_private)

set_source_files_properties(core/version.cpp PROPERTIES COMPILE_DEFINITIONS RETROTEX_VERSION="${PROJECT_VERSION}")
if(RETROTEX_BUILD_QUICKLY)
  # Unoptimised, these would make the tests slower than they make the build quicker.
  file(GLOB texel_loops CONFIGURE_DEPENDS codecs/*.cpp imaging/*.cpp containers/png_*filter*.cpp)
  set_source_files_properties(${texel_loops} PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
endif()
