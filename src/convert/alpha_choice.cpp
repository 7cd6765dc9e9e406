#include "convert/alpha_choice.hpp"

#include <fmt/format.h>

#include "convert/sheets.hpp"
#include "core/findings/conversion.hpp"
#include "games/txi_rules.hpp"

namespace retrotex {

std::optional<Finding> reflection_mask_note(const TextureInfo& info) {
  if (format_info(info.format).alpha_bits == 0 || info.format == PixelFormat::dxt1) return {};
  for (const std::string_view word : {"envmaptexture", "bumpyshinytexture"}) {
    if (!txi_or_none(info).value(word)) continue;
    return conversion_finding("alpha-is-reflection",
                              fmt::format("its TXI has `{}`, so alpha is a reflection mask, not transparency", word));
  }
  return {};
}

AlphaFrom choose_alpha(const Request& request, const Subject& subject, Findings& findings) {
  if (request.options.alpha == AlphaUse::drop) return AlphaFrom::nowhere;
  const bool is_export = request.output.is_picture && !is_picture(request.input.kind) && request.game == nullptr;
  if (auto note = reflection_mask_note(request.input); note && is_export && !subject.is_opaque()) {
    findings.push_back(std::move(*note));
  }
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

}  // namespace retrotex
