#include "games/txi_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "containers/container.hpp"
#include "core/findings/game.hpp"
#include "core/text.hpp"
#include "games/game_rules.hpp"

namespace retrotex {
namespace {

enum class Value : std::uint8_t { number, whole, count, fraction, clamp, procedure, blending, texture, list, any };

struct WordGroup {
  Value value;
  std::string_view words;
};

constexpr auto word_groups = std::to_array<WordGroup>({
    {Value::whole,
     "cube mipmap filter filerange downsamplemin downsamplemax isbumpmap isdiffusebumpmap isspecularbumpmap "
     "isenvironmentmapped useglobalalpha temporary maptexelstopixels decal islightmap compresstexture xbox_downsample "
     "distort numchars isdoublebyte candownsample dbmapping codepage rows cols"},
    {Value::count, "numx numy defaultwidth defaultheight arturowidth arturoheight waterwidth waterheight"},
    {Value::number,
     "fps gamma bumpmapscaling bumpintensity diffusebumpintensity specularbumpintensity specularcolor envmapalpha "
     "wateralpha distortangle distortionamplitude speed fontheight baselineheight texturewidth spacingr spacingb "
     "fontwidth caretindent downsamplefactor ttfcontrast ttfoutlineopacity ttfoutlinebrightness"},
    {Value::fraction, "alphamean"},
    {Value::clamp, "clamp"},
    {Value::procedure, "proceduretype"},
    {Value::blending, "blending"},
    {Value::texture, "envmaptexture bumpmaptexture bumpyshinytexture bumpreplacementtexture"},
    {Value::list, "upperleftcoords lowerrightcoords channelscale channeltranslate"},
    {Value::any, "endlist pltreplacement"},
});

constexpr std::string_view procedures = "cycle water arturo wave life perlin random ringtexdistort dirty dirty2 dirty3";
constexpr std::string_view blendings = "additive punchthrough lighten normal default";

// A file that is no TXI at all would otherwise give a finding for every line.
constexpr std::size_t most_findings = 20;
constexpr std::size_t longest_quote_bytes = 40;

using Words = std::vector<std::string_view>;

Words split(std::string_view text) {
  Words words;
  for (std::size_t start = 0; start < text.size(); start += words.back().size() + 1) {
    words.push_back(text.substr(start, text.find(' ', start) - start));
  }
  return words;
}

struct Vocabulary {
  Words words;
  std::vector<Value> values;
};

const Vocabulary& vocabulary() {
  static const Vocabulary known = [] {
    Vocabulary all;
    for (const WordGroup& group : word_groups) {
      for (const std::string_view word : split(group.words)) all.words.push_back(word);
      all.values.resize(all.words.size(), group.value);
    }
    return all;
  }();
  return known;
}

// Levenshtein's distance, keeping one row of its table.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 0; at < to.size(); ++at) {
      const std::size_t best = std::min({row[at] + 1, row[at + 1] + 1, diagonal + (letter == to[at] ? 0 : 1)});
      diagonal = std::exchange(row[at + 1], best);
    }
  }
  return row.back();
}

// Empty where more than about a third of the letters would have to change.
std::string nearest_hint(std::string_view typed, const Words& known) {
  const std::string word = ascii_lower(typed.substr(0, longest_quote_bytes));
  std::size_t least = word.size() / 3 + 2;
  std::string hint;
  for (const std::string_view candidate : known) {
    const std::size_t distance = edit_distance(word, candidate);
    if (distance >= least || distance >= word.size()) continue;
    least = distance;
    hint = fmt::format(" (the nearest is `{}`)", candidate);
  }
  return hint;
}

std::string unless(bool sound, std::string_view expected) {
  return std::string(sound ? "" : expected);
}

std::string unless_among(const std::string& value, std::string_view choices) {
  const Words known = split(choices);
  if (std::ranges::count(known, value) > 0) return {};
  return fmt::format("one of `{}`{}", choices, nearest_hint(value, known));
}

// What the word takes, or nothing if that is what it has.
std::string unmet_need(const Txi& txi, const Txi::Entry& entry, Value value) {
  const std::string token = txi.value(entry.word).value_or("");
  const std::optional<double> number = txi.number(entry.word);
  const bool whole = number && *number >= 0 && *number == std::floor(*number);
  switch (value) {
    case Value::number:
      return unless(number.has_value(), "a number");
    case Value::whole:
      return unless(whole, "a whole number");
    case Value::count:
      return unless(whole && *number >= 1, "a whole number from 1 up");
    case Value::fraction:
      return unless(number && *number >= 0 && *number <= 1, "a number from 0 to 1");
    case Value::clamp:
      return unless(whole && *number <= 3, "0, 1, 2 or 3");
    case Value::procedure:  // Unlike words, these must be in lower case.
      return unless_among(token, procedures);
    case Value::blending:
      return unless_among(ascii_lower(token), blendings);
    case Value::texture:
      return unless(
          !token.empty() && token.size() <= longest_name_bytes && !kind_with_extension(lower_extension(token)),
          "a texture's name of at most 16 bytes, without its extension");
    case Value::list:
      return unless(!number || *number == static_cast<double>(entry.list.size()),
                    fmt::format("the number of lines that follow, which is {}", entry.list.size()));
    case Value::any:
      break;
  }
  return {};
}

