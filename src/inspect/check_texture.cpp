#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "codecs/stored_picture.hpp"
#include "core/findings/inspection.hpp"
#include "core/texture_data.hpp"
#include "games/game_rules.hpp"
#include "games/txi_rules.hpp"
#include "imaging/channels.hpp"
#include "retrotex/inspect.hpp"

namespace retrotex {
namespace {

// Real files whose mean was computed before compression are within 0.006 of their texels.
constexpr float alpha_mean_tolerance = 0.01F;

void append(Findings& findings, Findings more) {
  std::ranges::move(more, std::back_inserter(findings));
}

PixelTraits traits_of(const Texture& texture, const Executor& executor) {
  if (!texture.data().encoding.has_alpha()) return {.texels = 1, .alpha_sum = 255};
  PixelTraits traits;
  for (std::uint32_t layer = 0; layer < texture.info().layers; ++layer) {
    traits += analyse(StoredPicture::of(texture.data(), layer, 0), executor);
  }
  return traits;
}

Findings alpha_findings(const Texture& texture, const Executor& executor) {
  const PixelTraits traits = traits_of(texture, executor);
  Findings findings;
  if (traits.invisible()) findings.push_back(inspection_finding("alpha-all-zero", "alpha is 0 in every texel"));
  const TextureInfo& info = texture.info();
  if (!info.alpha_mean) return findings;

  const float stored = *info.alpha_mean;
  const std::uint64_t offset = info.kind == Kind::tpc ? 4 : 16;
  const std::string message =
      fmt::format("the header's alpha mean is {:.3g}, and the texels' is {:.3g}", stored, traits.alpha_mean());
  if (std::isnan(stored) || stored < 0 || stored > 1) {
    findings.push_back(inspection_finding("alpha-mean-invalid", message, offset));
  } else if (std::abs(stored - traits.alpha_mean()) > alpha_mean_tolerance) {
    findings.push_back(inspection_finding("alpha-mean-differs", message, offset));
  }
  return findings;
}

Findings rule_findings(const Texture& texture, std::optional<Game> game, std::string_view name) {
  const TextureInfo& info = texture.info();
  if (game) {
    Findings findings = game_findings(info, texture.data().file, *game);
    append(findings, name_findings(name, *game));
    return findings;
  }
  Findings findings = raised_findings(info, game);
  append(findings, check_txi(txi_or_none(info)));
  if (std::optional<Finding> mismatch = txi_layout_finding(info)) findings.push_back(std::move(*mismatch));
  return findings;
}

}  // namespace

Findings check_texture(const Texture& texture, std::optional<Game> game, std::string_view name,
                       const Executor& executor) {
  Findings ruled = rule_findings(texture, game, name);
  Findings findings = texture.info().findings;
  // A rule that repeats a reader's code has weighed it anew.
  std::erase_if(findings, [&](const Finding& read) { return std::ranges::count(ruled, read.code, &Finding::code); });
  append(findings, std::move(ruled));
  append(findings, alpha_findings(texture, executor));
  return findings;
}

Findings check_txi(const Txi& txi) {
  return txi_word_findings(txi);
}

}  // namespace retrotex
