#pragma once

#include <span>
#include <string_view>

#include "core/finding_area.hpp"

namespace retrotex {

/// One area's table, from the file of that name in this folder.
struct CatalogueSection {
  std::string_view area;
  std::string_view title;
  std::span<const FindingType> types;
};

/// Every finding that retrotex can give. docs/findings.md is generated from it.
std::span<const CatalogueSection> finding_catalogue();

/// The row of a finding's code. It is blank for a code that a program made up.
const FindingType& type_of(const Finding& finding);

}  // namespace retrotex
