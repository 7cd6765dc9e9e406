#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "codecs/stored_picture.hpp"
#include "core/text.hpp"
#include "games/txi_rules.hpp"
#include "imaging/metrics.hpp"
#include "imaging/sheet.hpp"
#include "retrotex/inspect.hpp"

namespace retrotex {
namespace {

Size cells_of(const TextureInfo& info) {
  return info.layout == Layout::cube ? Size{1, 6} : info.grid;
}

Size sheet_size(const TextureInfo& info) {
  return {info.size.width * cells_of(info).width, info.size.height * cells_of(info).height};
}

bool have_like_layers(const TextureInfo& first, const TextureInfo& second) {
  return first.size == second.size && first.layers == second.layers;
}

// TPC and standard DDS store cube faces alike although their rows run opposite ways, so every face is taken as a TPC's.
StoredPicture layer_picture(const Texture& texture, std::uint32_t layer, std::uint32_t level) {
  StoredPicture picture = StoredPicture::of(texture.data(), layer, level);
  if (texture.info().layout == Layout::cube) picture.row_order = RowOrder::bottom_first;
  return picture;
}

Image sheet_picture(const Texture& texture, const SheetLayout& layout, const Executor& executor) {
  std::vector<Image> layers;
  for (std::uint32_t layer = 0; layer < texture.info().layers; ++layer) {
    layers.push_back(layer_picture(texture, layer, 0).decode(executor));
  }
  return layers.size() == 1 ? layers.front() : join_sheet(layers, layout);
}

PixelError level_error(const Texture& first, const Texture& second, std::uint32_t level, const Executor& executor) {
  PixelError error;
  for (std::uint32_t layer = 0; layer < first.info().layers; ++layer) {
    error += measure_error(layer_picture(first, layer, level), layer_picture(second, layer, level), executor);
  }
  return error;
}

// Level 0 of two textures as two pictures of one size.
struct Sheets {
  Image first, second;
  Sheet style = Sheet::game;
  PixelError error;
};

std::optional<Sheets> closest_sheets(const Texture& first, const Texture& second, const Executor& executor) {
  const TextureInfo& layered = first.info().layers > 1 ? first.info() : second.info();
  const bool one_is_a_sheet = (first.info().layers == 1) != (second.info().layers == 1) &&
                              sheet_size(first.info()) == sheet_size(second.info());
  if (!one_is_a_sheet && !have_like_layers(first.info(), second.info())) return {};

  const auto in_style = [&](Sheet style) {
    const SheetLayout layout{layered.layout, cells_of(layered), style};
    Sheets sheets{sheet_picture(first, layout, executor), sheet_picture(second, layout, executor), style};
    sheets.error = measure_error(sheets.first.view(), sheets.second.view(), executor);
    return sheets;
  };
  const auto total = [](const Sheets& sheets) { return sheets.error.squared_rgb + sheets.error.squared_alpha; };
  Sheets game = in_style(Sheet::game);
  if (!one_is_a_sheet || total(game) == 0) return game;
  Sheets other = in_style(Sheet::tga2tpc);
  return total(other) < total(game) ? other : game;
}

void record_level_0(Comparison& comparison, const PixelError& error) {
  comparison.distance = {error.psnr_rgb(), error.psnr_alpha(), error.largest};
  if (error.largest > 0) comparison.first_differing_level = 0;
}

Comparison compare_texels(const Texture& first, const Texture& second, const Executor& executor) {
  Comparison comparison;
  if (have_like_layers(first.info(), second.info())) {
    record_level_0(comparison, level_error(first, second, 0, executor));
    const std::uint32_t shared_levels = std::min(first.info().levels, second.info().levels);
    for (std::uint32_t level = 1; level < shared_levels && !comparison.first_differing_level; ++level) {
      if (level_error(first, second, level, executor).largest > 0) comparison.first_differing_level = level;
    }
  } else if (const std::optional<Sheets> sheets = closest_sheets(first, second, executor)) {
    record_level_0(comparison, sheets->error);
    comparison.sheet = sheets->style;
  }
  return comparison;
}

std::string layout_text(const TextureInfo& info) {
  return info.layout == Layout::flipbook ? size_text(info.grid) + " flipbook" : std::string(name_of(info.layout));
}

// An export moves the header's value into the TXI, and an import moves it back.
std::optional<float> alpha_mean_of(const TextureInfo& info) {
  const std::optional<double> in_txi = txi_or_none(info).number("alphamean");
  return in_txi ? std::optional(static_cast<float>(*in_txi)) : info.alpha_mean;
}

// Each word's line as a game understands it, so that spacing, comments and line ends make no difference.
using Settings = std::map<std::string, std::string>;

Settings settings_of(const TextureInfo& info) {
  Settings settings;
  for (const Txi::Entry& entry : txi_or_none(info).entries()) {
    std::string& line = settings[entry.word] = trimmed(entry.word + ' ' + entry.value);
    for (const std::string& item : entry.list) line += '\n' + item;
  }
  settings.erase("alphamean");
  return settings;
}

std::string lines_only_in(const Settings& settings, const Settings& other) {
  std::string lines;
  for (const auto& [word, line] : settings) {
    const auto match = other.find(word);
    if (match == other.end() || match->second != line) lines += (lines.empty() ? "" : "\n") + line;
  }
  return lines;
}

}  // namespace

Comparison compare_textures(const Texture& first, const Texture& second, const Executor& executor) {
  Comparison comparison = compare_texels(first, second, executor);
  comparison.identical = comparison.distance && !comparison.first_differing_level;
  const auto note = [&](std::string_view field, std::string_view one, std::string_view other, bool counts) {
    if (one == other) return;
    comparison.differences.push_back({field, std::string(one), std::string(other)});
    comparison.identical = comparison.identical && !counts;
  };
  const TextureInfo& one = first.info();
  const TextureInfo& other = second.info();
  const bool game_textures = !is_picture(one.kind) && !is_picture(other.kind);
  note("kind", name_of(one.kind), name_of(other.kind), false);
  note("format", name_of(one.format), name_of(other.format), false);
  if (!comparison.sheet) note("size", size_text(one.size), size_text(other.size), true);
  note("layout", layout_text(one), layout_text(other), game_textures);
  note("levels", std::to_string(one.levels), std::to_string(other.levels), game_textures);
  const std::optional<float> mean = alpha_mean_of(one);
  const std::optional<float> other_mean = alpha_mean_of(other);
  if (mean && other_mean) note("alpha_mean", fmt::format("{}", *mean), fmt::format("{}", *other_mean), true);
  const Settings settings = settings_of(one);
  const Settings other_settings = settings_of(other);
  note("txi", lines_only_in(settings, other_settings), lines_only_in(other_settings, settings), true);
  return comparison;
}

std::optional<Image> difference_picture(const Texture& first, const Texture& second, const Executor& executor) {
  const std::optional<Sheets> sheets = closest_sheets(first, second, executor);
  if (!sheets) return {};
  return error_picture(sheets->first.view(), sheets->second.view());
}

}  // namespace retrotex
