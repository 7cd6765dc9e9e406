#pragma once

#include "retrotex/mod.hpp"

// Choosing among files of one name.
namespace retrotex {

using Namesakes = std::span<const Input* const>;

/// The one that the preferences choose, the first counting most. Ties go by the game's order, and by KOTOR's where
/// there is no game. Null if that still leaves several.
const Input* preferred_among(Namesakes namesakes, std::span<const Preference> preferences, std::optional<Game> game);

/// A value of `--prefer` that leaves one of these.
std::string_view preference_that_settles(Namesakes namesakes, std::optional<Game> game);

/// What to do about a clash among these: it names a value of `--prefer` that settles it, if there is one.
std::string remedy_for_clash(Namesakes namesakes, std::optional<Game> game);

/// "mod/wall.tga (64x64)". The size of a file that is no texture is in bytes.
std::string path_with_size(const Input& input);

/// Whether a game loads a file with the first name where it finds both. With no game, any BioWare game that loads both.
bool shadows(std::string_view file_name, std::string_view other_name, std::optional<Game> game);

}  // namespace retrotex
