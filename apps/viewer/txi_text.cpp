#include "viewer/txi_text.hpp"

#include <algorithm>
#include <map>

#include "common/text.hpp"
#include "retrotex/finding.hpp"

namespace retrotex::viewer {
namespace {

// Trying an edit costs a pass over the text for each word, and nobody would type a longer command.
constexpr std::size_t most_edited_words = 32;

struct Line {
  std::string_view text;
  std::string_view end;  ///< Empty on the last line.
};

/// A TXI's lines, between the byte-order mark and the NULs that it may have at its ends.
struct Lines {
  std::string_view before, after;
  std::vector<Line> lines;
};

Lines lines_of(std::string_view text) {
  Lines parts{text.substr(0, text.starts_with("\xEF\xBB\xBF") ? 3 : 0), text.substr(text.find_last_not_of('\0') + 1)};
  text = text.substr(parts.before.size(), text.size() - parts.before.size() - parts.after.size());
  for (std::size_t end = 0; (end = text.find_first_of("\r\n")) != std::string_view::npos;) {
    const std::string_view line_end = text.substr(end, text.substr(end).starts_with("\r\n") ? 2 : 1);
    parts.lines.push_back({text.substr(0, end), line_end});
    text.remove_prefix(end + line_end.size());
  }
  parts.lines.push_back({text});
  return parts;
}

std::map<std::string, std::string> values_by_word(const Txi& txi) {
  std::map<std::string, std::string> values;
  for (const Txi::Entry& entry : txi.entries()) values[entry.word] = entry.value;
  return values;
}

}  // namespace

std::string editable_text(const Txi& txi) {
  std::string text;
  for (const Line& line : lines_of(txi.text()).lines) {
    text.append(printable_lines(line.text)).append(line.end.empty() ? "" : "\n");
  }
  return text;
}

Txi with_edits(const Txi& txi, std::string_view edited_text) {
  const Lines old = lines_of(txi.text());
  std::multimap<std::string, Line, std::less<>> unused;
  for (const Line& line : old.lines) unused.emplace(printable_lines(line.text), line);
  const std::string_view usual_end = old.lines.size() > 1 ? old.lines.end()[-2].end : "\r\n";

  std::string text(old.before);
  for (const Line& edited : lines_of(edited_text).lines) {
    Line line{edited.text};
    if (const auto same = unused.lower_bound(edited.text); same != unused.end() && same->first == edited.text) {
      line = unused.extract(same).mapped();
    }
    text += line.text;
    if (!edited.end.empty()) text += line.end.empty() ? usual_end : line.end;
  }
  return Txi(text.append(old.after));
}

std::optional<std::vector<std::string>> editing_options(const Txi& from, const Txi& to) {
  std::map<std::string, std::string> had = values_by_word(from);
  const std::map<std::string, std::string> has = values_by_word(to);
  std::vector<std::string> options;
  Txi result = from;
  const auto add = [&](const char* option, const std::string& value) {
    options.insert(options.end(), {option, value});
    return options.size() <= 2 * most_edited_words && !value.starts_with('-') && printable(value) == value;
  };
  for (const auto& [word, value] : had) {
    if (has.contains(word)) continue;
    if (!add("--unset", word)) return {};
    result.unset(word);
  }
  for (const Txi::Entry& entry : to.entries()) {
    if (had.contains(entry.word) && had[entry.word] == has.at(entry.word)) continue;
    if (entry.value.empty() || !add("--set", entry.word + ' ' + entry.value)) return {};
    result.set(entry.word, entry.value);
  }
  // Nobody minds that the command ends the last line.
  const bool is_same = result == to || editable_text(result) == editable_text(to) + '\n';
  return is_same && !options.empty() ? std::optional(options) : std::nullopt;
}

}  // namespace retrotex::viewer
