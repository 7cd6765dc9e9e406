set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# File-local names repeat, and a file of kernels includes itself, so no parent project may join the files.
set(CMAKE_UNITY_BUILD OFF)

# Output bytes must not depend on the processor or on the compiler. So there is no fused multiply-add, which rounds
# differently, and no fast maths, which this folder would inherit from many a game engine.
if(MSVC)
  add_compile_options(/fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off> /utf-8 /bigobj)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS NOMINMAX)
else()
  add_compile_options($<$<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>:-fno-fast-math> -ffp-contract=off)
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC cannot align the Windows stack beyond 16 bytes, yet it spills AVX registers there with aligned moves.
  add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()

function(retrotex_warnings target)
  if(NOT MSVC)
    # Designated initialisers leave fields at their defaults on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${RETROTEX_WARNINGS_AS_ERRORS})
endfunction()

# retrotex_precompile(TARGET [HEADER...]): much of each file's time would go on reading these headers.
function(retrotex_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <cmath> <functional> <map> <memory> <mutex>
                            <optional> <set> <span> <string> <unordered_map> <vector> <fmt/format.h> ${ARGN})
endfunction()
