// CLI11 is slow to compile, so only this file includes it.
#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "cli/verb.hpp"
#include "retrotex/system.hpp"

namespace retrotex::cli {
namespace {

void declare(CLI::App& app, const Option& option) {
  const std::string names = (option.letter != 0 ? fmt::format("-{},--", option.letter) : "--") + option.name;
  if (option.value_name.empty()) {
    app.add_flag(names)->disable_flag_override();
  } else {
    app.add_option(names)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

// They are taken from what CLI11 leaves over, since it would read a positional such as "[old]" as a list.
std::vector<std::string> operands_of(const CLI::App& app) {
  std::vector<std::string> operands;
  bool options_ended = false;
  for (const std::string& word : app.remaining()) {
    if (options_ended || word.size() < 2 || word.front() != '-') {
      const std::vector<std::string> paths = os::is_windows ? os::expand_wildcards(word) : std::vector{word};
      operands.insert(operands.end(), paths.begin(), paths.end());
    } else if (word == "--") {
      options_ended = true;
    } else {
      throw UsageError(fmt::format("there is no option {}", word));
    }
  }
  return operands;
}

std::vector<std::string> values_of(const CLI::Option& parsed, const Option& option) {
  const std::vector<std::string>& values = parsed.results();
  if (option.value_name.empty()) return {};
  if (values.size() > 1 && !option.repeats) throw UsageError(fmt::format("--{} is given twice", option.name));
  for (const std::string& value : values) {
    if (value.empty() || value.starts_with("--")) {
      throw UsageError(fmt::format("--{} needs a value: {}", option.name, option.value_name));
    }
  }
  return values;
}

}  // namespace

Arguments parse_arguments(const Verb& verb, std::span<const std::string> words) {
  CLI::App app;
  app.allow_extras()->allow_windows_style_options(false)->set_help_flag();
  declare(app, {"help", "", "", 'h'});
  for (const Option& option : verb.options) declare(app, option);
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  if (app.count("--help") > 0) return {.options = {{"help", {}}}};

  Arguments arguments{operands_of(app)};
  for (const Option& option : verb.options) {
    const CLI::Option& parsed = *app.get_option("--" + option.name);
    if (parsed.count() > 0) arguments.options[option.name] = values_of(parsed, option);
  }
  return arguments;
}

}  // namespace retrotex::cli
