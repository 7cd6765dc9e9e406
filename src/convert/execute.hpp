#pragma once

#include "convert/draft.hpp"
#include "convert/sources.hpp"

// Does what an OutputSpec says, by the cheapest way. No option is read here, and no policy is made.

namespace retrotex {

/// Reads the output's header back. For a game, that is checked as `check` would check it.
Converted read_back(OutputSpec spec, Bytes file, Method method);

/// Gives a draft of the input the output's layers, size and levels.
void take_steps(const OutputSpec& spec, const Sources& sources, Draft& draft);

/// `draft` holds the input's layers and levels that `spec` takes. Throws Error if the output would be misread.
Converted execute(OutputSpec spec, const Sources& sources, Draft& draft);

}  // namespace retrotex
