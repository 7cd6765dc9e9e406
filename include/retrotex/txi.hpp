#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/export.hpp"

namespace retrotex {

/// The text that tells BioWare's engines how to use a texture: one "word value" on each line. It is kept as typed.
/// Lines may end in LF, CR LF or CR.
class RETROTEX_API Txi {
 public:
  struct Entry {
    std::string word;               ///< In lower case.
    std::string value;              ///< The rest of the line, trimmed.
    std::vector<std::string> list;  ///< The lines that belong to a list word such as `upperleftcoords`.
    std::size_t line = 0;           ///< Counted from 1.
    std::size_t offset = 0;         ///< Where the entry's lines start in text().
    std::size_t size_bytes = 0;     ///< Their length, with the last line end.
  };

  Txi() = default;
  /// Throws Error if the text is UTF-16 or past the limit of 16 MiB. Any other bytes are accepted.
  explicit Txi(std::string text);

  const std::string& text() const { return text_; }
  /// Every line that is neither blank nor a comment.
  const std::vector<Entry>& entries() const { return entries_; }
  /// True when the text holds nothing but blanks, NULs and a byte-order mark.
  bool blank() const;

  /// The first token after `word`, on the last line that has the word. Words match in any letter case.
  std::optional<std::string> value(std::string_view word) const;
  /// The same, where it is a finite number.
  std::optional<double> number(std::string_view word) const;
  /// True when the word has a number other than 0.
  bool is_on(std::string_view word) const;

  /// Rewrites the word's line, or adds a last line with the text's own line end. All other lines keep their bytes.
  /// Throws UsageError unless `word` is one word and `value` fits on one line.
  void set(std::string_view word, std::string_view value);
  /// Removes every entry of the word. All other lines keep their bytes.
  void unset(std::string_view word);

  /// The text as a game should get it: the same lines, with CR LF ends and no byte-order mark.
  Txi for_game() const;

  /// Compares the text.
  bool operator==(const Txi& other) const { return text_ == other.text_; }

 private:
  std::string text_;
  std::vector<Entry> entries_;
};

/// Reads the bytes of a TXI that may be UTF-16, which becomes UTF-8 without a byte-order mark. Any other text is kept
/// as it is. Throws Error past the limit.
RETROTEX_API Txi txi_from_utf16(std::string_view bytes);

}  // namespace retrotex
