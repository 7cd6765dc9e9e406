#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>
#include <utility>

#include "cli/console.hpp"
#include "cli/verb.hpp"
#include "common/json.hpp"
#include "common/text.hpp"
#include "retrotex/batch.hpp"
#include "retrotex/system.hpp"

namespace retrotex::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::vector<Option> all_options() {
  std::vector<Option> options{{"output", "OUT", "The folder, archive or file to write", 'o'}};
  for (const OptionSpec& spec : batch_option_specs()) options.push_back(option_of(spec));
  options.insert(options.end(),
                 {json_option(), {"quiet", "", "Print only warnings and errors", 'q'}, threads_option()});
  return options;
}

BatchOptions batch_options_of(const Arguments& arguments, const std::string& output) {
  BatchOptions options{.output = output};
  arguments.apply(batch_option_specs(), options);
  validate(options);
  if (output == "-" && arguments.has("json")) throw UsageError("--json and the texture cannot share standard output");
  if (output == "-" && !options.dry_run && os::is_terminal(os::Stream::output)) {
    throw UsageError("standard output is a terminal; redirect it, or name a file");
  }
  return options;
}

std::string summary_text(const BatchSummary& summary, Clock::duration taken, bool is_dry_run) {
  std::vector<std::string> parts;
  const auto add = [&](std::size_t count, std::string_view what) {
    if (count > 0) parts.push_back(fmt::format("{} {}", count, what));
  };
  add(summary.converted, "converted");
  add(summary.planned, "planned");
  add(summary.copied, "copied");
  add(summary.up_to_date, "up to date");
  add(summary.edited, "edited and kept");
  add(summary.pruned, is_dry_run ? "to be pruned" : "pruned");
  if (parts.empty()) parts.emplace_back("0 converted");
  add(summary.passed_over, "passed over");
  add(summary.failed, "failed");
  std::string text = fmt::format("{}", fmt::join(parts, ", "));
  if (summary.converted + summary.copied > 0) {
    text += fmt::format(" ({} to {} in {:.2f} s)", apps::bytes_text(summary.input_bytes),
                        apps::bytes_text(summary.output_bytes), std::chrono::duration<double>(taken).count());
  }
  parts.clear();
  for (const auto& [reason, count] : summary.uncompressed) parts.push_back(fmt::format("{} ({})", reason, count));
  if (!parts.empty()) text += fmt::format("\nLeft uncompressed: {}", fmt::join(parts, ", "));
  if (summary.screenshots > 0) {
    text += fmt::format("\nTaken for screenshots: {}; --match converts them",
                        apps::counted(summary.screenshots, "JPEG, WebP, BMP or PPM file"));
  }
  return text + '\n';
}

class Presenter {
 public:
  explicit Presenter(const Arguments& arguments)
      : as_json_(arguments.has("json")),
        is_quiet_(arguments.has("quiet")),
        is_dry_run_(arguments.has("dry-run")),
        bar_(!is_quiet_),
        printer_(as_json_    ? Severity::error
                 : is_quiet_ ? Severity::warning
                             : Severity::note,
                 &bar_) {}

  BatchObserver observer(const BatchOptions& options) {
    return {.on_record = [this](const ConversionRecord& record) { show(record); },
            .on_progress = [this](std::size_t done, std::size_t total) { bar_.show(done, total); },
            .cancel = &os::catch_interrupt(),
            .only_with_findings = !as_json_ && !options.dry_run && !options.watch};
  }

  void show(const ConversionRecord& record) {
    printer_.print(record.path, record.findings);
    if (as_json_) return print(apps::json_line(record));
    if (record.outcome == Outcome::pruned && (is_dry_run_ || !is_quiet_))
      print(printable((is_dry_run_ ? "would remove " : "removed ") + record.path) + '\n');
    if (record.outcome == Outcome::edited && !is_quiet_)
      print(printable(fmt::format("kept the edits to {}", fmt::join(record.outputs, " or "))) + '\n');
    const bool is_change = record.outcome == Outcome::converted || record.outcome == Outcome::copied;
    if (record.outcome != Outcome::planned && !(lists_changes_ && is_change)) return;
    for (const std::string& output : record.outputs) print(printable(record.path + " -> " + output) + '\n');
  }

