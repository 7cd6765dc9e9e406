#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "retrotex/format.hpp"

namespace retrotex::viewer {

struct ViewerOptions {
  std::vector<std::string> inputs;
  std::optional<Game> game;
  std::uint16_t port = 0;  ///< With 0 the system picks one.
  bool opens_browser = true;
};

/// Serves the page until the user quits there or presses Ctrl-C. `announce` gets its address. Throws UsageError.
void run_viewer(const ViewerOptions& options,
                const std::function<void(const std::string& url, bool in_browser)>& announce);

}  // namespace retrotex::viewer
