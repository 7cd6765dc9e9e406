#pragma once

#include <string>
#include <string_view>

#include "retrotex/inputs.hpp"

// For a program that reads and converts textures one at a time, and wants what a batch would make of each.

namespace retrotex {

/// How a batch would read a file that lies in no install, project or archive. It has no name or TXI yet.
RETROTEX_API ReadOptions read_options_of(const ListOptions& options, const Repairs& repairs = {});

/// Stands for a file of which only the name or path is known, for context_of() and purpose_of(). Nothing is read.
RETROTEX_API Input input_named(const std::string& path);

/// What a batch would tell convert() about an input: its role, and where to find a PLT's palettes. `texture` is the
/// input's. The mod's models are read only for a BioWare game. The result must not outlive `input`, and lacks `layers`.
RETROTEX_API ConvertContext context_of(const Input& input, const Texture& texture, const ConvertOptions& options);

/// The role with this name, in any letter case. Throws UsageError.
RETROTEX_API Role parse_role(std::string_view name);

}  // namespace retrotex
