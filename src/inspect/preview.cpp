#include "retrotex/preview.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "core/findings/common.hpp"
#include "core/limits.hpp"
#include "core/reflection.hpp"
#include "core/text.hpp"
#include "core/texture_data.hpp"
#include "games/txi_rules.hpp"
#include "imaging/channels.hpp"
#include "imaging/plt_planes.hpp"
#include "imaging/resample.hpp"
#include "imaging/sheet.hpp"

namespace retrotex {
namespace {

constexpr Size net_cells{4, 3};

// Each face's outward direction, and the directions in which its stored columns and rows run, as OpenGL defines them.
using Direction = std::array<int, 3>;
struct FaceAxes {
  Direction out, across, down;
};
constexpr std::array<FaceAxes, 6> face_axes{{{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                                             {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                             {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
                                             {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
                                             {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
                                             {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}}};

// With Y up, the faces make a cross just as they are stored: this is each one's column and row.
constexpr std::array<std::array<std::uint32_t, 2>, 6> face_cells{{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}};

int dot(const Direction& left, const Direction& right) {
  return left[0] * right[0] + left[1] * right[1] + left[2] * right[2];
}

// In KOTOR's world Z is up.
FaceAxes with_z_up(FaceAxes axes) {
  for (Direction* direction : {&axes.out, &axes.across, &axes.down}) std::swap((*direction)[1], (*direction)[2]);
  return axes;
}

void draw_face(const Texture& cube, std::uint32_t level, const FaceAxes& seen, MutableImageView cell) {
  const auto* const face =
      std::find_if(face_axes.begin(), face_axes.end(), [&](const FaceAxes& axes) { return axes.out == seen.out; });
  const Image upright = cube.decode(static_cast<std::uint32_t>(face - face_axes.begin()), level);
  const ImageView stored = in_row_order(upright.view(), cube.info().row_order);
  const int last = static_cast<int>(cell.size.width) - 1;
  for (int y = 0; y <= last; ++y) {
    for (int x = 0; x <= last; ++x) {
      const auto along = [&](const Direction& axis) {
        return ((2 * x - last) * dot(seen.across, axis) + (2 * y - last) * dot(seen.down, axis) + last) / 2;
      };
      cell.row(y)[x] = stored.row(along(face->down))[along(face->across)];
    }
  }
}

Image net_of(const Texture& cube, std::uint32_t level, bool opaque_faces) {
  const Size face = cube.level_size(level);
  if (cube.info().layout != Layout::cube) throw Error(common_finding("no-such-surface", "only a cube has a net"));
  Image net({face.width * net_cells.width, face.height * net_cells.height}, Rgba{});
  for (std::size_t index = 0; index < face_axes.size(); ++index) {
    const MutableImageView cell =
        net.edit().cropped(face_cells[index][0] * face.width, face_cells[index][1] * face.height, face);
    draw_face(cube, level, cube.info().kind == Kind::tpc ? with_z_up(face_axes[index]) : face_axes[index], cell);
    if (opaque_faces) make_opaque(cell);
  }
  return net;
}

std::uint32_t longest_side(Size size) {
  return std::max(size.width, size.height);
}

std::uint32_t smallest_level_covering(const Texture& texture, std::uint32_t side_texels) {
  std::uint32_t level = 0;
  while (level + 1 < texture.info().levels && longest_side(texture.level_size(level + 1)) >= side_texels) ++level;
  return level;
}

Size size_within(Size size, std::uint32_t side_texels) {
  const std::uint64_t longest = longest_side(size);
  if (longest <= side_texels) return size;
  const auto scaled = [&](std::uint64_t side) {
    return static_cast<std::uint32_t>(std::max<std::uint64_t>(1, (side * side_texels + longest / 2) / longest));
  };
  return {scaled(size.width), scaled(size.height)};
}

Image shrunk(const Image& image, std::uint32_t side_texels, const Executor& executor) {
  const Size size = size_within(image.size(), side_texels);
  if (size == image.size()) return image;
  return resize(image.view(), size, {.horizontal_edge = Edge::clamp, .vertical_edge = Edge::clamp}, executor);
}

std::optional<Size> sheet_grid(const TextureInfo& info) {
  const Txi& txi = txi_or_none(info);
  if (info.layout != Layout::plain || ascii_lower(txi.value("proceduretype").value_or("")) != "cycle") return {};
  const Size grid = grid_of(txi);
  const bool divides = info.size.width % grid.width == 0 && info.size.height % grid.height == 0;
  return divides && grid.area() > 1 && grid.area() <= limits::frames ? std::optional(grid) : std::nullopt;
}

}  // namespace

Image thumbnail(const Texture& texture, std::uint32_t side_texels, const Executor& executor) {
  if (texture.info().kind == Kind::plt) {
    const Size size = size_within(texture.info().size, side_texels);
    return Texture(PltPlanes::of(texture.data()).resized(size, executor).joined()).decode();
  }
  if (texture.info().layout == Layout::cube) {
    const std::uint32_t level = smallest_level_covering(texture, side_texels / net_cells.width);
    return shrunk(net_of(texture, level, true), side_texels, executor);
  }
  if (const std::optional<Texture> frames = frames_of_sheet(texture, executor)) {
    return thumbnail(*frames, side_texels, executor);
  }
  Image image =
      shrunk(texture.decode(0, smallest_level_covering(texture, side_texels), executor), side_texels, executor);
  if (!reflection_word_of(txi_or_none(texture.info())).empty() || analyse(image.view(), executor).invisible()) {
    make_opaque(image.edit());
  }
  return image;
}

Image cube_net(const Texture& cube, std::uint32_t level) {
  return net_of(cube, level, false);
}

std::optional<Texture> frames_of_sheet(const Texture& sheet, const Executor& executor) {
  const std::optional<Size> grid = sheet_grid(sheet.info());
  if (!grid) return {};
  const std::vector<Image> frames = cut_sheet(sheet.decode(0, 0, executor).view(), {Layout::flipbook, *grid});
  TextureData data = Texture::from_image(frames.front(), sheet.info().txi()).data();
  data.info.layout = Layout::flipbook;
  data.info.grid = *grid;
  data.info.layers = static_cast<std::uint32_t>(frames.size());
  data.info.memory_bytes *= frames.size();
  data.surfaces.clear();
  for (const Image& frame : frames) data.surfaces.push_back(frame.bytes());
  return Texture(std::move(data));
}

}  // namespace retrotex
