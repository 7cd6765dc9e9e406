#include <algorithm>

#include "core/findings/catalogue.hpp"

namespace retrotex {

std::string_view meaning_of(const Finding& finding) {
  for (const CatalogueSection& section : finding_catalogue()) {
    const auto found = std::ranges::find(section.types, finding.code, &FindingType::code);
    if (found != section.types.end()) return found->meaning;
  }
  return {};
}

}  // namespace retrotex
