#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "retrotex/texture.hpp"

namespace retrotex {

/// What must happen to the TXI beside an output, for the output to mean what it should.
enum class SidecarStep : std::uint8_t {
  none,     ///< There is none, and none is needed.
  create,   ///< With the output's TXI.
  keep,     ///< It already says the right thing.
  replace,  ///< With the output's TXI.
  stale,    ///< It says something else, and the output has no text to put in its place.
};

/// `is_inputs_own` is true where an output lies beside its input, so that they share one TXI.
SidecarStep sidecar_step(const TextureInfo& output, const std::optional<Txi>& existing, bool is_inputs_own);

Finding stale_sidecar(std::string_view path);

}  // namespace retrotex
