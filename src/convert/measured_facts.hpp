#pragma once

#include <optional>

#include "convert/draft.hpp"
#include "convert/sources.hpp"
#include "convert/texel_facts.hpp"
#include "imaging/resemblance.hpp"

namespace retrotex {

/// The facts about real texels.
class MeasuredFacts final : public TexelFacts {
 public:
  MeasuredFacts(const Sources& sources, const ConvertOptions& options) : sources_(sources), options_(options) {}

  bool holds(Fact fact) override;
  std::optional<Sheet> sheet_by_seams(Source source) override;

  /// The input's layers and levels that are converted. It remembers what was measured, which spares a second pass.
  Draft& input_draft();

 private:
  Resemblance resemblance();

  const Sources& sources_;
  const ConvertOptions& options_;
  std::optional<Draft> input_draft_;
  std::optional<Resemblance> resemblance_;
};

}  // namespace retrotex
