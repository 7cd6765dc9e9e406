#include "convert/alpha_choice.hpp"

#include <fmt/format.h>

#include "convert/key_storing.hpp"
#include "convert/sheets.hpp"
#include "core/findings/conversion.hpp"
#include "core/reflection.hpp"
#include "games/txi_rules.hpp"
#include "imaging/colour_key.hpp"

namespace retrotex {

std::optional<Finding> reflection_mask_note(const TextureInfo& info) {
  if (format_info(info.format).alpha_bits == 0 || info.format == PixelFormat::dxt1) return {};
  const std::string_view word = reflection_word_of(txi_or_none(info));
  if (word.empty()) return {};
  return conversion_finding("alpha-is-reflection",
                            fmt::format("its TXI has `{}`, so alpha is a reflection mask, not transparency", word));
}

AlphaFrom choose_alpha(const Request& request, const Subject& subject, Findings& findings) {
  if (request.options.alpha == AlphaUse::drop) return AlphaFrom::nowhere;
  const bool is_export = request.output.is_picture && !is_picture(request.input.kind) && request.game == nullptr;
  if (auto note = reflection_mask_note(request.input); note && is_export && !subject.is_opaque()) {
    findings.push_back(std::move(*note));
  }
  // The key gives the holes.
  if (request.options.key && subject.facts.holds(Fact::input_has_key)) return AlphaFrom::input;
  const TextureInfo* original = request.original;
  // An a8 texture is its alpha, so there the picture's brightness is meant.
  if (original == nullptr || original->format == PixelFormat::a8 || !is_picture(request.input.kind) ||
      !subject.facts.holds(Fact::original_has_alpha) || !subject.is_opaque() || !can_tile(*original, subject.size) ||
      subject.facts.holds(Fact::original_is_opaque)) {
    return AlphaFrom::input;
  }
  findings.push_back(
      subject.has_alpha()
          ? conversion_finding("opaque-alpha-ignored",
                               "the picture's alpha is 255 everywhere, so it got the original's")
          : conversion_finding("alpha-from-original", "the picture has no alpha channel, so it got the original's"));
  return AlphaFrom::original;
}

bool key_needs_alpha(const Request& request, const Subject& subject) {
  const std::optional<Rgba>& key = request.options.key;
  if (!key || request.options.alpha == AlphaUse::drop || !subject.facts.holds(Fact::input_has_key)) return false;
  if (request.output.size_rule != SizeRule::glide) return true;
  const bool has_other_format = request.original != nullptr || request.shares_table || !is_picture(request.input.kind);
  return !has_other_format && !subject.is_grey() && !is_key(as_stored(Encoding::of(PixelFormat::rgb565), *key), *key);
}

void choose_keying(const Request& request, const Subject& subject, bool stores_alpha, OutputSpec& spec) {
  if (!request.options.key) return;
  Rgba key = *request.options.key;
  key.alpha = 255;
  const bool makes_holes = stores_alpha && request.options.alpha != AlphaUse::drop;
  if (!stores_alpha && !is_block_format(spec.format)) spec.storing.key = key;
  if (!subject.facts.holds(Fact::input_has_key)) return;
  if (!makes_holes && !spec.storing.key) {
    throw Error(conversion_finding("key-not-held",
                                   fmt::format("{} would hold neither holes nor the exact key", name_of(spec.format))));
  }
  spec.steps.key = key;
  if (!makes_holes) spec.steps.alpha = AlphaFrom::nowhere;
}

}  // namespace retrotex
