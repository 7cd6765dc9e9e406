#pragma once

#include <set>

#include "inputs/places.hpp"

namespace retrotex {

/// Every file that some paths give, before any is linked to another or left out.
struct Listed {
  Inputs files;
  /// What was not named, but lies beside a file or a member that was: its TXI and its other namesakes.
  Inputs neighbours;
  /// The nasher projects and the installs of which a path names only a part.
  std::set<std::string> projects;
  std::set<std::string> installs;
  /// Whether one of the paths holds a whole install.
  bool has_whole_install = false;
};

Listed list_paths(std::span<const std::string> paths, const ListOptions& options);

}  // namespace retrotex
