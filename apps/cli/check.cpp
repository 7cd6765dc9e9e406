#include <fmt/format.h>

#include <array>

#include "cli/console.hpp"
#include "cli/verb.hpp"
#include "common/inspection_json.hpp"
#include "common/text.hpp"

namespace retrotex::cli {
namespace {

struct Totals {
  std::uint64_t textures = 0;
  std::uint64_t memory_bytes = 0;
  std::array<std::uint64_t, 3> by_severity{};

  std::uint64_t count(Severity severity) const { return by_severity.at(static_cast<std::size_t>(severity)); }

  void add(const CheckRecord& record) {
    textures += record.type == InputType::texture ? 1 : 0;
    memory_bytes += record.memory_bytes.value_or(0);
    for (const Finding& finding : record.findings) {
      if (!is_detail(finding)) ++by_severity.at(static_cast<std::size_t>(finding.severity));
    }
  }

  std::string line() const {
    return fmt::format("{} checked, {} of texture memory: {}, {}, {}\n", apps::counted(textures, "texture"),
                       apps::bytes_text(memory_bytes), apps::counted(count(Severity::error), "error"),
                       apps::counted(count(Severity::warning), "warning"),
                       apps::counted(count(Severity::note), "note"));
  }
};

CheckOptions options_of(const Arguments& arguments) {
  CheckOptions options{.against = arguments.values("against")};
  if (arguments.has("game")) options.game = parse_game(arguments.value("game"));
  // What --match leaves out is still there for a TXI to name.
  if (arguments.has("match")) {
    options.against.insert(options.against.end(), arguments.operands.begin(), arguments.operands.end());
  }
  return options;
}

int run_check(const Arguments& arguments) {
  const Executor executor(threads_of(arguments));
  const CheckOptions options = options_of(arguments);
  const bool as_json = arguments.has("json");
  FindingPrinter printer(Severity::note, nullptr, print_result);
  Totals totals;
  for (const CheckRecord& record : check_inputs(inputs_of(arguments, list_options_of(arguments)), options, executor)) {
    totals.add(record);
    as_json ? print_result(apps::json_line(record)) : printer.print(record.path, record.findings);
  }
  printer.finish();
  as_json ? print_message(totals.line()) : print_result(totals.line());
  const bool fails =
      totals.count(Severity::error) > 0 || (arguments.has("strict") && totals.count(Severity::warning) > 0);
  return fails ? exit_failure : exit_success;
}

}  // namespace

Verb check_verb() {
  return {.name = "check",
          .summary = "Find faults in textures and TXIs before a game does",
          .usage = {"INPUT... [options]"},
          .details =
              "An error is a broken file or a fault traced in a game's code, a warning is probably a mistake, "
              "and a note is common in working mods. The exit status is 1 if there is an error.",
          .options = with_input_options(
              {{"game", "GAME", "Also apply the rules of kotor, kotor2, nwn, nwnee, voodoo or voodoo5"},
               {.name = "against",
                .value_name = "PATH",
                .help = "Look up the names that TXIs use in this install, folder or archive too. May be repeated",
                .repeats = true},
               {"strict", "", "Fail on warnings too"},
               json_option(),
               threads_option()}),
          .examples = {"Override --game kotor", "mymod.hak --game nwnee --strict",
                       "MyMod --game kotor --against Games/swkotor"},
          .run = run_check};
}

}  // namespace retrotex::cli
