#pragma once

// Sets Highway up for a file of kernels. Such a file starts:
//
//   #include "core/simd.hpp"
//   #undef HWY_TARGET_INCLUDE
//   #define HWY_TARGET_INCLUDE "folder/this_file.cpp"
//   #include <hwy/foreach_target.h>
//   #include <hwy/highway.h>
//
// and calls a kernel of namespace retrotex::HWY_NAMESPACE, under `#if HWY_ONCE`, as RETROTEX_DISPATCH(name)(arguments).

#include <hwy/detect_compiler_arch.h>

#include <array>
#include <cstddef>

#include "core/simd_level.hpp"

// Highway's own dispatch and its assertions live in libhwy, which is not linked. Debian 12's spends 3 ms on a timer as
// it is loaded, which would nearly double the time that one small file takes.
#define HWY_HEADER_ONLY
#define HWY_IS_DEBUG_BUILD 0

// Builds that only check the code define RETROTEX_ONE_SIMD_TARGET, since four copies of each kernel take minutes.
#if HWY_ARCH_X86_64 && !defined(RETROTEX_ONE_SIMD_TARGET)
// With g++ 12 the portable target has one lane, which rules out byte and 16-bit arithmetic on texels.
#define HWY_BASELINE_TARGETS HWY_SSSE3
#define HWY_DISABLED_TARGETS (~(HWY_SSSE3 | HWY_SSE4 | HWY_AVX2 | HWY_AVX3))
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C
#define RETROTEX_DISPATCH(kernel)                         \
  (std::array<decltype(&N_SSSE3::kernel), 4>{             \
      &N_SSSE3::kernel, &N_SSE4::kernel, &N_AVX2::kernel, \
      HWY_CHOOSE_AVX3(kernel)}[static_cast<std::size_t>(::retrotex::simd_level())])
#else
#define HWY_COMPILE_ONLY_STATIC
#define RETROTEX_DISPATCH(kernel) HWY_STATIC_DISPATCH(kernel)
#endif
