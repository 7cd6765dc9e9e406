#pragma once

#include "outputs/writer.hpp"

namespace retrotex {

/// An output that `--prune` removes.
struct Leftover {
  std::string name;
  std::string
      input;  ///< The absolute path of what it was made from. Empty for a member that retrotex did not put there.
};

/// What the destination holds that no input gives any more, by name. `tasks` are those of `inputs`.
std::vector<Leftover> find_leftovers(std::span<const Input> inputs, std::span<const Task> tasks,
                                     const BatchOptions& options, Writer& writer);

}  // namespace retrotex
