#pragma once

#include <optional>

#include "convert/request.hpp"
#include "convert/subject.hpp"

namespace retrotex {

/// How to cut the subject, if it is a sheet that this conversion must cut. Throws Error if it cannot be.
std::optional<Decided<SheetLayout>> sheet_to_cut(const Request& request, const Subject& subject, const Txi& txi,
                                                 Findings& findings);

/// Throws Error if `--sheet` asks for a layout that the output would not have.
void require_sheet_applies(const Request& request);

/// Throws Error if the output can hold the subject's faces or frames neither as layers nor as a sheet.
void require_layout_held(const Request& request, const Subject& subject, PixelFormat format);

}  // namespace retrotex
