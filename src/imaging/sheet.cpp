#include "imaging/sheet.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace retrotex {
namespace {

constexpr std::size_t cube_faces = 6;

enum class Turn : std::uint8_t { none, clockwise, half, anticlockwise };

struct Placement {
  std::uint32_t column, row;
  Turn turn;
};

Placement placement_of(std::uint32_t layer, const SheetLayout& layout) {
  const std::uint32_t column = layer % layout.grid.width;
  const std::uint32_t row = layer / layout.grid.width;
  if (layout.style == Sheet::tga2tpc) return {column, row, Turn::none};
  if (layout.layout != Layout::cube) return {column, layout.grid.height - 1 - row, Turn::none};
  // The game's Z is up, and its four side faces stand upright in the strip.
  constexpr std::array<Placement, cube_faces> faces{{{0, 4, Turn::clockwise},
                                                     {0, 5, Turn::anticlockwise},
                                                     {0, 3, Turn::none},
                                                     {0, 2, Turn::half},
                                                     {0, 1, Turn::half},
                                                     {0, 0, Turn::none}}};
  return faces.at(layer);
}

// A layer's texels where they lie in a sheet.
template <class Texel>
struct Cell {
  Texel* origin;
  std::ptrdiff_t step_x, step_y;

  Texel& at(std::ptrdiff_t x, std::ptrdiff_t y) const { return origin[x * step_x + y * step_y]; }
};

Size cell_size(Size sheet, Size grid) {
  return {sheet.width / grid.width, sheet.height / grid.height};
}

template <class Texel>
Cell<Texel> cell_of(BasicImageView<Texel> sheet, std::uint32_t layer, const SheetLayout& layout) {
  const Size size = cell_size(sheet.size, layout.grid);
  const Placement placement = placement_of(layer, layout);
  const BasicImageView<Texel> part = sheet.cropped(placement.column * size.width, placement.row * size.height, size);
  const std::ptrdiff_t down = part.stride_texels;
  if (placement.turn == Turn::clockwise) return {part.row(0) + size.width - 1, down, -1};
  if (placement.turn == Turn::half) return {part.row(size.height - 1) + size.width - 1, -1, -down};
  if (placement.turn == Turn::anticlockwise) return {part.row(size.height - 1), -down, 1};
  return {part.row(0), 1, down};
}

template <class Texel>
Cell<Texel> whole(BasicImageView<Texel> layer) {
  return {layer.first_row, 1, layer.stride_texels};
}

void copy_cell(Cell<const Rgba> from, Cell<Rgba> to, Size size) {
  for (std::uint32_t y = 0; y < size.height; ++y) {
    if (from.step_x == 1 && to.step_x == 1) {
      std::copy_n(&from.at(0, y), size.width, &to.at(0, y));
    } else {
      for (std::uint32_t x = 0; x < size.width; ++x) to.at(x, y) = from.at(x, y);
    }
  }
}

enum class Side : std::uint8_t { left, right, top, bottom };

struct FaceEdge {
  std::uint32_t face;
  Side side;
};

// Two edges that meet. Each runs rightwards or downwards in its own layer.
struct Seam {
  FaceEdge first, second;
  bool opposed;
};

// From OpenGL's cube map, whose first stored row is a layer's bottom.
constexpr std::uint32_t plus_x = 0, minus_x = 1, plus_y = 2, minus_y = 3, plus_z = 4, minus_z = 5;
constexpr std::array<Seam, 12> seams{{
    {{plus_z, Side::right}, {plus_x, Side::left}, false},
    {{plus_x, Side::right}, {minus_z, Side::left}, false},
    {{minus_z, Side::right}, {minus_x, Side::left}, false},
    {{minus_x, Side::right}, {plus_z, Side::left}, false},
    {{plus_y, Side::top}, {plus_z, Side::bottom}, false},
    {{plus_y, Side::bottom}, {minus_z, Side::bottom}, true},
    {{plus_y, Side::right}, {plus_x, Side::bottom}, false},
    {{plus_y, Side::left}, {minus_x, Side::bottom}, true},
    {{minus_y, Side::bottom}, {plus_z, Side::top}, false},
    {{minus_y, Side::top}, {minus_z, Side::top}, true},
    {{minus_y, Side::right}, {plus_x, Side::top}, true},
    {{minus_y, Side::left}, {minus_x, Side::top}, false},
}};

// The mean difference in a colour channel across the seams.
double seam_error(ImageView sheet, Sheet style) {
  const std::uint32_t last = sheet.size.width - 1;
  const auto texel_on = [&](FaceEdge edge, std::uint32_t along) {
    const Cell<const Rgba> face = cell_of(sheet, edge.face, {.style = style});
    const std::uint32_t across = edge.side == Side::left || edge.side == Side::top ? 0 : last;
    return edge.side == Side::left || edge.side == Side::right ? face.at(across, along) : face.at(along, across);
  };
  double sum = 0;
  for (const Seam& seam : seams) {
    for (std::uint32_t along = 0; along <= last; ++along) {
      const Rgba first = texel_on(seam.first, along);
      const Rgba second = texel_on(seam.second, seam.opposed ? last - along : along);
      sum +=
          std::abs(first.red - second.red) + std::abs(first.green - second.green) + std::abs(first.blue - second.blue);
    }
  }
  return sum / static_cast<double>(seams.size() * sheet.size.width * 3);
}

// Smaller faces have so few texels on their edges that chance decides.
constexpr std::uint32_t least_telling_side = 4;

// Real strips are at least 2.3 times worse under the wrong style. The constant keeps faint noise from deciding.
bool clearly_below(double error, double other) {
  return 1.5 * error + 1 < other;
}

}  // namespace

Image join_sheet(std::span<const Image> layers, const SheetLayout& layout) {
  const Size size = layers.front().size();
  Image sheet({size.width * layout.grid.width, size.height * layout.grid.height});
  for (std::uint32_t layer = 0; layer < layers.size(); ++layer) {
    copy_cell(whole(layers[layer].view()), cell_of(sheet.edit(), layer, layout), size);
  }
  return sheet;
}

std::vector<Image> cut_sheet(ImageView sheet, const SheetLayout& layout) {
  const Size size = cell_size(sheet.size, layout.grid);
  std::vector<Image> layers;
  for (std::uint32_t layer = 0; layer < layout.grid.area(); ++layer) {
    copy_cell(cell_of(sheet, layer, layout), whole(layers.emplace_back(size).edit()), size);
  }
  return layers;
}

Image padded_below(ImageView picture, Size canvas) {
  Image padded(canvas, {0, 0, 0, 255});
  copy_cell(whole(picture), whole(padded.edit()), picture.size);
  return padded;
}

bool faces_meet_upside_down(std::span<const Image> faces) {
  if (faces.front().size().width < least_telling_side) return false;
  std::vector<Image> turned;
  for (const Image& face : faces) turned.push_back(Image::copy_of(face.view().flipped()));
  const auto error_of = [](std::span<const Image> layers) {
    return seam_error(join_sheet(layers, {}).view(), Sheet::game);
  };
  return clearly_below(error_of(turned), error_of(faces));
}

std::optional<Sheet> cube_style_from_seams(ImageView sheet) {
  if (sheet.size.width < least_telling_side || sheet.size.height != sheet.size.width * cube_faces) return {};
  const double game = seam_error(sheet, Sheet::game);
  const double tga2tpc = seam_error(sheet, Sheet::tga2tpc);
  if (clearly_below(game, tga2tpc)) return Sheet::game;
  if (clearly_below(tga2tpc, game)) return Sheet::tga2tpc;
  return {};
}

}  // namespace retrotex
