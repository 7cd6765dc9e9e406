#include "batch/convert_batch.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <mutex>
#include <utility>

#include "batch/join.hpp"
#include "batch/task_runner.hpp"
#include "convert/shared_table.hpp"
#include "core/findings/conversion.hpp"
#include "core/loops.hpp"
#include "inputs/places.hpp"
#include "outputs/pruning.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

std::size_t& count_of(Outcome outcome, BatchSummary& summary) {
  const std::array counts{&summary.converted, &summary.copied, &summary.up_to_date, &summary.passed_over,
                          &summary.planned,   &summary.failed, &summary.edited,     &summary.pruned};
  return *counts.at(static_cast<std::size_t>(outcome));
}

/// Runs all the tasks of a batch, and reports them in order.
class BatchRunner {
 public:
  BatchRunner(std::span<Task> tasks, const Batch& batch, const BatchObserver& observer)
      : tasks_(tasks),
        batch_(batch),
        options_(batch.options),
        observer_(observer),
        runner_(batch),
        must_wait_(batch.destination().is_all_or_nothing() && !options_.dry_run),
        steps_(tasks.size() * (fits_table() ? 2 : 1)) {}

  void run_tasks() {
    if (fits_table()) fit_shared_table();
    InOrder<TaskResult> in_order([&](std::size_t index, TaskResult& result) { pass_on(&tasks_[index], result); });
    for_each_task([&](std::size_t index, std::uint64_t allowance_bytes) {
      std::optional<TaskResult> result = runner_.run(tasks_[index], allowance_bytes);
      if (!result) return false;
      if (!must_wait_) move_originals(tasks_[index], result->record);
      in_order.put(index, std::move(*result));
      return true;
    });
    in_order.flush();
  }

  bool was_cancelled() const { return steps_done_ < steps_; }

  void prune(const Leftover& leftover) {
    const std::string path = batch_.destination().path_of(leftover.name);
    TaskResult result{{.path = path, .outcome = Outcome::pruned}};
    if (const auto failure =
            failure_of([&] { options_.dry_run ? void() : batch_.writer.discard(leftover.name, result.record); })) {
      result.record.outcome = Outcome::failed;
      result.record.findings.push_back(*failure);
    }
    pass_on(nullptr, result);
  }

  BatchSummary finish() && {
    if (must_wait_ && (was_cancelled() || !batch_.writer.finish())) return {.cancelled = true};
    if (!must_wait_) batch_.writer.finish();
    summary_.cancelled = was_cancelled();
    for (auto& [task, result] : waiting_) {
      if (task != nullptr) move_originals(*task, result.record);
      report(result);
    }
    return std::move(summary_);
  }

 private:
  bool fits_table() const { return options_.shared_palette && !options_.dry_run; }

  void for_each_task(const BudgetedWork& work) {
    for_each_within_budget(tasks_.size(), batch_.executor, [&](std::size_t index, std::uint64_t allowance_bytes) {
      if (observer_.cancel != nullptr && *observer_.cancel) return true;
      if (!work(index, allowance_bytes)) return false;
      const std::lock_guard lock(observer_mutex_);
      ++steps_done_;
      if (observer_.on_progress) observer_.on_progress(steps_done_, steps_);
      return true;
    });
  }

  void fit_shared_table() {
    SharedTableFitter fitter;
    for_each_task([&](std::size_t index, std::uint64_t allowance_bytes) {
      Task& task = tasks_[index];
      bool is_put_off = false;
      task.plan([&] {
        if (!task.is_texture()) return;
        const std::optional<LoadedTask> loaded = runner_.load(task, allowance_bytes);
        is_put_off = !loaded;
        if (loaded) fitter.add(loaded->texture, options_.convert, loaded->context, batch_.executor);
      });
      return !is_put_off;
    });
    runner_.share_table(fitter.fit(options_.convert.quality.value_or(Quality::normal)));
  }

  void move_originals(const Task& task, ConversionRecord& record) const {
    const bool has_output = record.outcome != Outcome::failed && record.outcome != Outcome::passed_over;
    if (options_.move_originals.empty() || options_.dry_run || !has_output) return;
    if (const auto failure = failure_of([&] { batch_.writer.move_originals(task, record); })) {
      record.outcome = Outcome::failed;
      record.findings.push_back(*failure);
    }
  }

  // Nothing is said of an archive's members until it has been written.
  void pass_on(const Task* task, TaskResult& result) {
    std::erase_if(result.record.findings, [&](const Finding& finding) {
      return finding == conversion_finding.code("dds-rows-assumed") && std::exchange(has_warned_of_rows_, true);
    });
    const bool has_work_left = is_observed(result.record) || !options_.move_originals.empty();
    must_wait_&& has_work_left ? void(waiting_.emplace_back(task, std::move(result))) : report(result);
  }

  bool is_observed(const ConversionRecord& record) const {
    const bool needs_findings =
        (observer_.only_with_findings && record.outcome != Outcome::pruned && record.outcome != Outcome::edited) ||
        record.outcome == Outcome::passed_over;
    return observer_.on_record && !(needs_findings && record.findings.empty());
  }

