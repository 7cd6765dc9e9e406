#pragma once

#include "convert/output_spec.hpp"

namespace retrotex {

/// The output's kind, which headers alone decide. Throws UsageError if the output's extension cannot be honoured.
Decided<Kind> choose_kind(const TextureInfo& input, const TextureInfo* original, const ConvertOptions& options,
                          const ConvertContext& context);

}  // namespace retrotex
