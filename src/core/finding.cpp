#include "retrotex/finding.hpp"

#include <array>

namespace retrotex {

std::string_view name_of(Severity severity) {
  constexpr std::array<std::string_view, 3> names{"note", "warning", "error"};
  return names.at(static_cast<std::size_t>(severity));
}

std::string Finding::text() const {
  return remedy.empty() ? message : message + "; " + remedy;
}

Error::Error(Finding finding) : std::runtime_error(finding.text()), finding_(std::move(finding)) {
  finding_.severity = Severity::error;
}

}  // namespace retrotex
