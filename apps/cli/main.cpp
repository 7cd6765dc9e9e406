#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/tuning.hpp"
#include "cli/verb.hpp"
#include "common/text.hpp"
#include "retrotex/system.hpp"
#include "retrotex/version.hpp"

namespace retrotex::cli {

Verb convert_verb();
Verb info_verb();
Verb check_verb();
Verb compare_verb();
Verb txi_verb();
Verb portrait_verb();
Verb view_verb();

namespace {

std::vector<Verb> all_verbs() {
  return {
      convert_verb(), info_verb(), check_verb(), compare_verb(), txi_verb(), portrait_verb(), view_verb(),
  };
}

const Verb& verb_named(std::span<const Verb> verbs, std::string_view name) {
  const auto found = std::find_if(verbs.begin(), verbs.end(), [&](const Verb& verb) { return verb.name == name; });
  if (found == verbs.end()) throw UsageError(fmt::format("there is no command \"{}\"", name));
  return *found;
}

int run_command(std::span<const std::string> words, std::string& help_command) {
  const std::vector<Verb> verbs = all_verbs();
  const std::string_view instructions = instruction_set();  // Refuses a bad RETROTEX_MAX_SIMD before any work starts.
  if (words.empty()) {
    print_message(help_text(verbs));
    return exit_usage;
  }
  if (words[0] == "--version") {
    print_result(fmt::format("retrotex {} ({})\n", version(), instructions));
    return exit_success;
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    print_result(words.size() > 1 ? help_text(verb_named(verbs, words[1])) : help_text(verbs));
    return exit_success;
  }
  const Verb& verb = verb_named(verbs, words[0]);
  help_command = fmt::format("retrotex {} --help", verb.name);
  const Arguments arguments = parse_arguments(verb, words.subspan(1));
  if (!arguments.has("help")) return verb.run(arguments);
  print_result(help_text(verb));
  return exit_success;
}

int run_program(std::span<const std::string> words) {
  os::prepare_process();
  tune_memory();
  std::string help_command = "retrotex --help";
  try {
    return run_command(words, help_command);
  } catch (const UsageError& error) {
    print_message(fmt::format("retrotex: {}\nSee `{}`.\n", printable(error.what()), help_command));
    return exit_usage;
  } catch (const Error& error) {
    print_message(apps::finding_line("retrotex", error.finding()) + '\n');
  } catch (const std::bad_alloc&) {
    print_message("retrotex: there is not enough memory\n");
  } catch (const std::exception& error) {
    print_message(fmt::format("retrotex: unexpected failure: {}\n", printable(error.what())));
  }
  return exit_failure;
}

}  // namespace
}  // namespace retrotex::cli

#ifdef _WIN32
// Only operands are expanded, after parsing: MinGW's own expansion would also take the pattern of --match.
extern "C" {
int _dowildcard = 0;
}

int wmain(int count, wchar_t** arguments) {
  std::vector<std::string> words;
  for (int index = 1; index < count; ++index) words.push_back(retrotex::os::utf8_of(arguments[index]));
  // Explorer gives no words for a double click, and whole paths for files that are dropped on the program.
  const bool wants_viewer = words.empty() ? retrotex::os::has_own_console() : words[0].find('\\') != std::string::npos;
  if (wants_viewer) words.insert(words.begin(), "view");
  return retrotex::cli::run_program(words);
}
#else
int main(int count, char** arguments) {
  return retrotex::cli::run_program(std::vector<std::string>(arguments + std::min(count, 1), arguments + count));
}
#endif
