#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>

#include "retrotex/finding.hpp"

namespace retrotex {

/// What `check --fix` tries for a warning or an error. It keeps the result only if no texel and no setting is lost.
enum class Mend : std::uint8_t {
  none,
  rewrite,       ///< Store the same texels under a true header, in the form that the game reads.
  add_levels,    ///< Make the missing mips, and keep the stored ones.
  change_kind,   ///< Put the same texels in the kind of file that the game loads.
  widen_texels,  ///< Store them uncompressed, in full colour.
  clean_txi,     ///< Save the TXI's lines as plain bytes with CR LF ends.
  rename_txi,
  move_losers,  ///< Keep the namesake that `--prefer` chooses.
};

enum class Shown : std::uint8_t { always, as_detail };

/// A row of the catalogue, from which docs/findings.md is generated.
struct FindingType {
  std::string_view code;
  Severity severity;
  std::string_view meaning;
  std::string_view evidence;  ///< What a claim about a game, a card or real files rests on. Empty if there is none.
  std::string_view remedy;    ///< In lower case and without a full stop, since it follows the message.
  Mend mend = Mend::none;
  Shown shown = Shown::always;
};

/// A code that is known to be in the catalogue. Compare a finding with one of these, never with text.
class FindingCode {
 public:
  friend bool operator==(const Finding& finding, FindingCode code) { return finding.code == code.text_; }

 private:
  template <const auto&>
  friend struct FindingArea;

  explicit constexpr FindingCode(std::string_view text) : text_(text) {}

  std::string_view text_;
};

inline bool has_finding(const Findings& findings, FindingCode code) {
  return std::find(findings.begin(), findings.end(), code) != findings.end();
}

/// Where it is set, it is told of each finding that is made. The tests prove with it that each code is raised.
inline void (*finding_observer)(std::string_view code) = nullptr;

/// Makes findings from one table of the catalogue. A code that the table lacks does not compile.
template <const auto& Types>
struct FindingArea {
  struct Code {
    consteval Code(const char* code) {
      while (Types.at(row).code != code) ++row;
    }
    std::size_t row = 0;
  };

  static constexpr FindingCode code(Code code) { return FindingCode(Types[code.row].code); }

  Finding operator()(Code code, std::string message, std::optional<std::uint64_t> offset = {}) const {
    const FindingType& type = Types[code.row];
    if (finding_observer != nullptr) finding_observer(type.code);
    return {type.code, type.severity, std::move(message), offset, std::string(type.remedy)};
  }
};

}  // namespace retrotex
