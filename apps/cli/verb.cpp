#include "cli/verb.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace retrotex::cli {
namespace {

constexpr std::size_t help_columns = 100;
constexpr std::size_t label_columns = 26;
constexpr unsigned most_threads = 1024;

// Continues `line` with the words of `text`, and indents further lines as far as it reached.
std::string wrapped(std::string line, std::string_view text) {
  const std::size_t indent = line.size();
  std::string lines;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (line.size() > indent && line.size() + 1 + word.size() > help_columns) {
      lines += line + '\n';
      line.assign(indent, ' ');
    }
    line.append(line.size() > indent ? " " : "").append(word);
  }
  return lines + line + '\n';
}

std::string option_help(const Option& option) {
  const std::string letter = option.letter != 0 ? fmt::format("-{}, ", option.letter) : "";
  const std::string label = fmt::format("  {}--{} {}", letter, option.name, option.value_name);
  return wrapped(fmt::format("{:{}}", label, label_columns), option.help);
}

std::string example_line(const Verb& verb, std::string_view example) {
  return fmt::format("  retrotex {} {}\n", verb.name, example);
}

}  // namespace

std::string Arguments::value(std::string_view name) const {
  const std::vector<std::string> given = values(name);
  return given.empty() ? "" : given.front();
}

std::vector<std::string> Arguments::values(std::string_view name) const {
  const auto found = options.find(name);
  return found == options.end() ? std::vector<std::string>() : found->second;
}

std::string help_text(const Verb& verb) {
  std::string text = fmt::format("{}.\n\nUsage:\n", verb.summary);
  for (const std::string_view form : verb.usage) text += example_line(verb, form);
  text += "\n" + wrapped("", verb.details) + "\nOptions:\n";
  for (const Option& option : verb.options) text += option_help(option);
  text += option_help({"help", "", "Show this text", 'h'}) + "\nExamples:\n";
  for (const std::string_view example : verb.examples) text += example_line(verb, example);
  return text;
}

std::string help_text(std::span<const Verb> verbs) {
  std::string text =
      "retrotex shows, converts and checks the textures of KOTOR, Neverwinter Nights and 3dfx games.\nTo work in your "
      "browser instead of here, run: retrotex view\n\n"
      "Usage:\n  retrotex COMMAND INPUT... [options]\n  retrotex COMMAND --help\n  retrotex --version\n\nCommands:\n";
  for (const Verb& verb : verbs) text += wrapped(fmt::format("  {:10}", verb.name), verb.summary);
  text +=
      "\nAn INPUT is a file, a folder, an archive (ERF, MOD, HAK, SAV, RIM, KEY) or a game's folder.\nTextures are "
      "TPC, DDS, PLT, 3DF, TGA and PNG files. JPEG, WebP, BMP and PPM can be read too.\n\nExamples:\n";
  for (const Verb& verb : verbs) {
    const std::span examples(verb.examples);
    for (const std::string_view example : examples.first(std::min<std::size_t>(examples.size(), 2))) {
      text += example_line(verb, example);
    }
  }
  return text;
}

Option option_of(const OptionSpec& spec) {
  std::string help(spec.help);
  if (!spec.choices.empty()) help += fmt::format(": {}", fmt::join(spec.choices, ", "));
  if (spec.repeats) help += ". May be repeated";
  return {.name = std::string(spec.name),
          .value_name = std::string(spec.value_name),
          .help = help,
          .repeats = spec.repeats};
}

Option library_option(std::string_view name) {
  const std::span specs = batch_option_specs();
  return option_of(
      *std::find_if(specs.begin(), specs.end(), [&](const OptionSpec& spec) { return spec.name == name; }));
}

std::vector<Option> with_input_options(std::vector<Option> own) {
  const bool takes_game = std::ranges::count(own, "game", &Option::name) > 0;
  for (const std::string_view name : {"match", "exclude", "by-content", "dds-rows"})
    own.push_back(library_option(name));
  if (takes_game) own.push_back(library_option("role"));
  return own;
}

Option json_option() {
  return {"json", "", "Print one JSON object on a line for each texture"};
}

Option threads_option() {
  return {"jobs", "N", "Use N threads (default: one for each core)", 'j'};
}

unsigned threads_of(const Arguments& arguments) {
  if (!arguments.has("jobs")) return 0;
  const std::string text = arguments.value("jobs");
  unsigned threads = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, threads).ptr != end || threads < 1 || threads > most_threads) {
    throw UsageError(fmt::format("-j takes a number of threads from 1 to {}, not \"{}\"", most_threads, text));
  }
  return threads;
}

Repairs repairs_of(const Arguments& arguments) {
  return {.salvage = arguments.has("salvage"), .swap_aspect = arguments.has("swap-aspect")};
}

ListOptions list_options_of(const Arguments& arguments) {
  ListOptions options;
  arguments.apply(list_option_specs(), options);
  if (arguments.has("game")) options.game = parse_game(arguments.value("game"));
  return options;
}

std::span<const std::string> input_paths_of(const Arguments& arguments) {
  if (arguments.operands.empty()) throw UsageError("name a file, a folder, an archive or a game install");
  return arguments.operands;
}

std::vector<Input> inputs_of(const Arguments& arguments, const ListOptions& options) {
  return list_inputs(input_paths_of(arguments), options);
}

}  // namespace retrotex::cli
