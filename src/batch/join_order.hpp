#pragma once

#include <span>
#include <string>
#include <vector>

#include "retrotex/inputs.hpp"

namespace retrotex {

/// Which file is which face or frame.
struct JoinOrder {
  /// For each face or frame, its file, and then any files that hold its mips.
  std::vector<std::vector<const Input*>> layers;
  std::string name;  ///< For the result.
  Findings findings;
};

/// Throws Error if the names contradict each other, or if there are too many or too few textures.
JoinOrder order_for_joining(std::span<const Input> inputs, Layout layout);

}  // namespace retrotex
