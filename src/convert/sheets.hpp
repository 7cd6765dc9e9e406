#pragma once

#include "convert/draft.hpp"
#include "convert/job.hpp"
#include "imaging/sheet.hpp"

// When a conversion cuts a sheet into faces or frames, or joins them into one.

namespace retrotex {

constexpr bool kind_holds(Kind kind, Layout layout) {
  return layout == Layout::plain || kind == Kind::tpc || (kind == Kind::dds && layout == Layout::cube);
}

constexpr bool is_cube_strip(Size size) {
  return size.height == size.width * 6;
}

/// How to cut the draft, if it is a sheet that this conversion must cut. Throws Error if it cannot be.
std::optional<SheetLayout> sheet_to_cut(Job& job, Draft& draft, const Txi& txi);

/// Both keep the levels at which the cells still tile the sheet, and the stored blocks of frames that are whole blocks.
void cut_draft(Draft& draft, const SheetLayout& sheet);
void join_draft(Draft& draft, Sheet style);

/// Throws Error if a side would pass the limit.
Size sheet_size(const Draft& draft);

/// Level 0 of the original as one picture of `size`, or nothing if its faces or frames cannot tile that.
std::optional<Image> original_as_sheet(const Job& job, Size size, Sheet style);

}  // namespace retrotex
