#include "core/simd_level.hpp"

#include <hwy/detect_compiler_arch.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>

#include "retrotex/finding.hpp"

#if HWY_ARCH_X86_64 && defined(_MSC_VER)
#include <isa_availability.h>
extern "C" int __isa_available;
#endif

namespace retrotex {
namespace {

constexpr std::array<std::string_view, 4> level_names{"baseline", "sse4", "avx2", "avx512"};

SimdLevel cap_from_environment() {
  const char* const name = std::getenv("RETROTEX_MAX_SIMD");
  if (name == nullptr || *name == '\0') return SimdLevel::avx512;
  const auto* const found = std::find(level_names.begin(), level_names.end(), name);
  if (found == level_names.end()) throw UsageError("RETROTEX_MAX_SIMD must be baseline, sse4, avx2 or avx512");
  return static_cast<SimdLevel>(found - level_names.begin());
}

std::atomic<SimdLevel>& current_level() {
  static std::atomic<SimdLevel> level = std::min(supported_simd_level(), cap_from_environment());
  return level;
}

}  // namespace

std::string_view name_of(SimdLevel level) {
  return level_names.at(static_cast<std::size_t>(level));
}

SimdLevel supported_simd_level() {
#if HWY_ARCH_X86_64 && defined(_MSC_VER)
  // Highway makes no AVX-512 kernels with MSVC.
  if (__isa_available >= __ISA_AVAILABLE_AVX2) return SimdLevel::avx2;
  return __isa_available >= __ISA_AVAILABLE_SSE42 ? SimdLevel::sse4 : SimdLevel::baseline;
#elif HWY_ARCH_X86_64
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("ssse3")) throw std::runtime_error("retrotex needs a processor with SSSE3");
  if (!__builtin_cpu_supports("sse4.2")) return SimdLevel::baseline;
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
  if (!avx2) return SimdLevel::sse4;
  const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return avx512 ? SimdLevel::avx512 : SimdLevel::avx2;
#else
  return SimdLevel::baseline;
#endif
}

SimdLevel simd_level() {
  return current_level().load(std::memory_order_relaxed);
}

void cap_simd_level(SimdLevel cap) {
  current_level() = std::min(supported_simd_level(), cap);
}

}  // namespace retrotex
