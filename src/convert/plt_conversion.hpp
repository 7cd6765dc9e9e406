#pragma once

#include <optional>
#include <string_view>

#include "convert/decide.hpp"
#include "convert/request.hpp"

// Conversions from, to or like a PLT. A layer number is no colour, so they share no step on texels with the others.

namespace retrotex {

/// The output's kind, where a PLT or its pictures do not get the kind that any other texture would.
std::optional<Decided<Kind>> kind_for_plt(Kind input, bool has_layers, std::optional<Kind> original,
                                          const ConvertOptions& options, std::string_view extension);

bool involves_plt(const TextureInfo& input, const TextureInfo* original, const ConvertContext& context, Kind output);

/// These stand in for decide() and convert() where involves_plt().
OutputSpec decide_plt(const Request& request, Reason kind_reason, TexelFacts& facts);
Converted convert_plt(const Texture& input, const ConvertOptions& options, const ConvertContext& context,
                      OutputSpec spec, const Executor& executor);

}  // namespace retrotex
