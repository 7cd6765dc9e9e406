#include <algorithm>
#include <array>
#include <deque>
#include <mutex>
#include <utility>

#include "batch/planning.hpp"
#include "convert/shared_table.hpp"
#include "core/loops.hpp"
#include "core/text.hpp"
#include "inputs/reading.hpp"
#include "inputs/roles.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

void add_new_findings(Findings& findings, const Findings& more) {
  for (const Finding& finding : more) {
    const auto is_same = [&](const Finding& old) { return old.code == finding.code && old.message == finding.message; };
    if (std::none_of(findings.begin(), findings.end(), is_same)) findings.push_back(finding);
  }
}

struct Result {
  ConversionRecord record;
  std::uint64_t input_bytes = 0;
  std::uint64_t output_bytes = 0;
};

// A task's texture, and all else that its conversion needs.
struct Loaded {
  Texture texture;
  ConvertContext context;
};

class Runner {
 public:
  Runner(std::span<Task> tasks, const Batch& batch, const BatchObserver& observer)
      : tasks_(tasks),
        batch_(batch),
        options_(batch.options),
        observer_(observer),
        steps_(tasks.size() * (fits_table() ? 2 : 1)),
        context_{.extension = lower_extension(batch.target.file_name),
                 .dds_row_order = batch.destination.dds_row_order()} {}

  BatchSummary run() && {
    if (fits_table()) fit_shared_table();
    const bool must_wait = batch_.destination.is_all_or_nothing() && !options_.dry_run;
    std::deque<std::pair<std::size_t, Result>> waiting;
    InOrder<Result> in_order([&](std::size_t index, Result& result) {
      const bool has_work_left = is_observed(result.record) || !options_.move_originals.empty();
      if (!must_wait || !has_work_left) return report(result);
      waiting.emplace_back(index, std::move(result));
    });
    for_each_task([&](std::size_t index, std::uint64_t allowance_bytes) {
      std::optional<Result> result = result_of(tasks_[index], allowance_bytes);
      if (!result) return false;
      if (!must_wait) move_originals(tasks_[index], result->record);
      in_order.put(index, std::move(*result));
      return true;
    });
    in_order.flush();
    summary_.cancelled = steps_done_ < steps_ || (must_wait && !batch_.destination.finish());
    if (summary_.cancelled && must_wait) return {.cancelled = true};
    for (auto& [index, result] : waiting) {
      move_originals(tasks_[index], result.record);
      report(result);
    }
    return summary_;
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

  std::optional<Loaded> load(const Task& task, std::uint64_t allowance_bytes) const {
    if (options_.convert.resize.value_or(Size()).area() * sizeof(Rgba) > allowance_bytes) return {};
    std::optional<Texture> texture = read_input_within(*task.input, options_.repairs, allowance_bytes);
    if (!texture) return {};
    Loaded loaded{std::move(*texture), context_};
    loaded.context.role = choose_role(*task.input, loaded.texture.info()).confirmed(loaded.texture);
    if (task.original == nullptr) return loaded;
    const auto failure =
        failure_of([&] { loaded.context.like = read_input_within(*task.original, {}, allowance_bytes); });
    if (failure) throw failure_in(task.original->file.path, *failure);
    return loaded.context.like ? std::optional(std::move(loaded)) : std::nullopt;
  }

  void fit_shared_table() {
    SharedTableFitter fitter;
    for_each_task([&](std::size_t index, std::uint64_t allowance_bytes) {
      Task& task = tasks_[index];
      bool is_put_off = false;
      task.plan([&] {
        if (!task.is_texture()) return;
        const std::optional<Loaded> loaded = load(task, allowance_bytes);
        is_put_off = !loaded;
        if (loaded) fitter.add(loaded->texture, options_.convert, loaded->context, batch_.executor);
      });
      return !is_put_off;
    });
    context_.table = fitter.fit(options_.convert.quality.value_or(Quality::normal));
  }

  // Nothing if the task must wait for a larger allowance.
  std::optional<Result> result_of(const Task& task, std::uint64_t allowance_bytes) const {
    Result result{{.path = task.input->file.path, .findings = task.findings}};
    ConversionRecord& record = result.record;
    if (task.outcome) {
      record.outcome = *task.outcome;
      if (task.outcome == Outcome::up_to_date) list_outputs(task, record);
      return result;
    }
    bool is_put_off = false;
    const std::optional<Finding> failure = failure_of([&] {
      if (options_.dry_run) return rehearse(task, record);
      if (!task.is_texture()) return copy(task, result);
      const std::optional<Loaded> loaded = load(task, allowance_bytes);
      is_put_off = !loaded;
      if (loaded) convert_outputs(task, *loaded, result);
    });
    if (failure && record.outputs.empty() && was_crowded_out(*failure, allowance_bytes)) return {};
    if (failure) record.findings.push_back(*failure);
    return is_put_off ? std::nullopt : std::optional(std::move(result));
  }

  void list_outputs(const Task& task, ConversionRecord& record) const {
    for (const Output& output : task.outputs) record.outputs.push_back(batch_.destination.path_of(output.name));
  }

  void rehearse(const Task& task, ConversionRecord& record) const {
    if (task.is_texture()) add_new_findings(record.findings, describe_input(*task.input, options_.repairs).findings);
    list_outputs(task, record);
    record.outcome = Outcome::planned;
  }

  void copy(const Task& task, Result& result) const {
    result.input_bytes = result.output_bytes = open_input(*task.input)->size();
    const bool changed = batch_.destination.copy(task, task.outputs.front().name, result.record);
    result.record.outcome = changed ? Outcome::copied : Outcome::up_to_date;
  }

  void convert_outputs(const Task& task, const Loaded& loaded, Result& result) const {
    ConversionRecord& record = result.record;
    add_new_findings(record.findings, loaded.texture.info().findings);
    result.input_bytes = loaded.texture.info().file_bytes;
    bool changed = false;
    for (const Output& output : task.outputs) {
      Converted converted = convert(loaded.texture, options_for(output, batch_), loaded.context, batch_.executor);
      add_new_findings(record.findings, std::exchange(converted.info.findings, {}));
      changed |= batch_.destination.store(task, output.name, converted, record);
      result.output_bytes += converted.file.size();
      if (record.info) continue;
      record.info = std::move(converted.info);
      record.info->header = std::vector<HeaderField>();  // An archive's records all wait for it to be written.
      record.method = converted.method;
    }
    record.outcome = changed ? Outcome::converted : Outcome::up_to_date;
  }

  void move_originals(const Task& task, ConversionRecord& record) const {
    const bool has_output = record.outcome != Outcome::failed && record.outcome != Outcome::passed_over;
    if (options_.move_originals.empty() || options_.dry_run || !has_output) return;
    if (const auto failure = failure_of([&] { batch_.destination.move_originals(task, record); })) {
      record.outcome = Outcome::failed;
      record.findings.push_back(*failure);
    }
  }

  bool is_observed(const ConversionRecord& record) const {
    const bool needs_findings = observer_.only_with_findings || record.outcome == Outcome::passed_over;
    return observer_.on_record && !(needs_findings && record.findings.empty());
  }

  void report(const Result& result) {
    const ConversionRecord& record = result.record;
    const std::array counts{&summary_.converted,   &summary_.copied,  &summary_.up_to_date,
                            &summary_.passed_over, &summary_.planned, &summary_.failed};
    if (record.outcome != Outcome::passed_over) ++*counts.at(static_cast<std::size_t>(record.outcome));
    if (record.outcome == Outcome::converted || record.outcome == Outcome::copied) {
      summary_.input_bytes += result.input_bytes;
      summary_.output_bytes += result.output_bytes;
    }
    if (!is_observed(record)) return;
    const std::lock_guard lock(observer_mutex_);
    observer_.on_record(record);
  }

  std::span<Task> tasks_;
  const Batch& batch_;
  const BatchOptions& options_;
  const BatchObserver& observer_;
  std::size_t steps_;
  std::size_t steps_done_ = 0;
  ConvertContext context_;
  std::mutex observer_mutex_;
  BatchSummary summary_;
};

std::size_t count_passed_over(std::span<const Input> inputs, std::span<const Task> tasks) {
  return inputs.size() - std::count_if(tasks.begin(), tasks.end(), [](const Task& task) {
           return task.outcome != Outcome::passed_over || task.input->type == InputType::place;
         });
}

}  // namespace

