#include <algorithm>
#include <chrono>
#include <map>
#include <set>

#include "batch/convert_batch.hpp"
#include "batch/recipe.hpp"
#include "platform/change_signal.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto cancel_check_interval = 100ms;
// A save is several writes. This waits for a pause in them, but not for ever.
constexpr auto quiet_time = 40ms;
constexpr auto longest_wait_for_quiet = 250ms;
// A file that cannot be read may still be being saved.
constexpr auto patience_with_failure = 2s;
// Editors save by deleting and renaming.
constexpr auto patience_with_absence = 5s;

/// Remembers since when each of some things has been seen in every pass.
class Streaks {
 public:
  /// How long it has lasted, this pass included.
  Clock::duration see(const std::string& key) {
    const auto old = earlier_.find(key);
    return Clock::now() - current_.try_emplace(key, old != earlier_.end() ? old->second : Clock::now()).first->second;
  }

  void end_pass() { earlier_ = std::exchange(current_, {}); }

 private:
  std::map<std::string, Clock::time_point> earlier_, current_;
};

class Watcher {
 public:
  Watcher(std::span<const std::string> paths, const BatchOptions& options, const Executor& executor,
          const BatchObserver& observer, const std::function<void(const BatchSummary&)>& on_pass)
      : paths_(paths), options_(options), executor_(executor), observer_(observer), on_pass_(on_pass) {
    if (options_.overwrite == Overwrite::never) options_.overwrite = Overwrite::older;
  }

  void run() {
    while (!is_cancelled()) {
      // It starts before the listing, so that no save can fall between the two.
      os::ChangeSignal signal(folders_to_watch());
      const Mod mod(paths_, list_options_for(options_));
      // Our own outputs raise the signal too, where they lie among the inputs.
      const Digest before = std::exchange(all_stamps_, take_stamps(mod));
      if (is_first_pass_ || before != all_stamps_ || is_due()) run_pass(mod);
      while (!is_cancelled() && !is_due() && !signal.wait(cancel_check_interval)) {
      }
      for (const auto start = Clock::now(); Clock::now() - start < longest_wait_for_quiet && signal.wait(quiet_time);) {
      }
    }
  }

 private:
  bool is_cancelled() const { return observer_.cancel != nullptr && *observer_.cancel; }
  bool is_due() const { return Clock::now() >= next_pass_; }
  void come_back_in(Clock::duration wait) { next_pass_ = std::min(next_pass_, Clock::now() + wait); }

  std::vector<std::string> folders_to_watch() const {
    std::set<std::string> folders;
    for (const std::string& path : paths_) {
      const bool is_file = os::type_of(path) == os::FileType::file;
      folders.insert(is_file ? folder_of(os::absolute_path(path)) : path);
    }
    return {folders.begin(), folders.end()};
  }

  Digest take_stamps(const Mod& mod) {
    DigestMaker all;
    stamps_.clear();
    for (const Input& input : mod.inputs()) {
      Digest& stamp = stamps_[input.file.path];
      failure_of([&] { stamp = stamps_of(input); });
      all.add(input.file.path, stamp, input.findings.size());
    }
    return all.digest();
  }

  void run_pass(const Mod& mod) {
    next_pass_ = Clock::time_point::max();
    reported_failures_ = 0;
    has_reported_ = false;
    const BatchObserver filter{.on_record = [&](const ConversionRecord& record) { consider(record); },
                               .on_progress = observer_.on_progress,
                               .cancel = observer_.cancel};
    BatchSummary summary;
    try {
      summary = convert_batch(mod.inputs(), options_, executor_, filter, [&](const std::string& input) {
        return has_lasted(absences_, input, patience_with_absence);
      });
    } catch (const Error& error) {
      consider({.path = options_.output, .findings = {error.finding()}});
    } catch (const UsageError&) {
      // Later, it is the inputs that have changed, and they may change back.
      if (is_first_pass_) throw;
    }
    summary.failed = reported_failures_;
    if (on_pass_ && (is_first_pass_ || has_reported_)) on_pass_(summary);
    failures_.end_pass();
    absences_.end_pass();
    told_before_ = std::exchange(told_, {});
    options_.overwrite = Overwrite::older;
    is_first_pass_ = false;
  }

  bool has_lasted(Streaks& streaks, const std::string& key, Clock::duration patience) {
    const Clock::duration lasted = streaks.see(key);
    if (lasted < patience) come_back_in(patience - lasted);
    return lasted >= patience;
  }

  void consider(const ConversionRecord& record) {
    const bool is_change =
        record.outcome == Outcome::converted || record.outcome == Outcome::copied || record.outcome == Outcome::pruned;
    if (!is_change && record.findings.empty() && record.outcome != Outcome::edited) return;
    const bool has_failed = record.outcome == Outcome::failed;
    std::string news = record.path + '\0' + std::to_string(stamps_[record.path]);
    if (has_failed) news += record.findings.back().message;
    if (has_failed && !has_lasted(failures_, news, patience_with_failure)) return;
    told_.insert(news);
    if (!is_change && told_before_.contains(news)) return;
    has_reported_ = true;
    reported_failures_ += has_failed ? 1 : 0;
    if (observer_.on_record && !(observer_.only_with_findings && record.findings.empty())) observer_.on_record(record);
  }

  std::span<const std::string> paths_;
  BatchOptions options_;
  const Executor& executor_;
  const BatchObserver& observer_;
  const std::function<void(const BatchSummary&)>& on_pass_;
  bool is_first_pass_ = true;
  Clock::time_point next_pass_ = Clock::time_point::max();
  std::unordered_map<std::string, Digest> stamps_;
  Digest all_stamps_ = unknown_digest;
  Streaks failures_, absences_;
  std::set<std::string> told_, told_before_;
  std::size_t reported_failures_ = 0;
  bool has_reported_ = false;
};

}  // namespace

void watch_batch(std::span<const std::string> paths, const BatchOptions& options, const Executor& executor,
                 const BatchObserver& observer, const std::function<void(const BatchSummary&)>& on_pass) {
  BatchOptions watching = options;
  watching.watch = true;
  validate(watching);
  if (std::ranges::count(paths, standard_stream) > 0)
    throw UsageError("--watch needs files or folders, not standard input");
  Watcher(paths, watching, executor, observer, on_pass).run();
}

}  // namespace retrotex
