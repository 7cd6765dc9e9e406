#pragma once

#include <span>
#include <vector>

#include "inputs/original_index.hpp"
#include "outputs/destination.hpp"

namespace retrotex {

/// What all the stages of one batch work with.
struct Batch {
  const BatchOptions& options;
  const Target& target;
  Destination& destination;
  const OriginalIndex* like;
  const Executor& executor;
};

/// A task for each input that there is something to do or to say about. Throws UsageError, and Error where one output
/// was asked for and there is no texture for it.
std::vector<Task> select_tasks(std::span<const Input> inputs, const BatchOptions& options, const Target& target);

/// Names every output, and settles the tasks that must not run, before anything is written.
void plan_tasks(std::span<Task> tasks, const Batch& batch);

/// Makes sure that no two tasks write one name, in any letter case.
void resolve_clashes(std::span<Task> tasks, const Batch& batch);

/// The pixel options for one of a task's outputs.
ConvertOptions options_for(const Output& output, const Batch& batch);

}  // namespace retrotex
