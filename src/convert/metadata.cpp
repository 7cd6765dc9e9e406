#include "convert/metadata.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/findings/conversion.hpp"
#include "core/text.hpp"
#include "games/txi_rules.hpp"

namespace retrotex {
namespace {

bool has_own_txi(const TextureInfo& info) {
  return info.loose_txi || (info.embedded_txi && !info.embedded_txi->blank());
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

bool has_shape_of(const TextureInfo* model, Kind kind, const Draft& draft) {
  return model != nullptr && model->kind == kind && model->size == draft.size && model->levels == draft.levels();
}

float computed_alpha_mean(const TextureData& texture, const Executor& executor) {
  if (!texture.encoding.has_alpha()) return 1;
  PixelTraits traits;
  for (std::uint32_t layer = 0; layer < texture.info.layers; ++layer) {
    traits += analyse(StoredPicture::of(texture, layer, 0), executor);
  }
  return traits.alpha_mean();
}

}  // namespace

Metadata::Metadata(const Job& job) : has_txi_(has_own_txi(job.input)), alpha_mean_(job.input.alpha_mean) {
  if (has_txi_) txi_ = *job.input.txi();
  const Txi as_given = txi_;
  if (!alpha_mean_ && job.writes_bioware_header()) import_alpha_mean();
  if (job.like() != nullptr) model_on(job, as_given);
  if (job.options.alpha == AlphaUse::drop) alpha_mean_.reset();
  if (job.options.alpha_mean) {
    alpha_mean_ = job.options.alpha_mean;
    txi_.unset("alphamean");
  }
  if (job.options.layer && job.input.layout != Layout::plain) {
    for (const std::string_view word : {"cube", "numx", "numy", "fps", "proceduretype"}) txi_.unset(word);
  }
}

void Metadata::import_alpha_mean() {
  alpha_mean_ = stated_alpha_mean(txi_);
  if (txi_.number("alphamean")) txi_ = without_last_entry(txi_, "alphamean");
}

void Metadata::model_on(const Job& job, const Txi& as_given) {
  const TextureInfo& like = *job.like();
  const Txi& original = txi_or_none(like);
  const Txi exported = with_layout_named(original, like.layout, like.grid);
  const auto is_unedited = [&](const Txi& txi) { return same_lines(txi, original) || same_lines(txi, exported); };
  // An `alphamean` line that the original has too says nothing new about the header.
  const bool unedited_as_given = !has_txi_ || is_unedited(as_given);
  if (like.alpha_mean && !job.input.alpha_mean && (unedited_as_given || !alpha_mean_)) alpha_mean_ = like.alpha_mean;
  txi_is_originals_ = unedited_as_given || is_unedited(txi_);
  if (!txi_is_originals_) return;
  txi_ = original;
  has_txi_ = has_own_txi(like);
}

void Metadata::name_layout(const Draft& draft) {
  txi_ = with_layout_named(std::move(txi_), draft.layout, draft.grid);
}

void Metadata::name_levels(Job& job, const Draft& draft, PixelFormat format) {
  const bool short_chain = draft.levels() < full_chain_levels(draft.size);
  if (job.options.mips && draft.levels() > 1 && !short_chain && forbids_mips()) {
    txi_.unset("mipmap");
    job.findings.push_back(
        conversion_finding("txi-adjusted", "removed `mipmap 0` from the TXI, as --mips asks for mips"));
  }
  const bool as_it_was = has_shape_of(&job.input, job.kind, draft) || has_shape_of(job.like(), job.kind, draft);
  if (!short_chain || !job.writes_bioware_header() || !is_block_format(format) || forbids_mips()) return;
  if (as_it_was && job.game() == nullptr && !job.options.mips) return;
  txi_.set("mipmap", "0");
  job.findings.push_back(conversion_finding(
      "txi-adjusted", "added `mipmap 0` to the TXI, or the game would read past the short mip chain"));
}

void Metadata::export_alpha_mean(Draft& draft) {
  if (!alpha_mean_ || !std::isfinite(*alpha_mean_)) return;
  const std::optional<float> stated = stated_alpha_mean(txi_);
  const float on_import = stated ? *stated : draft.opaque() ? 1 : draft.traits().alpha_mean();
  if (on_import != *alpha_mean_) txi_ = with_last_line(txi_, fmt::format("alphamean {}", *alpha_mean_));
}

void Metadata::apply(const Job& job, TextureData& output) const {
  TextureInfo& info = output.info;
  if (job.writes_bioware_header())
    info.alpha_mean = alpha_mean_ ? *alpha_mean_ : computed_alpha_mean(output, job.executor);

  const TextureInfo& source = txi_is_originals_ ? *job.like() : job.input;
  const bool untouched = txi_or_none(source) == txi_;
  if (job.kind != Kind::tpc) {
    if (!txi_.blank() || (untouched && has_txi_)) info.loose_txi = txi_;
  } else if (source.kind == Kind::tpc && source.layout == info.layout && untouched) {
    // A loose TXI hides the trailer; keeping both loses neither.
    info.embedded_txi = source.embedded_txi;
    info.loose_txi = source.loose_txi;
  } else {
    info.embedded_txi = txi_.for_game();
  }
  const bool goes_to_game = job.game() != nullptr || (job.kind != Kind::png && job.kind != job.input.kind);
  if (goes_to_game && info.loose_txi && info.loose_txi->text().starts_with(utf8_byte_order_mark)) {
    info.loose_txi = info.loose_txi->for_game();
  }
}

}  // namespace retrotex
