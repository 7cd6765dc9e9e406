#include "convert/sheets.hpp"

#include <fmt/format.h>

#include <cstring>

#include "core/buffer.hpp"
#include "core/findings/conversion.hpp"
#include "core/limits.hpp"
#include "games/txi_rules.hpp"

namespace retrotex {
namespace {

using State = DraftSurface::State;

bool divides(Size grid, Size size) {
  return size.width % grid.width == 0 && size.height % grid.height == 0;
}

Size tiled(Size cell, Size grid) {
  return {cell.width * grid.width, cell.height * grid.height};
}

Size cell_of(Size sheet, Size grid) {
  return {sheet.width / grid.width, sheet.height / grid.height};
}

Sheet cube_style(Job& job, Draft& draft) {
  if (job.options.sheet) return *job.options.sheet;
  const std::optional<Sheet> from_seams = cube_style_from_seams(draft.pixels(0, 0).view());
  if (job.like() != nullptr && job.like()->layout == Layout::cube) {
    // The original's own faces may be in the wrong order. Its export then looks like tga2tpc's, and is not.
    const auto original_says_so = [&] {
      const Size size = tiled(job.like()->size, {1, 6});
      return cube_style_from_seams(original_as_sheet(job, size, Sheet::game)->view()) == from_seams;
    };
    if (from_seams != Sheet::tga2tpc || original_says_so()) return Sheet::game;
  }
  job.findings.push_back(conversion_finding(
      "sheet-chosen", from_seams ? fmt::format("the cube's seams show the {} layout", name_of(*from_seams))
                                 : "the cube's seams do not show its layout, so the game layout was taken"));
  return from_seams.value_or(Sheet::game);
}

std::optional<SheetLayout> cube_to_cut(Job& job, Draft& draft, const Txi& txi) {
  const bool marked = txi.is_on("cube") && !txi.is_on("filerange");
  const bool like_cube = job.like() != nullptr && job.like()->layout == Layout::cube;
  if (is_cube_strip(draft.size) && (marked || like_cube || job.options.sheet)) {
    return SheetLayout{Layout::cube, {1, 6}, cube_style(job, draft)};
  }
  if (marked && is_picture(job.input.kind)) {
    throw Error(conversion_finding(
        "sheet-mismatch",
        fmt::format("its TXI says `cube 1`, but at {} it is not a column of six square faces", size_text(draft.size))));
  }
  const auto is_such_a_tpc = [&](const TextureInfo* model) {
    return model != nullptr && model->kind == Kind::tpc && model->layout == Layout::plain && model->size == draft.size;
  };
  const bool stays_as_it_was = job.game() == nullptr && (is_such_a_tpc(&job.input) || is_such_a_tpc(job.like()));
  if (job.kind == Kind::tpc && is_cube_strip(draft.size) && !job.options.resize && !stays_as_it_was) {
    throw Error(conversion_finding(
        "unmarked-cube",
        fmt::format("at {} it would be read as a cube, but its TXI does not say so", size_text(draft.size))));
  }
  return {};
}

std::optional<SheetLayout> flipbook_to_cut(const Job& job, const Draft& draft, Size grid) {
  if (!is_picture(job.input.kind) && !kind_holds(job.kind, Layout::flipbook)) return {};
  if (!divides(grid, draft.size)) {
    if (!kind_holds(job.kind, Layout::flipbook)) return {};
    throw Error(conversion_finding(
        "sheet-mismatch",
        fmt::format("its TXI names {} frames, which do not divide {} evenly", size_text(grid), size_text(draft.size))));
  }
  checked_frame_count(grid);
  return SheetLayout{Layout::flipbook, grid, job.options.sheet.value_or(Sheet::game)};
}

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

std::optional<SheetLayout> sheet_to_cut(Job& job, Draft& draft, const Txi& txi) {
  const bool for_bioware_game = !is_picture(job.kind) && job.kind != Kind::three_df;
  if (!for_bioware_game || draft.layout != Layout::plain || job.input.kind == job.kind || job.options.layer) return {};
  const TextureInfo* like = job.like();
  if (like != nullptr && like->kind == job.kind && like->layout == Layout::plain && txi_or_none(*like) == txi &&
      !txi.blank())
    return {};
  const Size grid = grid_of(txi);
  // Only an original can tell a flipbook of one frame from a plain texture.
  const bool has_frames =
      grid.area() > 1 || (like != nullptr && like->layout == Layout::flipbook && like->grid == grid);
  return has_frames && !txi.is_on("cube") ? flipbook_to_cut(job, draft, grid) : cube_to_cut(job, draft, txi);
}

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
  const Size size = sheet_size(draft);
  Draft::Chain chain;
  for (std::uint32_t level = 0; level < levels_that_tile(draft.levels(), draft.size, draft.grid); ++level) {
    chain.push_back(join_level(draft, level, {draft.layout, draft.grid, style}, level_size(draft.size, level)));
  }
  draft.layers = {std::move(chain)};
  draft.size = size;
  draft.layout = Layout::plain;
  draft.grid = {1, 1};
}

Size sheet_size(const Draft& draft) {
  return checked_size(std::uint64_t{draft.size.width} * draft.grid.width,
                      std::uint64_t{draft.size.height} * draft.grid.height);
}

std::optional<Image> original_as_sheet(const Job& job, Size size, Sheet style) {
  Draft original(*job.context.like, job.executor, {}, 0);
  const bool layered = original.layout != Layout::plain;
  if (!divides(original.grid, size) || (original.layout == Layout::cube && !is_cube_strip(size))) return {};
  const Size cell = cell_of(size, original.grid);
  const Edge edge = layered ? Edge::clamp : Edge::wrap;
  if (cell != original.size) original.resize(cell, {.horizontal_edge = edge, .vertical_edge = edge});
  if (layered) join_draft(original, style);
  return original.pixels(0, 0);
}

}  // namespace retrotex
