#pragma once

#include <optional>
#include <span>
#include <vector>

#include "retrotex/format.hpp"
#include "retrotex/image.hpp"

// A sheet is one upright picture that holds all the faces of a cube or the frames of a flipbook. Layers here are as a
// TPC's decode: stored rows reversed.

namespace retrotex {

struct SheetLayout {
  Layout layout = Layout::cube;
  Size grid{1, 6};  ///< Cells across and down.
  Sheet style = Sheet::game;
};

/// The layers have one size, which is square for a cube, and there is one for each cell.
Image join_sheet(std::span<const Image> layers, const SheetLayout& layout);

/// The grid divides the sheet evenly, into squares for a cube.
std::vector<Image> cut_sheet(ImageView sheet, const SheetLayout& layout);

/// The picture at the top of a taller canvas of opaque black, which has its width.
Image padded_below(ImageView picture, Size canvas);

/// Whether six square faces clearly meet better with each turned over, as programs that follow OpenGL save them.
bool faces_meet_upside_down(std::span<const Image> faces);

/// The style under which the faces of a 1:6 strip clearly meet better, if there is one.
std::optional<Sheet> cube_style_from_seams(ImageView sheet);

}  // namespace retrotex
