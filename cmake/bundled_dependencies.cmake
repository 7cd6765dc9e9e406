# The targets of dependencies.cmake as static libraries, for packages that must run where none of them is installed.

enable_language(C)
set(CMAKE_C_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
find_package(Threads REQUIRED)

# bundle(FOLDER TARGET [SOURCES glob...] [INCLUDES folder...]), with paths below RETROTEX_BUNDLED_SOURCES/FOLDER.
function(bundle folder target)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;INCLUDES")
  list(TRANSFORM arg_SOURCES PREPEND ${RETROTEX_BUNDLED_SOURCES}/${folder}/)
  list(TRANSFORM arg_INCLUDES PREPEND ${RETROTEX_BUNDLED_SOURCES}/${folder}/)
  if(arg_SOURCES)
    file(GLOB sources ${arg_SOURCES})
    add_library(bundled_${folder} STATIC EXCLUDE_FROM_ALL ${sources})
    target_include_directories(bundled_${folder} PRIVATE ${arg_INCLUDES})
    set_target_properties(bundled_${folder} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
                          CXX_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
  else()
    add_library(bundled_${folder} INTERFACE)
  endif()
  target_include_directories(bundled_${folder} SYSTEM INTERFACE ${arg_INCLUDES})
  add_library(${target} ALIAS bundled_${folder})
endfunction()

set(HIGHWAY_INCLUDE_DIR ${RETROTEX_BUNDLED_SOURCES}/highway)
bundle(fmtlib fmt::fmt SOURCES src/format.cc INCLUDES include)
bundle(libdeflate PkgConfig::libdeflate SOURCES lib/*.c lib/*/*.c INCLUDES .)
bundle(zlib ZLIB::ZLIB SOURCES adler32.c compress.c crc32.c deflate.c inf*.c trees.c zutil.c INCLUDES .)

bundle(libpng1.6 PNG::PNG SOURCES png.c png[egmrsw]*.c pngtrans.c INCLUDES .)
configure_file(${RETROTEX_BUNDLED_SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt libpng/pnglibconf.h COPYONLY)
target_include_directories(bundled_libpng1.6 SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/libpng)
target_compile_definitions(bundled_libpng1.6 PRIVATE PNG_ARM_NEON_OPT=0)
target_link_libraries(bundled_libpng1.6 PUBLIC ZLIB::ZLIB)

bundle(cli11 CLI11::CLI11 INCLUDES include)
bundle(nlohmann-json3 nlohmann_json::nlohmann_json INCLUDES include)
set(HTTPLIB_HEADER_DIR ${RETROTEX_BUNDLED_SOURCES}/cpp-httplib)
