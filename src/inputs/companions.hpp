#pragma once

#include <unordered_set>

#include "inputs/listing.hpp"

// A companion is a file that follows a texture wherever it goes: its TXI, or the layer picture of a PLT's shade.
namespace retrotex {

/// NAME.layers.png is the layer picture of NAME.
inline constexpr std::string_view layers_ending = ".layers";

/// The path of the layer picture beside a texture.
std::string layers_path_of(std::string_view path);

/// `stem` without the first of these endings that it has. A name that is nothing but an ending stays.
std::string_view without_suffix(std::string_view stem, std::span<const std::string> suffixes);

/// Gives each texture in `listed.files` its companions, and the TXI that it inherits from a TPC nearby. The result
/// holds the companions that a texture took.
std::unordered_set<const Input*> link_companions(Listed& listed, const ListOptions& options);

/// Whether the file can hold a TXI inside it, going by its extension.
bool embeds_txi(const InputFile& file);

/// The file among these namesakes whose settings the game would use, or null. Only files that pass the test count.
const InputFile* settings_among(std::span<const Input* const> namesakes,
                                const std::function<bool(const InputFile&)>& counts);

}  // namespace retrotex
