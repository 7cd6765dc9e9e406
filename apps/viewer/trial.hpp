#pragma once

#include <optional>

#include "retrotex/inspect.hpp"
#include "viewer/conversion.hpp"

namespace retrotex::viewer {

/// One texture before and after a conversion whose output was thrown away.
struct Trial {
  struct Side {
    Description description;
    Image picture;  ///< Level 0, with any layers as a sheet. Empty without a description's `info`.
  };
  Side before, after;
  std::optional<Method> method;
  std::optional<PixelDistance> distance;
  bool was_scaled_back = false;  ///< The sizes differ, so `distance` is that of the result at the original's size.
};

/// Converts the first texture of the selection in memory, exactly as an export would. What is wrong with
/// the file or the options is told by the sides' findings.
Trial try_conversion(Conversion conversion, const Executor& executor);

}  // namespace retrotex::viewer
