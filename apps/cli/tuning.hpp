#pragma once

namespace retrotex::cli {

/// Suits the allocator and the threads' stacks to converting many files. A library must leave that to its host.
void tune_memory();

}  // namespace retrotex::cli
