#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/inputs.hpp"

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

Option match_option();
Option json_option();
Option threads_option();
Option salvage_option();
Option swap_aspect_option();

/// For an Executor.
unsigned threads_of(const Arguments& arguments);
Repairs repairs_of(const Arguments& arguments);
/// Adds `--match` and `--game`, where the verb has them.
ListOptions list_options_of(const Arguments& arguments, ListOptions options = {});
/// Lists the operands, of which there must be one at least, with those options.
std::vector<Input> inputs_of(const Arguments& arguments, ListOptions options = {});

}  // namespace retrotex::cli
