#include "convert/sheets.hpp"

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "core/buffer.hpp"

namespace retrotex {
namespace {

using State = DraftSurface::State;

/// Where the blocks of each frame lie in a stored sheet.
class FrameBlocks {
 public:
  static bool applies(const Draft& draft, Layout layout, Size frame) {
    return layout == Layout::flipbook && is_block_format(draft.encoding.format) && divides({4, 4}, frame);
  }

  FrameBlocks(const Draft& draft, const SheetLayout& sheet, Size frame)
      : grid_(sheet.grid),
        rows_(frame.height / 4),
        row_bytes_(surface_bytes(draft.encoding, {frame.width, 4})),
        first_row_is_stored_first_((sheet.style == Sheet::game) == (draft.row_order == RowOrder::bottom_first)) {}

  std::size_t frame_bytes() const { return rows_ * row_bytes_; }

  /// Calls `copy(offset in the frame, offset in the sheet, length)` for each row of blocks.
  template <class Copy>
  void for_each_row(std::uint32_t frame, const Copy& copy) const {
    const std::size_t down = frame / grid_.width;
    const std::size_t first_row = (first_row_is_stored_first_ ? down : grid_.height - 1 - down) * rows_;
    for (std::size_t row = 0; row < rows_; ++row) {
      copy(row * row_bytes_, ((first_row + row) * grid_.width + frame % grid_.width) * row_bytes_, row_bytes_);
    }
  }

 private:
  Size grid_;
  std::size_t rows_;
  std::size_t row_bytes_;
  bool first_row_is_stored_first_;
};

std::vector<DraftSurface> cut_level(Draft& draft, std::uint32_t level, const SheetLayout& sheet, Size cell) {
  std::vector<DraftSurface> cells;
  const DraftSurface& whole = draft.layers[0][level];
  if (whole.state != State::stored || !FrameBlocks::applies(draft, sheet.layout, cell)) {
    for (Image& image : cut_sheet(draft.pixels(0, level).view(), sheet))
      cells.push_back(DraftSurface::of(std::move(image)));
    return cells;
  }
  const FrameBlocks blocks(draft, sheet, cell);
  for (std::uint32_t frame = 0; frame < sheet.grid.area(); ++frame) {
    Buffer stored(blocks.frame_bytes());
    blocks.for_each_row(frame, [&](std::size_t in_frame, std::size_t in_sheet, std::size_t size_bytes) {
      std::memcpy(stored.data() + in_frame, whole.stored.data() + in_sheet, size_bytes);
    });
    cells.push_back({std::move(stored).finish()});
  }
  return cells;
}

DraftSurface join_level(Draft& draft, std::uint32_t level, const SheetLayout& sheet, Size cell) {
  const State state = draft.layers[0][level].state;
  if (state != State::stored || !FrameBlocks::applies(draft, sheet.layout, cell)) {
    std::vector<Image> cells;
    for (std::uint32_t layer = 0; layer < draft.layers.size(); ++layer) cells.push_back(draft.pixels(layer, level));
    return DraftSurface::of(join_sheet(cells, sheet), std::max(state, State::edited));
  }
  const FrameBlocks blocks(draft, sheet, cell);
  Buffer stored(blocks.frame_bytes() * draft.layers.size());
  for (std::uint32_t frame = 0; frame < draft.layers.size(); ++frame) {
    blocks.for_each_row(frame, [&](std::size_t in_frame, std::size_t in_sheet, std::size_t size_bytes) {
      std::memcpy(stored.data() + in_sheet, draft.layers[frame][level].stored.data() + in_frame, size_bytes);
    });
  }
  return {std::move(stored).finish()};
}

std::uint32_t levels_that_tile(std::uint32_t levels, Size cell, Size grid) {
  std::uint32_t level = 1;
  while (level < std::min(levels, full_chain_levels(cell)) &&
         tiled(level_size(cell, level), grid) == level_size(tiled(cell, grid), level)) {
    ++level;
  }
  return level;
}

}  // namespace

void cut_draft(Draft& draft, const SheetLayout& sheet) {
  const Size cell = cell_of(draft.size, sheet.grid);
  std::vector<Draft::Chain> layers(sheet.grid.area());
  for (std::uint32_t level = 0; level < levels_that_tile(draft.levels(), cell, sheet.grid); ++level) {
    std::vector<DraftSurface> cells = cut_level(draft, level, sheet, level_size(cell, level));
    for (std::size_t layer = 0; layer < layers.size(); ++layer) layers[layer].push_back(std::move(cells[layer]));
  }
  draft.layers = std::move(layers);
  draft.size = cell;
  draft.layout = sheet.layout;
  draft.grid = sheet.grid;
}

void join_draft(Draft& draft, Sheet style) {
  const Size size = tiled(draft.size, draft.grid);
  Draft::Chain chain;
  for (std::uint32_t level = 0; level < levels_that_tile(draft.levels(), draft.size, draft.grid); ++level) {
    chain.push_back(join_level(draft, level, {draft.layout, draft.grid, style}, level_size(draft.size, level)));
  }
  draft.layers = {std::move(chain)};
  draft.size = size;
  draft.layout = Layout::plain;
  draft.grid = {1, 1};
}

bool can_tile(const TextureInfo& info, Size size) {
  return info.layout == Layout::cube ? is_cube_strip(size) : divides(info.grid, size);
}

Image as_sheet(const Texture& texture, Size size, Sheet style, const Executor& executor) {
  Draft draft(texture, executor, {}, 0);
  const bool layered = draft.layout != Layout::plain;
  const Size cell = cell_of(size, draft.grid);
  const Edge edge = layered ? Edge::clamp : Edge::wrap;
  if (cell != draft.size) draft.resize(cell, {.horizontal_edge = edge, .vertical_edge = edge});
  if (layered) join_draft(draft, style);
  return draft.pixels(0, 0);
}

}  // namespace retrotex
