#pragma once

#include <span>
#include <vector>

#include "inputs/original_index.hpp"
#include "outputs/writer.hpp"

// The stages that turn inputs into tasks, before anything is written. Each has a file of its own.
namespace retrotex {

/// What all the stages of one batch work with.
struct Batch {
  const BatchOptions& options;
  const Target& target;
  Writer& writer;
  const OriginalIndex* originals;  ///< Null without `--like`.
  const Executor& executor;
  std::shared_ptr<const ColourTable> table;  ///< From `--palette`.

  Destination& destination() const { return writer.destination(); }
  bool is_for_nwn() const;
};

/// A task for each input that there is something to do or to say about, with `--prefer` applied. Throws UsageError, and
/// Error where one output was asked for and there is no texture for it.
std::vector<Task> select_tasks(std::span<const Input> inputs, const BatchOptions& options, const Target& target,
                               const OriginalIndex* originals);

/// Runs the stages below, names every output, and settles the tasks that must not run.
void plan_tasks(std::span<Task> tasks, const Batch& batch);

/// Passes over the namesakes that `--prefer` does not choose.
void apply_preferences(std::span<Task> tasks, const BatchOptions& options, const Target& target);

/// Lets NWN's pairs of a DDS and a TGA, and a TGA beside a PLT, keep their kinds.
void keep_twins(std::span<Task> tasks, const Batch& batch);

/// Throws Error if the task's output would newly hide another texture in NWN.
void require_hides_nothing(const Task& task, const Batch& batch);

/// Finds each texture's original under `--like`.
void match_originals(std::span<Task> tasks, const Batch& batch);

/// Settles which TXI the textures without one of their own inherit, now that their outputs are known.
void settle_inherited_txis(std::span<Task> tasks, const Batch& batch);

/// Makes sure that no two tasks write one name, in any letter case.
void resolve_clashes(std::span<Task> tasks, const Batch& batch);

/// The pixel options for one of a task's outputs.
ConvertOptions options_for(const Output& output, const Batch& batch);

/// What a task's conversion knows before any texture is read.
ConvertContext context_for(const Task& task, const Batch& batch);

/// Describes the task's original, if it has one. Throws Error.
std::optional<TextureInfo> describe_original(const Task& task);

}  // namespace retrotex
