#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "cli/console.hpp"
#include "cli/verb.hpp"
#include "common/inspection_json.hpp"
#include "common/text.hpp"
#include "retrotex/system.hpp"

namespace retrotex::cli {
namespace {

bool was_fixed(const Finding& finding) {
  return finding.fixed.value_or(false);
}

struct Totals {
  std::uint64_t textures = 0;
  std::uint64_t memory_bytes = 0;
  std::array<std::uint64_t, 3> by_severity{};
  std::uint64_t fixable = 0;
  std::uint64_t fixed = 0;

  std::uint64_t count(Severity severity) const { return by_severity.at(static_cast<std::size_t>(severity)); }

  void add(const CheckRecord& record) {
    textures += record.type == InputType::texture ? 1 : 0;
    memory_bytes += record.memory_bytes.value_or(0);
    for (const Finding& finding : record.findings) {
      if (is_detail(finding)) continue;
      ++(was_fixed(finding) ? fixed : by_severity.at(static_cast<std::size_t>(finding.severity)));
      fixable += finding.fixable ? 1 : 0;
    }
  }

  std::string line() const {
    return fmt::format("{} checked, {} of texture memory: {}, {}, {}\n", apps::counted(textures, "texture"),
                       apps::bytes_text(memory_bytes), apps::counted(count(Severity::error), "error"),
                       apps::counted(count(Severity::warning), "warning"),
                       apps::counted(count(Severity::note), "note"));
  }
};

std::string mending_line(const Totals& totals, const Arguments& arguments) {
  if (arguments.has("fix") && !arguments.has("dry-run")) {
    if (totals.fixed == 0) return "--fix mended nothing\n";
    return fmt::format("--fix mended {}; the originals are in {}\n", apps::counted(totals.fixed, "finding"),
                       printable(arguments.value("move-originals")));
  }
  if (totals.fixable == 0) return arguments.has("fix") ? "--fix would mend nothing\n" : "";
  return fmt::format("--fix would mend {}{}\n", apps::counted(totals.fixable, "finding"),
                     arguments.has("fix") ? "" : ", and --fix --dry-run shows how");
}

CheckOptions options_of(const Arguments& arguments) {
  CheckOptions options;
  if (arguments.has("game")) options.game = parse_game(arguments.value("game"));
  for (const std::string& value : arguments.values("prefer")) options.prefer.push_back(parse_preference(value));
  return options;
}

std::vector<CheckRecord> records_of(const Arguments& arguments) {
  const Executor executor(threads_of(arguments));
  const ListOptions listing = list_options_of(arguments);
  CheckOptions options = options_of(arguments);
  ProgressBar bar(true);
  options.on_progress = [&](std::size_t done, std::size_t total) { bar.show(done, total); };
  if (!arguments.has("fix")) {
    for (const std::string_view name : {"move-originals", "dry-run"}) {
      if (arguments.has(name)) throw UsageError(fmt::format("--{} goes with --fix", name));
    }
    return check_inputs(inputs_of(arguments, listing), options, executor);
  }
  if (arguments.operands.empty()) throw UsageError("name the folder or the archive to mend");
  options.cancel = &os::catch_interrupt();
  return fix_inputs(arguments.operands, listing, options, {arguments.value("move-originals"), arguments.has("dry-run")},
                    executor);
}

// Every change gets its line, however many there are: they are the account of what happened to the user's files.
void print_changes(const CheckRecord& record, bool is_dry_run) {
  if (record.changes.empty()) return;
  std::vector<std::string_view> codes;
  for (const Finding& finding : record.findings) {
    const bool is_mended = is_dry_run ? finding.fixable : was_fixed(finding);
    if (is_mended && !is_detail(finding) && std::ranges::count(codes, finding.code) == 0) codes.push_back(finding.code);
  }
  // Where the file that is moved is the one that the game loaded, the finding was its rival's.
  if (codes.empty()) codes.emplace_back("name-clash");
  const std::string line = fmt::format("{}: {}[{}]: {}", record.path, is_dry_run ? "would fix" : "fixed",
                                       fmt::join(codes, ", "), fmt::join(record.changes, "; "));
  print_result(printable(line) + '\n');
}

int run_check(const Arguments& arguments) {
  const bool as_json = arguments.has("json");
  FindingPrinter printer(Severity::note, nullptr, print_result);
  Totals totals;
  for (CheckRecord& record : records_of(arguments)) {
    totals.add(record);
    if (as_json) {
      print_result(apps::json_line(record));
      continue;
    }
    if (arguments.has("fix")) print_changes(record, arguments.has("dry-run"));
    std::erase_if(record.findings, was_fixed);
    for (Finding& finding : record.findings) {
      if (finding.fixable && !arguments.has("fix") && finding.remedy.find("--fix") == std::string::npos)
        finding.remedy += finding.remedy.empty() ? "use --fix" : "; or use --fix";
    }
    printer.print(record.path, record.findings);
  }
  printer.finish();
  (as_json ? print_message : print_result)(mending_line(totals, arguments) + totals.line());
  if (arguments.has("fix") && os::catch_interrupt()) {
    print_message("retrotex: interrupted; every file is whole, and the same command finishes the job\n");
    return exit_interrupted;
  }
  const bool fails =
      totals.count(Severity::error) > 0 || (arguments.has("strict") && totals.count(Severity::warning) > 0);
  return fails ? exit_failure : exit_success;
}

}  // namespace

Verb check_verb() {
  return {.name = "check",
          .summary = "Find faults in a mod's textures before a game does, and mend them",
          .usage = {"INPUT... [options]", "INPUT... --fix --move-originals DIR [options]"},
          .details =
              "Each finding is an error, a warning or a note. An error means that the file is broken, or that the "
              "game's code is known to mishandle it. A warning is probably a mistake, and a note is something that "
              "working mods often do. The exit status is 1 if there is an error. --fix mends the faults that can be "
              "mended without any loss, and then checks again.",
          .options = with_input_options(
              {{"game", "GAME", "Also apply the rules of kotor, kotor2, nwn, nwnee, voodoo or voodoo5"},
               library_option("against"),
               {"strict", "", "Give exit status 1 for warnings too"},
               {"fix", "", "Mend the files and archives in place. It needs --move-originals"},
               {"move-originals", "DIR", "Keep in DIR the original of everything that --fix changes or removes"},
               {.name = "prefer",
                .value_name = "WHICH",
                .help = "Where several textures share a name, say which --fix keeps: largest, first or last of the "
                        "INPUTs, or a kind such as tpc. May be repeated",
                .repeats = true},
               {"dry-run", "", "Show what --fix would do, and change nothing"},
               json_option(),
               threads_option()}),
          .examples = {"Override --game kotor", "Override --game kotor --fix --prefer largest --move-originals Backup",
                       "mymod.hak --game nwnee --strict", "MyMod --game kotor --against Games/swkotor"},
          .run = run_check};
}

}  // namespace retrotex::cli
