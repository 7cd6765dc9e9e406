#pragma once

#include <optional>
#include <string>
#include <vector>

#include "retrotex/format.hpp"

// Where the games are on this computer. A folder that cannot be read is passed over, so nothing here throws Error.

namespace retrotex {

/// A game's folder, or NWN:EE's user folder.
struct Install {
  std::string path;  ///< Absolute.
  Game game = Game::kotor;
  bool is_user_folder = false;
  /// Where loose files go to replace the game's own. It may not exist yet. NWN:EE's lies in the user folder, and is
  /// empty if there is none.
  std::string override_folder;
};

/// Those in Steam's libraries, in the usual GOG folders, and NWN:EE's user folder. Each is given once.
RETROTEX_API std::vector<Install> find_installs();

/// The install that `path` is or lies in.
RETROTEX_API std::optional<Install> install_holding(const std::string& path);

/// Whether an archive in this install came with the game, as a texture pack did and a HAK or a module did not.
RETROTEX_API bool is_shipped_archive(const Install& install, const std::string& archive);

}  // namespace retrotex
