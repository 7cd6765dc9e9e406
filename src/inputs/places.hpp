#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "archives/archive.hpp"
#include "platform/folders.hpp"
#include "retrotex/inputs.hpp"

// A place is a folder, an archive or a game install: somewhere that a name is looked up.

namespace retrotex {

using Inputs = std::vector<Input>;

/// What a file is, by its extension, if it is no texture.
InputType type_apart_from_textures(std::string_view name);

/// The entry for a file on disk. Its extension gives its type, and its relative path is its name.
Input file_input(const std::string& path);

/// The entry that carries findings about a place.
Input place_input(const std::string& path, Findings findings);

/// Whether the file starts as an archive does. Throws Error.
bool has_archive_signature(const ByteSource& file);

/// Whether the standard DDS members of an archive are bottom row first. `lies_in_nwn` tells of its folder.
bool is_nwn_archive(const std::string& path, const std::optional<ErfHeader>& header, bool lies_in_nwn);

/// Says that the input's place makes a standard DDS bottom row first.
void put_in_nwn_place(Input& input);

/// The members by name, after an entry for the archive if it has findings. Those are all that a damaged one gives.
Inputs list_archive(const std::string& path, FolderCache& folders, bool lies_in_nwn);

/// The game installed in this folder, or whose user folder it is. Throws Error.
std::optional<Game> installed_game(const std::string& folder, FolderCache& folders);

/// False for a user folder, which holds none of the game's own files.
bool is_whole_install(const std::string& folder, FolderCache& folders);

/// Whether an install loads loose files from a folder of this name, which is in lower case.
bool is_override_name(std::string_view name);

/// For each name, what the game would load. `skipped` holds the real paths of subfolders of Override to leave out.
Inputs list_install(const std::string& folder, Game game, FolderCache& folders, const std::set<std::string>& skipped);

/// Where the game looks for a file with this extension among the textures of one name in one place: 0 is first.
/// Nothing if it loads no such texture.
std::optional<std::size_t> load_rank(std::string_view path, Game game);

}  // namespace retrotex
