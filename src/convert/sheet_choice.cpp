#include "convert/sheet_choice.hpp"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "convert/sheets.hpp"
#include "core/findings/conversion.hpp"
#include "games/txi_rules.hpp"

namespace retrotex {
namespace {

[[noreturn]] void refuse_with(Finding finding, std::string remedy) {
  finding.remedy = std::move(remedy);
  throw Error(std::move(finding));
}

Sheet cube_style(const Request& request, TexelFacts& facts, bool original_is_cube, Findings& findings) {
  if (request.options.sheet) return *request.options.sheet;
  const std::optional<Sheet> from_seams = facts.sheet_by_seams(Source::input);
  // The original's own faces may be in the wrong order. Its export then looks like tga2tpc's, and is not.
  if (original_is_cube && (from_seams != Sheet::tga2tpc || facts.sheet_by_seams(Source::original) == from_seams)) {
    return Sheet::game;
  }
  findings.push_back(conversion_finding(
      "sheet-chosen", from_seams ? fmt::format("the cube's seams show the {} layout", name_of(*from_seams))
                                 : "the cube's seams do not show its layout, so the game layout was taken"));
  return from_seams.value_or(Sheet::game);
}

std::optional<Decided<SheetLayout>> cube_to_cut(const Request& request, const Subject& subject, const Txi& txi,
                                                bool original_is_cube, Findings& findings) {
  const bool marked = txi.is_on("cube") && !txi.is_on("filerange");
  if (is_cube_strip(subject.size) && (marked || original_is_cube || request.options.sheet)) {
    const Sheet style = cube_style(request, subject.facts, original_is_cube, findings);
    return {{{Layout::cube, cube_grid, style},
             marked             ? Reason::txi
             : original_is_cube ? Reason::original
                                : Reason::option}};
  }
  if (!marked || !is_picture(request.input.kind)) return {};
  throw Error(conversion_finding(
      "sheet-mismatch",
      fmt::format("its TXI says `cube 1`, but at {} it is not a column of six square faces", size_text(subject.size))));
}

std::optional<Decided<SheetLayout>> flipbook_to_cut(const Request& request, Size size, Size grid) {
  if (!request.output.holds_flipbook && (!is_picture(request.input.kind) || !divides(grid, size))) return {};
  if (!divides(grid, size)) {
    throw Error(conversion_finding(
        "sheet-mismatch",
        fmt::format("its TXI names {} frames, which do not divide {} evenly", size_text(grid), size_text(size))));
  }
  checked_frame_count(grid);
  return {{{Layout::flipbook, grid, request.options.sheet.value_or(Sheet::game)}, Reason::txi}};
}

}  // namespace

std::optional<Decided<SheetLayout>> sheet_to_cut(const Request& request, const Subject& subject, const Txi& txi,
                                                 Findings& findings) {
  const bool knows_sheets = request.output.holds_cube || request.output.size_rule == SizeRule::bioware;
  if (!knows_sheets || subject.layout != Layout::plain || request.is_precedent(&request.input) ||
      request.options.layer) {
    return {};
  }
  const TextureInfo* original = request.original;
  if (request.is_precedent(original, {.layout = Layout::plain}) && txi_or_none(*original) == txi && !txi.blank())
    return {};
  const Layout original_layout = original != nullptr ? original->layout : Layout::plain;
  const Size grid = grid_of(txi);
  // Only an original can tell a flipbook of one frame from a plain texture.
  const bool has_frames = grid.area() > 1 || (original_layout == Layout::flipbook && original->grid == grid);
  if (has_frames && !txi.is_on("cube")) return flipbook_to_cut(request, subject.size, grid);
  return cube_to_cut(request, subject, txi, original_layout == Layout::cube, findings);
}

void require_sheet_applies(const Request& request) {
  // Leaving such a sheet as it is would pass it off as being in the other layout.
  if (request.options.sheet != Sheet::tga2tpc || !is_picture(request.input.kind) || !request.output.is_picture) return;
  const Txi& txi = txi_or_none(request.input);
  if (!txi.is_on("cube") && !asks_for_grid(txi)) return;
  refuse_with(
      conversion_finding("option-cannot-apply", "--sheet cannot apply: between pictures, a sheet keeps its layout"),
      "to change the layout, convert it to a TPC and export that");
}

void require_layout_held(const Request& request, const Subject& subject, PixelFormat format) {
  const Container& output = request.output;
  if (subject.layout == Layout::cube && !output.is_picture && !output.holds_cube) {
    refuse_with(conversion_finding("layout-not-held", fmt::format("{} cannot hold a cube", output.title)),
                "write a TPC, a standard DDS or a TGA, or take one face with --layer");
  }
  if (subject.layout == Layout::flipbook && output.holds_flipbook && !is_block_format(format)) {
    refuse_with(conversion_finding("layout-not-held",
                                   fmt::format("a {} flipbook must be DXT, not {}", output.title, name_of(format))),
                "use --format dxt1 or dxt5, or --to tga to keep it uncompressed");
  }
}

}  // namespace retrotex
