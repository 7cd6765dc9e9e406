#pragma once

#include <string_view>

#include "retrotex/export.hpp"

namespace retrotex {

RETROTEX_API std::string_view version();

/// The instruction set in use: "baseline", "sse4", "avx2" or "avx512". RETROTEX_MAX_SIMD caps it; this throws
/// UsageError if that variable holds any other name.
RETROTEX_API std::string_view instruction_set();

}  // namespace retrotex
