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

#include <array>
#include <cstddef>

#include "core/simd_level.hpp"

// Highway's assertions and its own dispatch live in libhwy, which is not linked.
#define HWY_IS_DEBUG_BUILD 0

// The sanitizer builds define RETROTEX_ONE_SIMD_TARGET, since instrumenting four copies of each kernel takes minutes.
#if defined(__x86_64__) && !defined(RETROTEX_ONE_SIMD_TARGET)
// With g++ 12 the portable target has one lane, which rules out byte and 16-bit arithmetic on texels.
#define HWY_BASELINE_TARGETS HWY_SSSE3
#define HWY_DISABLED_TARGETS (HWY_AVX3_DL | HWY_EMU128 | HWY_SCALAR)
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C
#define RETROTEX_DISPATCH(kernel)                                 \
  (std::array{&N_SSSE3::kernel, &N_SSE4::kernel, &N_AVX2::kernel, \
              &N_AVX3::kernel}[static_cast<std::size_t>(::retrotex::simd_level())])
#else
#define HWY_COMPILE_ONLY_STATIC
#define RETROTEX_DISPATCH(kernel) HWY_STATIC_DISPATCH(kernel)
#endif