  void report(const TaskResult& result) {
    const ConversionRecord& record = result.record;
    ++count_of(record.outcome, summary_);
    if (record.outcome == Outcome::converted || record.outcome == Outcome::copied) {
      summary_.input_bytes += result.input_bytes;
      summary_.output_bytes += result.output_bytes;
      if (!result.uncompressed_because.empty()) ++summary_.uncompressed[std::string(result.uncompressed_because)];
    }
    if (!is_observed(record)) return;
    const std::lock_guard lock(observer_mutex_);
    observer_.on_record(record);
  }

  std::span<Task> tasks_;
  const Batch& batch_;
  const BatchOptions& options_;
  const BatchObserver& observer_;
  TaskRunner runner_;
  bool must_wait_;
  std::size_t steps_;
  std::size_t steps_done_ = 0;
  bool has_warned_of_rows_ = false;
  std::deque<std::pair<const Task*, TaskResult>> waiting_;
  std::mutex observer_mutex_;
  BatchSummary summary_;
};

void count_other_files(std::span<const Input> inputs, std::span<const Task> tasks, BatchSummary& summary) {
  const auto is_file = [](const Input& input) { return input.type != InputType::place; };
  const auto is_taken = [&](const Task& task) { return is_file(*task.input) && task.outcome != Outcome::passed_over; };
  summary.passed_over = std::ranges::count_if(inputs, is_file) - std::ranges::count_if(tasks, is_taken);
  const auto is_picture_file = [&](const Input& input) {
    return is_file(input) && kind_by_extension(input.relative_path);
  };
  const auto is_texture_file = [&](const Task& task) { return task.is_texture() && is_picture_file(*task.input); };
  summary.screenshots = std::ranges::count_if(inputs, is_picture_file) - std::ranges::count_if(tasks, is_texture_file);
}

std::unique_ptr<const OriginalIndex> originals_for(const BatchOptions& options) {
  return options.like.empty()
             ? nullptr
             : std::make_unique<OriginalIndex>(options.like, options.convert.game, options.listing.dds_rows);
}

std::shared_ptr<const ColourTable> table_for(const BatchOptions& options) {
  std::shared_ptr<const ColourTable> table;
  if (options.palette.empty()) return table;
  if (const auto failure = failure_of([&] { table = colour_table_of(load_texture(options.palette)); }))
    throw failure_in(options.palette, *failure);
  return table;
}

}  // namespace

std::string_view name_of(Outcome outcome) {
  constexpr std::array<std::string_view, 8> names{"converted", "copied", "up-to-date", "passed-over",
                                                  "planned",   "failed", "edited",     "pruned"};
  return names.at(static_cast<std::size_t>(outcome));
}

BatchSummary convert_batch(std::span<const Input> inputs, const BatchOptions& given, const Executor& executor,
                           const BatchObserver& observer, const PruneGate& may_prune) {
  validate(given);
  if (given.join) return convert_joined(inputs, given, executor, observer);
  BatchOptions options = given;
  if (options.prune && options.overwrite == Overwrite::never) options.overwrite = Overwrite::older;
  const Target target = target_of(options.output);
  const std::unique_ptr<const OriginalIndex> originals = originals_for(options);
  std::vector<Task> tasks = select_tasks(inputs, options, target, originals.get());
  const std::unique_ptr<Destination> destination = destination_for(target, options, observer.cancel);
  Writer writer(target, options, *destination);
  const Batch batch{options, target, writer, originals.get(), executor, table_for(options)};
  plan_tasks(tasks, batch);

  BatchRunner runner(tasks, batch, observer);
  runner.run_tasks();
  if (options.prune && !runner.was_cancelled()) {
    for (const Leftover& leftover : find_leftovers(inputs, tasks, options, writer)) {
      if (leftover.input.empty() || may_prune(leftover.input)) runner.prune(leftover);
    }
  }
  BatchSummary summary = std::move(runner).finish();
  count_other_files(inputs, tasks, summary);
  return summary;
}

BatchSummary convert_batch(std::span<const Input> inputs, const BatchOptions& options, const Executor& executor,
                           const BatchObserver& observer) {
  return convert_batch(inputs, options, executor, observer, [](const std::string&) { return true; });
}

ConversionPreview preview_conversion(const Input& input, const BatchOptions& given, const Executor& executor) {
  validate(given);
  BatchOptions options = given;
  options.keeps_record = false;
  options.move_originals.clear();
  options.dry_run = true;
  const Target target = target_of(options.output);
  const std::unique_ptr<Destination> real = destination_for(target, options, nullptr);
  options.dry_run = false;
  const std::unique_ptr<const OriginalIndex> originals = originals_for(options);
  std::vector<Task> tasks = select_tasks({&input, 1}, options, target, originals.get());
  std::vector<NewFile> files;
  const std::unique_ptr<Destination> memory = preview_destination(*real, files);
  Writer writer(target, options, *memory);
  const Batch batch{options, target, writer, originals.get(), executor, table_for(options)};
  plan_tasks(tasks, batch);

  ConversionPreview preview;
  const BatchObserver observer{.on_record = [&](const ConversionRecord& record) { preview.record = record; }};
  BatchRunner(tasks, batch, observer).run_tasks();
  if (const std::optional<TextureInfo>& info = preview.record.info; info && !files.empty()) {
    preview.texture =
        Texture::read(files.front().content->read_all(),
                      {.name = files.front().name, .loose_txi = info->loose_txi, .dds_row_order = info->row_order});
  }
  return preview;
}

}  // namespace retrotex
