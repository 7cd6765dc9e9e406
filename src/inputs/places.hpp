#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "archives/archive.hpp"
#include "platform/folders.hpp"
#include "retrotex/inputs.hpp"

// A place is a folder, an archive or a game install: somewhere that a name is looked up.

namespace retrotex {

using Inputs = std::vector<Input>;

/// The entry for a file on disk. Its extension gives its type, and its relative path is its name.
Input file_input(const std::string& path);

/// The entry that carries findings about a place.
Input place_input(const std::string& path, Findings findings);

/// Whether the file starts as an archive does. Throws Error.
bool has_archive_signature(const ByteSource& file);

/// Which way up the standard DDS members of an archive are.
RowOrder archive_row_order(const std::string& path, const std::optional<ErfHeader>& header);

/// The members by name, after an entry for the archive if it has findings. Those are all that a damaged one gives.
Inputs list_archive(const std::string& path, FolderCache& folders);

/// Gives each texture in one place its TXI and its role.
void link_siblings(Inputs& siblings);

/// Removes the TXIs that go with a texture.
void remove_linked_txis(Inputs& inputs);

/// The game installed in this folder, if any. Throws Error.
std::optional<Game> installed_game(const std::string& folder, FolderCache& folders);

/// Whether this is one of the folders in an install of NWN:EE.
bool lies_in_nwn_install(const std::string& folder);

/// For each name, what the game would load.
Inputs list_install(const std::string& folder, Game game, FolderCache& folders);

/// Where the game looks for a file with this extension among the textures of one name in one place: 0 is first.
/// Nothing if it loads no such texture.
std::optional<std::size_t> load_rank(std::string_view path, Game game);

}  // namespace retrotex
