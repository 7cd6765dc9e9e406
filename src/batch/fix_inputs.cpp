#include <algorithm>
#include <map>
#include <set>

#include "archives/resource.hpp"
#include "batch/fix_plan.hpp"
#include "core/loops.hpp"
#include "core/text.hpp"
#include "inputs/reading.hpp"
#include "outputs/archive_update.hpp"
#include "outputs/originals_folder.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"
#include "platform/pending_file.hpp"

namespace retrotex {
namespace {

// One for each stage, and as many again for faults that only mending another brings to light.
constexpr int most_passes = 8;

void validate(std::span<const std::string> paths, const FixOptions& fixing) {
  if (std::ranges::count(paths, standard_stream) > 0) throw UsageError("--fix cannot change standard input");
  const std::string& folder = fixing.move_originals;
  if (folder.empty() && fixing.dry_run) return;
  if (folder.empty()) throw UsageError("--fix needs --move-originals DIR, to keep the files that it changes");
  os::FileType type = os::FileType::missing;
  failure_of([&] { type = os::status_of(folder).type; });
  if (type != os::FileType::folder &&
      (type != os::FileType::missing || is_archive_extension(lower_extension(folder)))) {
    throw UsageError("--move-originals takes a folder, not a file or an archive");
  }
  for (const std::string& path : paths) {
    bool is_inside = false;
    failure_of([&] { is_inside = lies_within(os::real_path(path), os::real_path(folder)); });
    if (is_inside) throw UsageError("--move-originals needs a folder that holds none of the inputs");
  }
}

// A full disk fails each mending by itself, and a smaller one may yet fit.
std::optional<Finding> any_failure_of(const std::function<void()>& work) {
  try {
    return failure_of(work);
  } catch (const FatalError& error) {
    return error.finding();
  }
}

std::string name_served_by(const Input& input) {
  const std::string name = lookup_name(input);
  return name.ends_with(".txi") ? std::string(without_extension(name)) : name;
}

/// What came of one mending. Its record holds where the originals went.
struct Attempt {
  const Mending* mending;
  ConversionRecord originals;
  std::optional<Finding> failure;
  bool is_done = false;
};

class Fixer {
 public:
  Fixer(std::span<const std::string> paths, ListOptions listing, const CheckOptions& options, const FixOptions& fixing,
        const Executor& executor)
      : paths_(paths.begin(), paths.end()),
        listing_(std::move(listing)),
        options_(options),
        originals_(fixing.move_originals),
        executor_(executor) {}

  std::vector<CheckRecord> run() && {
    std::vector<CheckRecord> records = pass(list_inputs(paths_, listing_));
    if (past_.empty()) return finished(std::move(records));
    // Only the names that changed can need more, so only their files are read again.
    for (int count = 1; count < most_passes && !changed_names_.empty() && !is_cancelled(); ++count) {
      pass(inputs_named(changed_names_));
    }
    // What was mended is known only from the result, so an interrupted run must still look at those names.
    const std::vector<Input> result = is_cancelled() ? inputs_named(fixable_names_) : list_inputs(paths_, listing_);
    CheckOptions to_the_end = options_;
    to_the_end.cancel = nullptr;
    return finished(check_inputs(result, to_the_end, executor_));
  }

 private:
  bool is_cancelled() const { return options_.cancel != nullptr && *options_.cancel; }

  std::vector<Input> inputs_named(const std::set<std::string>& names) const {
    std::vector<Input> inputs = list_inputs(paths_, listing_);
    std::erase_if(inputs, [&](const Input& input) { return !names.contains(name_served_by(input)); });
    return inputs;
  }

