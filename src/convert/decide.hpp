#pragma once

#include <cstdint>

#include "convert/output_spec.hpp"
#include "convert/texel_facts.hpp"

namespace retrotex {

/// Whether the output must use a palette or NCC table that is still to be fitted to several inputs.
enum class TableSharing : std::uint8_t { as_context_says, to_be_fitted };

/// Makes every decision of one conversion, and changes nothing. `original` may be null, and `context.like` is not
/// used. Throws UsageError as validate() does, and Error where this input cannot be done.
OutputSpec decide(const TextureInfo& input, const TextureInfo* original, const ConvertOptions& options,
                  const ConvertContext& context, TexelFacts& facts,
                  TableSharing sharing = TableSharing::as_context_says);

/// Decides without any texels. It throws only if decide() would throw whatever the texels are. Where they make a
/// difference, it gives the output with the least `least_file_bytes`.
OutputSpec decide_from_headers(const TextureInfo& input, const TextureInfo* original, const ConvertOptions& options,
                               const ConvertContext& context);

}  // namespace retrotex
