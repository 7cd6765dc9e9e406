set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT PROJECT_IS_TOP_LEVEL)
  # Game engines often build with -ffast-math, which this folder would inherit.
  add_compile_options(-fno-fast-math)
endif()
# Fused multiply-add rounds differently, and output bytes must not depend on the processor.
add_compile_options(-ffp-contract=off)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC cannot align the Windows stack beyond 16 bytes, yet it spills AVX registers there with aligned moves.
  add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()

function(retrotex_warnings target)
  # Designated initialisers leave fields at their defaults on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                         $<$<BOOL:${RETROTEX_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()