std::string_view name_of(Outcome outcome) {
  constexpr std::array<std::string_view, 6> names{"converted",   "copied",  "up-to-date",
                                                  "passed-over", "planned", "failed"};
  return names.at(static_cast<std::size_t>(outcome));
}

BatchSummary convert_batch(std::span<const Input> inputs, const BatchOptions& options, const Executor& executor,
                           const BatchObserver& observer) {
  validate(options);
  const Target target = target_of(options.output);
  std::vector<Task> tasks = select_tasks(inputs, options, target);
  std::optional<OriginalIndex> like;
  if (!options.like.empty()) like.emplace(options.like, options.convert.game, options.listing.dds_rows);
  const std::unique_ptr<Destination> destination = destination_for(target, options, observer.cancel);
  const Batch batch{options, target, *destination, like ? &*like : nullptr, executor};
  plan_tasks(tasks, batch);
  BatchSummary summary = Runner(tasks, batch, observer).run();
  summary.passed_over = count_passed_over(inputs, tasks);
  return summary;
}

ConversionPreview preview_conversion(const Input& input, const BatchOptions& options, const Executor& executor) {
  validate(options);
  const Target target = target_of(options.output);
  std::vector<Task> tasks = select_tasks({&input, 1}, options, target);
  std::optional<OriginalIndex> like;
  if (!options.like.empty()) like.emplace(options.like, options.convert.game, options.listing.dds_rows);
  BatchOptions looking = options;
  looking.dry_run = true;
  const std::unique_ptr<Destination> real = destination_for(target, looking, nullptr);
  ConversionPreview preview;
  const std::unique_ptr<Destination> memory = preview_destination(*real, preview.texture);
  const Batch batch{options, target, *memory, like ? &*like : nullptr, executor};
  plan_tasks(tasks, batch);
  Runner(tasks, batch, {.on_record = [&](const ConversionRecord& record) { preview.record = record; }}).run();
  return preview;
}

}  // namespace retrotex
