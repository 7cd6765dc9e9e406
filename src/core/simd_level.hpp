#pragma once

#include <cstdint>
#include <string_view>

namespace retrotex {

/// The baseline is SSSE3 on x86-64 and NEON on ARM.
enum class SimdLevel : std::uint8_t { baseline, sse4, avx2, avx512 };

std::string_view name_of(SimdLevel level);

/// The best that this processor runs.
SimdLevel supported_simd_level();

/// The one that kernels use: the supported level, capped by RETROTEX_MAX_SIMD or by cap_simd_level().
SimdLevel simd_level();

/// For tests and benchmarks, which compare instruction sets in one process.
void cap_simd_level(SimdLevel cap);

}  // namespace retrotex