std::optional<Finding> entry_finding(const Txi& txi, const Txi::Entry& entry) {
  const Vocabulary& known = vocabulary();
  const auto found = std::ranges::find(known.words, entry.word);
  if (found == known.words.end()) {
    return game_finding("unknown-txi-word",
                        fmt::format("TXI line {}: `{}` is not a known word{}", entry.line,
                                    entry.word.substr(0, longest_quote_bytes), nearest_hint(entry.word, known.words)));
  }
  const std::string need = unmet_need(txi, entry, known.values[found - known.words.begin()]);
  if (need.empty()) return {};
  const std::string given = entry.value.empty() ? "nothing" : '`' + entry.value.substr(0, longest_quote_bytes) + '`';
  return game_finding("bad-txi-value",
                      fmt::format("TXI line {}: `{}` has {} but takes {}", entry.line, entry.word, given, need));
}

// Only a word's last line counts.
std::vector<const Txi::Entry*> entries_in_force(const Txi& txi) {
  std::vector<const Txi::Entry*> entries;
  std::unordered_set<std::string_view> seen;
  for (auto entry = txi.entries().rbegin(); entry != txi.entries().rend(); ++entry) {
    if (seen.insert(entry->word).second) entries.push_back(&*entry);
  }
  std::ranges::reverse(entries);
  return entries;
}

std::string cube_mismatch(const TextureInfo& info, const Txi& txi) {
  if (info.layout == Layout::cube) {
    return unless(txi.is_on("cube") || info.kind != Kind::tpc, "it holds six cube faces, but its TXI lacks `cube 1`");
  }
  // With a file range, each face is a file of its own.
  if (!txi.is_on("cube") || txi.is_on("filerange")) return {};
  const bool strip = info.kind != Kind::tpc && info.size.height == 6 * info.size.width;
  return unless(strip, fmt::format("its TXI says `cube 1`, but it is {}x{} and not six square faces", info.size.width,
                                   info.size.height));
}

std::string grid_mismatch(const TextureInfo& info, const Txi& txi) {
  const Size grid = grid_of(txi);
  const std::string asked = fmt::format("its TXI asks for {}x{} frames", grid.width, grid.height);
  if (info.layout == Layout::flipbook) {
    return unless(grid == info.grid, fmt::format("{}, but it holds {}x{}", asked, info.grid.width, info.grid.height));
  }
  if (!asks_for_grid(txi) || txi.value("proceduretype") != "cycle") return {};
  if (info.kind == Kind::tpc) return asked + ", but it is not stored as frames";
  return unless(info.size.width % grid.width == 0 && info.size.height % grid.height == 0,
                fmt::format("{}, which do not divide {}x{}", asked, info.size.width, info.size.height));
}

}  // namespace

const Txi& txi_or_none(const TextureInfo& info) {
  static const Txi none;
  return info.txi() ? *info.txi() : none;
}

bool has_line_ended_by_cr_alone(std::string_view text) {
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    if (trimmed(text.substr(start, end - start)).find('\r') != std::string_view::npos) return true;
  }
  return false;
}

Findings txi_word_findings(const Txi& txi) {
  Findings findings;
  if (txi.text().starts_with("\xEF\xBB\xBF") && !txi.entries().empty() && txi.entries().front().line == 1) {
    findings.push_back(game_finding("txi-byte-order-mark", "the TXI has a byte-order mark, so a game ignores line 1"));
  }
  if (has_line_ended_by_cr_alone(txi.text())) {
    findings.push_back(game_finding("txi-line-ends", "TXI lines end in CR alone, so a game takes them for one line"));
  }
  for (const Txi::Entry* entry : entries_in_force(txi)) {
    std::optional<Finding> finding = entry_finding(txi, *entry);
    if (!finding) continue;
    if (findings.size() == most_findings) {
      findings.back().message += ", and later lines have faults too";
      break;
    }
    findings.push_back(std::move(*finding));
  }
  if (txi.value("proceduretype") == "cycle" && !txi.value("fps")) {
    findings.push_back(game_finding("bad-txi-value", "the TXI has `proceduretype cycle` but no `fps`"));
  }
  return findings;
}

std::optional<Finding> txi_layout_finding(const TextureInfo& info) {
  const Txi& txi = txi_or_none(info);
  std::string mismatch = cube_mismatch(info, txi);
  if (mismatch.empty()) mismatch = grid_mismatch(info, txi);
  if (mismatch.empty()) return {};
  return game_finding("layout-mismatch", std::move(mismatch));
}

Size grid_of(const Txi& txi) {
  const auto cells = [&](std::string_view word) {
    return static_cast<std::uint32_t>(std::clamp<double>(txi.number(word).value_or(1), 1, 1e9));
  };
  return {cells("numx"), cells("numy")};
}

std::string_view what_rules_out_dds(const Txi& txi) {
  if (txi.is_on("cube")) return "a cube";
  if (asks_for_grid(txi)) return "a grid of frames";
  if (txi.is_on("filerange")) return "a range of files";
  return txi.value("proceduretype") ? "a procedural texture" : "";
}

bool asks_for_grid(const Txi& txi) {
  return grid_of(txi).area() > 1;
}

std::vector<std::string_view> texture_naming_words() {
  return split(std::ranges::find(word_groups, Value::texture, &WordGroup::value)->words);
}

}  // namespace retrotex
