#pragma once

#include <algorithm>
#include <string>

#include "retrotex/finding.hpp"

namespace retrotex::testing {

inline bool has_finding(const Findings& findings, std::string_view code) {
  return std::any_of(findings.begin(), findings.end(), [&](const Finding& finding) { return finding.code == code; });
}

/// The finding of the Error that `body` throws. Its code is empty if nothing is thrown.
template <class Body>
Finding refusal_of(const Body& body) {
  try {
    body();
  } catch (const Error& error) {
    return error.finding();
  }
  return {};
}

}  // namespace retrotex::testing
