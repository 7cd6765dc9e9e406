#include "retrotex/version.hpp"

#include "core/simd_level.hpp"

namespace retrotex {

std::string_view version() {
  return RETROTEX_VERSION;
}

std::string_view instruction_set() {
  return name_of(simd_level());
}

}  // namespace retrotex
