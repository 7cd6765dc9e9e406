#pragma once

#include "batch/recipe.hpp"

namespace retrotex {

struct TaskResult {
  ConversionRecord record;
  std::uint64_t input_bytes = 0;
  std::uint64_t output_bytes = 0;
  std::string_view uncompressed_because;
};

/// A task's texture, and all else that its conversion needs.
struct LoadedTask {
  Texture texture;
  ConvertContext context;
};

/// Does planned tasks, one for each call. Any thread may call it. Where a function gives nothing, the task's pictures
/// take more than `allowance_bytes`, and it must wait for a larger allowance.
class TaskRunner {
 public:
  explicit TaskRunner(const Batch& batch) : batch_(batch), options_(batch.options), table_(batch.table) {}

  /// Makes every output use this palette or NCC table.
  void share_table(std::shared_ptr<const ColourTable> table) { table_ = std::move(table); }

  /// Throws Error.
  std::optional<LoadedTask> load(const Task& task, std::uint64_t allowance_bytes) const;
  std::optional<TaskResult> run(const Task& task, std::uint64_t allowance_bytes) const;

 private:
  ConvertContext context_of(const Task& task) const;
  std::optional<Materials> read_materials(const Task& task, std::uint64_t allowance_bytes) const;
  LoadedTask load(const Task& task, const Materials& materials) const;
  bool try_run(const Task& task, std::uint64_t allowance_bytes, TaskResult& result) const;
  bool skip(const Task& task, std::span<const Recipe> recipes, ConversionRecord& record) const;
  void rehearse(const Task& task, ConversionRecord& record) const;
  void convert_outputs(const Task& task, const LoadedTask& loaded, std::span<const Recipe> recipes,
                       TaskResult& result) const;

  const Batch& batch_;
  const BatchOptions& options_;
  std::shared_ptr<const ColourTable> table_;
};

}  // namespace retrotex
