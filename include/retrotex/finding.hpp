#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/export.hpp"

namespace retrotex {

enum class Severity : std::uint8_t { note, warning, error };

RETROTEX_API std::string_view name_of(Severity severity);

/// Something that a reader, a conversion or a check has to say. docs/findings.md lists the codes.
struct RETROTEX_API Finding {
  std::string_view code;  ///< Stable and kebab-case. It points into the catalogue, so it is always valid.
  Severity severity = Severity::note;
  std::string message;                  ///< What was expected and what was found. It does not name the file.
  std::optional<std::uint64_t> offset;  ///< Where in the file, in bytes.
  std::string remedy;                   ///< Empty where nothing needs doing.
  bool fixable = false;                 ///< From check_inputs(): fix_inputs() would mend it, given the same options.
  std::optional<bool> fixed;            ///< From fix_inputs(): whether it was mended, or is still there.

  /// "message; remedy".
  std::string text() const;
};

/// What every finding of this code has in common: one sentence, with `code` in backticks.
RETROTEX_API std::string_view meaning_of(const Finding& finding);

/// Whether it is a harmless detail of a header, which only someone who looks closely at that one file wants to see.
RETROTEX_API bool is_detail(const Finding& finding);

using Findings = std::vector<Finding>;

/// An input could not be read, converted or written.
class RETROTEX_API Error : public std::runtime_error {
 public:
  /// The finding's severity becomes `error`.
  explicit Error(Finding finding);
  const Finding& finding() const { return finding_; }

 private:
  Finding finding_;
};

/// The request makes no sense, whatever the inputs hold: an unknown name, or options that exclude each other.
class RETROTEX_API UsageError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace retrotex
