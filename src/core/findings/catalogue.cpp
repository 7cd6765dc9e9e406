#include "core/findings/catalogue.hpp"

#include "core/findings/archive.hpp"
#include "core/findings/batch.hpp"
#include "core/findings/common.hpp"
#include "core/findings/conversion.hpp"
#include "core/findings/format.hpp"
#include "core/findings/game.hpp"
#include "core/findings/inspection.hpp"
#include "core/findings/picture.hpp"
#include "core/findings/plt.hpp"
#include "core/findings/reference.hpp"

namespace retrotex {

std::span<const CatalogueSection> finding_catalogue() {
  static constexpr auto sections = std::to_array<CatalogueSection>({
      {"common", "Any file", common_finding_types},
      {"format", "3DF, DDS, TPC and TXI files", format_finding_types},
      {"picture", "Pictures: PNG, TGA, JPEG, WebP, BMP and PPM", picture_finding_types},
      {"plt", "PLT files and their pictures", plt_finding_types},
      {"archive", "Archives", archive_finding_types},
      {"reference", "Models, materials and tables", reference_finding_types},
      {"batch", "Files and folders", batch_finding_types},
      {"conversion", "Converting", conversion_finding_types},
      {"game", "Games and their TXIs", game_finding_types},
      {"inspection", "Texels, and sets of textures", inspection_finding_types},
  });
  return sections;
}

const FindingType& type_of(const Finding& finding) {
  for (const CatalogueSection& section : finding_catalogue()) {
    const auto found = std::ranges::find(section.types, finding.code, &FindingType::code);
    if (found != section.types.end()) return *found;
  }
  static constexpr FindingType blank{};
  return blank;
}

std::string_view meaning_of(const Finding& finding) {
  return type_of(finding).meaning;
}

bool is_detail(const Finding& finding) {
  return finding.severity == Severity::note && type_of(finding).shown == Shown::as_detail;
}

}  // namespace retrotex
