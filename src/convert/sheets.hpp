#pragma once

#include "convert/draft.hpp"
#include "imaging/sheet.hpp"

// Cuts a draft into faces or frames, or joins them into one sheet.

namespace retrotex {

inline constexpr Size cube_grid{1, 6};

constexpr bool is_cube_strip(Size size) {
  return size.height == size.width * 6;
}

constexpr bool divides(Size grid, Size size) {
  return size.width % grid.width == 0 && size.height % grid.height == 0;
}

constexpr Size tiled(Size cell, Size grid) {
  return {cell.width * grid.width, cell.height * grid.height};
}

constexpr Size cell_of(Size sheet, Size grid) {
  return {sheet.width / grid.width, sheet.height / grid.height};
}

/// The cells of the sheet that would hold this texture.
inline Size sheet_grid(const TextureInfo& info) {
  return info.layout == Layout::cube ? cube_grid : info.grid;
}

/// Both keep the levels at which the cells still tile the sheet, and the stored blocks of frames that are whole blocks.
void cut_draft(Draft& draft, const SheetLayout& sheet);
void join_draft(Draft& draft, Sheet style);

/// Whether the faces or frames of a texture can be scaled to fill a picture of this size.
bool can_tile(const TextureInfo& info, Size size);

/// Level 0 as one picture of a size that it can tile.
Image as_sheet(const Texture& texture, Size size, Sheet style, const Executor& executor);

}  // namespace retrotex
