#include "convert/txi_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "core/findings/conversion.hpp"
#include "core/text.hpp"
#include "games/game_rules.hpp"
#include "games/txi_rules.hpp"

namespace retrotex {
namespace {

bool has_own_txi(const TextureInfo& info) {
  return info.loose_txi || (info.embedded_txi && !info.embedded_txi->blank());
}

bool game_misreads_text(const Txi& txi) {
  return txi.text().starts_with(utf8_byte_order_mark) || has_line_ended_by_cr_alone(txi.text());
}

/// Editors change line ends and add a final one; neither is an edit.
bool same_lines(const Txi& first, const Txi& second) {
  return trimmed(first.for_game().text()) == trimmed(second.for_game().text());
}

std::optional<float> stated_alpha_mean(const Txi& txi) {
  if (const auto stated = txi.number("alphamean")) return static_cast<float>(*stated);
  // tga2tpc takes the float from a comment.
  constexpr std::string_view word = "alphablending";
  const std::string text = ascii_lower(txi.text());
  const std::size_t found = text.rfind(word);
  if (found == std::string::npos || !trimmed(std::string_view(text).substr(0, found)).ends_with('#')) return {};
  const auto stated = Txi(text.substr(found, text.find('\n', found) - found)).number(word);
  return stated ? std::optional(static_cast<float>(*stated)) : std::nullopt;
}

/// Undoes with_last_line(), also where the text had no final line end or has gained lines since. It has the word.
Txi without_last_entry(const Txi& txi, std::string_view word) {
  const Txi::Entry& last = *std::find_if(txi.entries().rbegin(), txi.entries().rend(),
                                         [&](const Txi::Entry& entry) { return entry.word == word; });
  std::string text = txi.text();
  const bool ends_its_line = text[last.offset + last.size_bytes - 1] == '\n';
  text.erase(last.offset, last.size_bytes);
  if (!ends_its_line && text.ends_with('\n')) text.resize(text.size() - (text.ends_with("\r\n") ? 2 : 1));
  return Txi(std::move(text));
}

Txi with_last_line(const Txi& txi, std::string_view line) {
  const std::string text = txi.text().substr(0, txi.text().find_last_not_of('\0') + 1);
  const bool has_bare_line_feeds = text.find('\n') != std::string::npos && text.find("\r\n") == std::string::npos;
  const std::string_view line_end = has_bare_line_feeds ? "\n" : "\r\n";
  return Txi(text.empty() || text.ends_with('\n') ? fmt::format("{}{}{}", text, line, line_end)
                                                  : fmt::format("{}{}{}", text, line_end, line));
}

Txi with_layout_named(Txi txi, Layout layout, Size grid) {
  if (layout == Layout::cube && !txi.is_on("cube")) txi.set("cube", "1");
  if (layout != Layout::flipbook) return txi;
  if (txi.number("numx").value_or(1) != grid.width) txi.set("numx", std::to_string(grid.width));
  if (txi.number("numy").value_or(1) != grid.height) txi.set("numy", std::to_string(grid.height));
  return txi;
}

}  // namespace

TxiChoice::TxiChoice(const Request& request)
    : request_(request), has_txi_(has_own_txi(request.input)), alpha_mean_(request.input.alpha_mean) {
  const ConvertOptions& options = request.options;
  if (has_txi_) txi_ = *request.input.txi();
  if (!alpha_mean_ && request.output.has_header_float) import_alpha_mean();
  if (request.original != nullptr) follow_original(txi_or_none(request.input));
  if (request.game != nullptr && game_misreads_text(txi_)) txi_ = txi_.for_game();
  if (options.alpha == AlphaUse::drop) alpha_mean_.reset();
  if (options.alpha_mean) {
    alpha_mean_ = options.alpha_mean;
    alpha_mean_reason_ = Reason::option;
    txi_.unset("alphamean");
  }
  if (options.layer && request.input.layout != Layout::plain) {
    for (const std::string_view word : {"cube", "numx", "numy", "proceduretype"}) txi_.unset(word);
    // The parts of a split keep the speed, for `--join` to find.
    if (!options.level) txi_.unset("fps");
  }
}

void TxiChoice::import_alpha_mean() {
  alpha_mean_ = stated_alpha_mean(txi_);
  alpha_mean_reason_ = Reason::txi;
  if (txi_.number("alphamean")) txi_ = without_last_entry(txi_, "alphamean");
}

void TxiChoice::follow_original(const Txi& as_given) {
  const TextureInfo& original = *request_.original;
  const Txi& theirs = txi_or_none(original);
  const Txi exported = with_layout_named(theirs, original.layout, original.grid);
  const auto is_unedited = [&](const Txi& txi) { return same_lines(txi, theirs) || same_lines(txi, exported); };
  // An `alphamean` line that the original has too says nothing new about the header.
  const bool unedited_as_given = !has_txi_ || is_unedited(as_given);
  if (original.alpha_mean && !request_.input.alpha_mean && (unedited_as_given || !alpha_mean_)) {
    alpha_mean_ = original.alpha_mean;
    alpha_mean_reason_ = Reason::original;
  }
  is_originals_ = unedited_as_given || is_unedited(txi_);
  if (!is_originals_) return;
  txi_ = theirs;
  has_txi_ = has_own_txi(original);
}

void TxiChoice::name_layout(const Subject& subject) {
  // A standard DDS names a cube in its header, and a TPC that stays what it was needs nothing new.
  const bool stays_as_it_was = request_.is_precedent(&request_.input) ||
                               (is_originals_ && request_.is_precedent(request_.original, {.layout = subject.layout}));
  const bool needs_no_line = request_.output.holds(subject.layout) && (!request_.output.embeds_txi || stays_as_it_was);
  if (request_.game != nullptr || !needs_no_line)
    txi_ = with_layout_named(std::move(txi_), subject.layout, subject.grid);
}

void TxiChoice::name_levels(OutputSpec& spec) {
  const bool short_chain = spec.levels < full_chain_levels(spec.size);
  if (request_.options.mips && spec.levels > 1 && !short_chain && forbids_mips()) {
    txi_.unset("mipmap");
    spec.findings.push_back(
        conversion_finding("txi-adjusted", "removed `mipmap 0` from the TXI, as --mips asks for mips"));
  }
  const bool reads_full_chain = request_.output.size_rule == SizeRule::bioware && is_block_format(spec.format);
  if (!short_chain || !reads_full_chain || forbids_mips()) return;
  if (request_.was_already({spec.size, spec.levels}) && request_.game == nullptr && !request_.options.mips) return;
  txi_.set("mipmap", "0");
  spec.findings.push_back(conversion_finding(
      "txi-adjusted", "added `mipmap 0` to the TXI, or the game would read past the short mip chain"));
}

Txi TxiChoice::as_loose_file(const Txi& txi) const {
  const bool goes_to_game =
      request_.game != nullptr || (request_.output.kind != Kind::png && !request_.is_precedent(&request_.input));
  return goes_to_game && (txi.text().starts_with(utf8_byte_order_mark) || has_line_ended_by_cr_alone(txi.text()))
             ? txi.for_game()
             : txi;
}

void TxiChoice::carry_alpha_mean(OutputSpec& spec) const {
  if (!alpha_mean_ || !std::isfinite(*alpha_mean_) || spec.steps.level || spec.steps.layer) return;
  const std::optional<float> stated = stated_alpha_mean(txi_);
  if (stated == alpha_mean_) return;
  Txi carrier = as_loose_file(with_last_line(txi_, fmt::format("alphamean {}", *alpha_mean_)));
  if (stated) {
    spec.loose_txi = std::move(carrier);
  } else {
    spec.carried_alpha_mean = {*alpha_mean_, std::move(carrier)};
  }
}

void TxiChoice::fill_in(OutputSpec& spec) const {
  const TextureInfo& source = is_originals_ ? *request_.original : request_.input;
  const bool untouched = txi_or_none(source) == txi_;
  if (!request_.output.embeds_txi) {
    if (!txi_.blank() || (untouched && has_txi_)) spec.loose_txi = as_loose_file(txi_);
  } else if (request_.is_precedent(&source, {.layout = spec.layout}) && untouched) {
    // A loose TXI hides the trailer; keeping both loses neither.
    spec.embedded_txi = source.embedded_txi;
    if (source.loose_txi) spec.loose_txi = as_loose_file(*source.loose_txi);
  } else {
    spec.embedded_txi = txi_.for_game();
  }
  const bool has_embedded_in_force = request_.game != nullptr && spec.embedded_txi && !spec.loose_txi;
  if (has_embedded_in_force && may_lose_first_txi_line(spec.size, spec.levels, *spec.embedded_txi)) {
    spec.embedded_txi = Txi("\r\n" + spec.embedded_txi->text());
    spec.findings.push_back(conversion_finding(
        "txi-adjusted", "started the TXI with an empty line, as KOTOR may lose the first line of an oblong TPC's"));
  }
  spec.reasons.txi = !untouched ? Reason::kind : is_originals_ ? Reason::original : Reason::input;
  spec.reasons.alpha_mean = alpha_mean_ ? alpha_mean_reason_ : Reason::texels;
  if (request_.output.has_header_float) {
    spec.alpha_mean = alpha_mean_;
  } else {
    carry_alpha_mean(spec);
  }
}

}  // namespace retrotex