  std::vector<CheckRecord> pass(std::span<const Input> inputs) {
    CheckRun run(inputs, options_, executor_);
    const std::vector<Mending> mendings = plan_mendings(run, executor_);
    std::map<std::string_view, Stage> first_stages;
    for (const Mending& mending : mendings) {
      Stage& first = first_stages.try_emplace(mending.name, mending.stage).first->second;
      first = std::min(first, mending.stage);
      fixable_names_.insert(mending.name);
    }
    std::map<std::string_view, std::vector<Attempt>> by_archive;
    for (const Mending& mending : mendings) {
      if (mending.stage != first_stages[mending.name] || failed_names_.contains(mending.name)) continue;
      by_archive[mending.changes.front().file.archive].push_back({&mending});
    }
    for (auto& [archive, attempts] : by_archive) {
      archive.empty() ? mend_files(attempts) : mend_archive(std::string(archive), attempts);
    }
    std::vector<CheckRecord> records = run.take_records();
    changed_names_.clear();
    for (const CheckRecord& record : records) remember_fixable(record);
    for (const auto& [archive, attempts] : by_archive) {
      for (const Attempt& attempt : attempts) remember(attempt);
    }
    return records;
  }

  void for_each_attempt(std::vector<Attempt>& attempts, const std::function<void(Attempt&)>& work) const {
    for_each_within_budget(attempts.size(), executor_, [&](std::size_t index, std::uint64_t allowance_bytes) {
      Attempt& attempt = attempts[index];
      if (is_cancelled()) return true;
      if (attempt.mending->picture_bytes > allowance_bytes) return false;
      attempt.failure = any_failure_of([&] { work(attempt); });
      attempt.is_done = !attempt.failure;
      return true;
    });
  }

  // What an earlier pass wrote is no original.
  void keep_original(const FileChange& change, Attempt& attempt) const {
    if (change.is_new || written_.contains(change.file.path)) return;
    originals_.keep_copy(change.file, change.relative_path, attempt.originals);
  }

  void mend_files(std::vector<Attempt>& attempts) const {
    std::set<std::string> folders;
    for (const Attempt& attempt : attempts) folders.insert(folder_of(attempt.mending->changes.front().file.path));
    for (const std::string& folder : folders) failure_of([&] { remove_abandoned_files(folder, Folder(folder)); });
    for_each_attempt(attempts, [&](Attempt& attempt) {
      for (const FileChange& change : attempt.mending->changes) {
        if (!change.content) {
          originals_.move(change.file.path, change.relative_path, attempt.originals);
          continue;
        }
        keep_original(change, attempt);
        // Where the path is a link, the mended bytes belong in the file that it leads to.
        PendingFile file(change.is_new ? change.file.path : os::real_path(change.file.path), Durability::on_disk);
        file.write(change.content(executor_).span());
        file.publish(!change.is_new);
      }
    });
  }

  void mend_archive(const std::string& path, std::vector<Attempt>& attempts) const {
    if (is_cancelled()) return;
    bool is_committed = false;
    const std::optional<Finding> failure = any_failure_of([&] {
      // Reading under the lock fails if another process has changed the archive since it was listed.
      ArchiveUpdate update(path, ArchiveUpdate::Use::change, options_.cancel);
      for_each_attempt(attempts, [&](Attempt& attempt) {
        for (const FileChange& change : attempt.mending->changes) keep_original(change, attempt);
        for (const FileChange& change : attempt.mending->changes) {
          const std::string name(last_part(change.file.path));
          const auto rank = static_cast<std::size_t>(&attempt - attempts.data());
          change.content ? update.put(rank, name, change.content(executor_)) : update.remove(name);
        }
      });
      is_committed = update.commit();
    });
    for (Attempt& attempt : attempts) {
      attempt.is_done = attempt.is_done && is_committed;
      if (!attempt.failure) attempt.failure = failure;
    }
  }

  void remember_fixable(const CheckRecord& record) {
    if (std::ranges::none_of(record.findings, &Finding::fixable)) return;
    CheckRecord& past = past_.try_emplace(record.path, CheckRecord{record.path, record.type}).first->second;
    const Findings known = past.findings;
    std::ranges::copy_if(record.findings, std::back_inserter(past.findings), [&](const Finding& finding) {
      return finding.fixable && std::ranges::count(known, finding.code, &Finding::code) == 0;
    });
  }

