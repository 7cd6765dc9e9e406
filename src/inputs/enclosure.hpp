#pragma once

#include <string>

#include "platform/folders.hpp"

namespace retrotex {

/// What the folders above a path tell of it. The paths are real ones, and empty where there is no such folder.
struct Enclosure {
  std::string project;          ///< A nasher project.
  std::string override_folder;  ///< A folder from which a game loads loose files.
  std::string install;          ///< The install or user folder that has that folder.
  /// In a project, an NWN install or NWN:EE's user folder, standard DDS files are bottom row first.
  bool is_nwn = false;
};

/// `folder` need not exist yet. A parent folder that cannot be read is not treated as an install or a project.
Enclosure enclosure_of(const std::string& folder, FolderCache& folders);

inline constexpr std::string_view project_file_name = "nasher.cfg";

}  // namespace retrotex