  /// The first pass of a watch gets a summary, and the later ones a line for each file.
  void end_pass(const BatchSummary& summary) {
    if (std::exchange(has_ended_pass_, true)) return;
    summarise(summary);
    if (!is_quiet_) print_message("Watching for changes. Ctrl-C stops.\n");
    lists_changes_ = !is_quiet_;
    printer_.show_every_finding();
  }

  void summarise(const BatchSummary& summary) {
    bar_.hide();
    printer_.finish();
    if (!is_quiet_) print_message(summary_text(summary, Clock::now() - start_, is_dry_run_));
  }

  int finish(const BatchSummary& summary) {
    summarise(summary);
    if (!summary.cancelled) return summary.failed > 0 ? exit_failure : exit_success;
    print_message(
        "retrotex: interrupted; every output is whole, and the same command with --update finishes the job\n");
    return exit_interrupted;
  }

 private:
  void print(std::string_view text) {
    bar_.hide();
    print_result(text);
  }

  bool as_json_;
  bool is_quiet_;
  bool is_dry_run_;
  bool lists_changes_ = false;
  bool has_ended_pass_ = false;
  Clock::time_point start_ = Clock::now();
  ProgressBar bar_;
  FindingPrinter printer_;
};

int run_convert(const Arguments& given) {
  Arguments arguments = given;
  const bool has_two_paths = !arguments.has("output");
  if (has_two_paths && arguments.operands.size() != 2) {
    throw UsageError("give two paths, IN and OUT, or any number of inputs and -o OUT");
  }
  const std::string output = has_two_paths ? arguments.operands.back() : arguments.value("output");
  if (has_two_paths) arguments.operands.pop_back();
  const BatchOptions options = batch_options_of(arguments, output);
  const Executor executor(threads_of(arguments));

  Presenter presenter(arguments);
  const std::span paths = input_paths_of(arguments);
  try {
    if (has_two_paths) validate_two_paths(paths.front(), output);
    if (options.watch) {
      watch_batch(paths, options, executor, presenter.observer(options),
                  [&](const BatchSummary& summary) { presenter.end_pass(summary); });
      return exit_success;
    }
    const Mod mod(paths, list_options_for(options));
    return presenter.finish(convert_batch(mod.inputs(), options, executor, presenter.observer(options)));
  } catch (const Error& error) {
    presenter.show({.path = output, .outcome = Outcome::failed, .findings = {error.finding()}});
    return exit_failure;
  }
}

}  // namespace

Verb convert_verb() {
  return {.name = "convert",
          .summary = "Convert textures, and pack or unpack archives",
          .usage = {"IN OUT [options]", "INPUT... -o OUT [options]"},
          .details =
              "An INPUT is a file, a folder, an archive or a game's folder. OUT is a file if it has a texture's "
              "extension, and an archive if it ends in .erf, .mod or .hak. Otherwise it is a folder, which gets the "
              "same subfolders as the inputs. A path of - means standard input or output. Most jobs need only one "
              "option: --to png to get pictures out, --like to put them back, or --game to build a mod. Nothing is "
              "replaced without --force or --update.",
          .options = all_options(),
          .examples = {"wall.3df wall.png", "swpc_tex_tpa.erf -o art --to png",
                       "art -o Override --game kotor --like swpc_tex_tpa.erf", "art -o mymod.hak --game nwnee",
                       "Override -o Override --game kotor --match \"*.tga\" --move-originals Backup",
                       "logo.png logo.3df --format p8 --game voodoo"},
          .run = run_convert};
}

}  // namespace retrotex::cli