  void remember(const Attempt& attempt) {
    const Mending& mending = *attempt.mending;
    CheckRecord& past = past_.try_emplace(mending.path, CheckRecord{mending.path}).first->second;
    std::ranges::copy(attempt.originals.moved, std::back_inserter(past.moved));
    Findings& remarks = remarks_[mending.path];
    std::ranges::copy(attempt.originals.findings, std::back_inserter(remarks));
    if (attempt.failure) {
      remarks.push_back(*attempt.failure);
      failed_names_.insert(mending.name);
    }
    if (!attempt.is_done) return;
    past.changes.push_back(mending.text);
    changed_names_.insert(mending.name);
    for (const FileChange& change : mending.changes) {
      if (change.content) written_.insert(change.file.path);
      if (!change.content) forget_path(change.file.path, mending.changes.front(), mending.stage);
    }
  }

  // A file that was named by itself is checked under its new name, or not at all.
  void forget_path(const std::string& path, const FileChange& first_change, Stage stage) {
    if (stage == Stage::clash) {
      std::erase(paths_, path);
    } else {
      std::ranges::replace(paths_, path, first_change.file.path);
    }
  }

  void add_past(CheckRecord& record, CheckRecord past) {
    std::erase_if(past.findings, [&](const Finding& finding) {
      return std::ranges::count(record.findings, finding.code, &Finding::code) > 0;
    });
    for (Finding& finding : past.findings) finding.fixed = true;
    record.findings.insert(record.findings.begin(), past.findings.begin(), past.findings.end());
    std::ranges::copy(remarks_[record.path], std::back_inserter(record.findings));
    record.changes = std::move(past.changes);
    record.moved = std::move(past.moved);
  }

  // The records of files that are gone come first.
  std::vector<CheckRecord> finished(std::vector<CheckRecord> records) {
    for (CheckRecord& record : records) {
      record.changes.clear();
      if (auto past = past_.extract(record.path)) add_past(record, std::move(past.mapped()));
    }
    std::vector<CheckRecord> all;
    for (auto& [path, past] : past_) add_past(all.emplace_back(CheckRecord{path, InputType::other}), std::move(past));
    std::ranges::move(records, std::back_inserter(all));
    for (CheckRecord& record : all) {
      for (Finding& finding : record.findings) finding.fixed = finding.fixed.value_or(false);
    }
    return all;
  }

  std::vector<std::string> paths_;
  ListOptions listing_;
  const CheckOptions& options_;
  OriginalsFolder originals_;
  const Executor& executor_;

  std::set<std::string> changed_names_;  ///< By the latest pass.
  std::set<std::string> fixable_names_;
  std::set<std::string> failed_names_;
  std::set<std::string> written_;
  std::map<std::string, CheckRecord> past_;  ///< By path: the findings that were fixable, and what was done.
  std::map<std::string, Findings> remarks_;  ///< By path: failures, and originals that needed a number.
};

}  // namespace

std::vector<CheckRecord> fix_inputs(std::span<const std::string> paths, const ListOptions& listing,
                                    const CheckOptions& options, const FixOptions& fixing, const Executor& executor) {
  validate(paths, fixing);
  ListOptions own_listing = listing;
  if (!own_listing.game) own_listing.game = options.game;
  if (!fixing.move_originals.empty()) own_listing.skip.push_back(fixing.move_originals);
  own_listing.cancel = nullptr;  // Half a listing would hide the namesakes that a mending must respect.
  if (fixing.dry_run) return check_inputs(list_inputs(paths, own_listing), options, executor);
  return Fixer(paths, std::move(own_listing), options, fixing, executor).run();
}

}  // namespace retrotex
