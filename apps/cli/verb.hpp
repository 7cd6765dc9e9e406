#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/batch.hpp"

namespace retrotex::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;
inline constexpr int exit_interrupted = 130;

struct Option {
  std::string name;        ///< Without dashes.
  std::string value_name;  ///< Empty for a switch.
  std::string help;
  char letter = 0;  ///< The short form, if it has one.
  bool repeats = false;
};

/// A parsed command line. Options go by their long names, without dashes.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>, std::less<>> options;

  bool has(std::string_view name) const { return options.contains(name); }
  /// Empty if the option was not given.
  std::string value(std::string_view name) const;
  std::vector<std::string> values(std::string_view name) const;

  /// Sets those of `specs` that were given. Throws UsageError.
  template <class Options>
  void apply(std::span<const OptionSpec> specs, Options& to) const {
    for (const OptionSpec& spec : specs) {
      if (has(spec.name) && spec.value_name.empty()) set_option(to, spec.name, "");
      for (const std::string& text : values(spec.name)) set_option(to, spec.name, text);
    }
  }
};

/// One command of the program. To add one, write a file that returns its Verb, and list that in main.cpp.
struct Verb {
  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> usage;  ///< Each form of what follows the name.
  std::string_view details;
  std::vector<Option> options;
  std::vector<std::string_view> examples;  ///< What follows the name.
  /// Gives the exit status. It may throw UsageError and Error.
  int (*run)(const Arguments&);
};

/// `words` follow the verb's name. Throws UsageError.
Arguments parse_arguments(const Verb& verb, std::span<const std::string> words);

std::string help_text(const Verb& verb);
std::string help_text(std::span<const Verb> verbs);

// Options that several verbs share, and their readers, which throw UsageError.

/// A row of the library's tables, by name or as it stands.
Option option_of(const OptionSpec& spec);
Option library_option(std::string_view name);
/// A verb's own options, followed by those that choose inputs.
std::vector<Option> with_input_options(std::vector<Option> own);
Option json_option();
Option threads_option();

/// For an Executor.
unsigned threads_of(const Arguments& arguments);
Repairs repairs_of(const Arguments& arguments);
/// With `--game`, where the verb has it.
ListOptions list_options_of(const Arguments& arguments);
/// The operands, of which there must be one at least.
std::span<const std::string> input_paths_of(const Arguments& arguments);
/// Lists them.
std::vector<Input> inputs_of(const Arguments& arguments, const ListOptions& options);

}  // namespace retrotex::cli
