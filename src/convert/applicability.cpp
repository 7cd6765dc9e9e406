#include "convert/applicability.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "codecs/dither.hpp"
#include "core/surface_layout.hpp"

namespace retrotex {
namespace {

std::optional<std::string> why_format_inapplicable(const ConvertOptions& options, const Container& output,
                                                   const GameProfile* game) {
  if (!options.format) return {};
  const PixelFormat format = *options.format;
  if (!can_write(output, format, game)) {
    std::string choices;
    for (const PixelFormat other : output.formats) {
      if (can_write(output, other, game)) choices += fmt::format("{}{}", choices.empty() ? "" : ", ", name_of(other));
    }
    return fmt::format("{}{} cannot be {}, only {}", output.title,
                       game != nullptr ? fmt::format(" for {}", game->title) : "", name_of(format), choices);
  }
  if (options.alpha != AlphaUse::cutout) return {};
  if (format_info(format).alpha_bits > 0 || (format == PixelFormat::dxt1 && dxt1_has_holes(output, game))) return {};
  return fmt::format("--alpha cutout needs alpha, which {} does not have here", name_of(format));
}

std::optional<std::string> why_picture_inapplicable(const ConvertOptions& options, std::string_view title) {
  const bool resamples = options.resize || options.max_size;
  if (options.mips.value_or(1) > 1) return fmt::format("--mips cannot apply: {} holds one level", title);
  if (!resamples && (options.mip_filter || options.gamma || options.alpha == AlphaUse::cutout)) {
    return fmt::format("--mip-filter, --gamma and --alpha cutout need mips or a resize, and {} has no mips", title);
  }
  return {};
}

}  // namespace

const GameProfile* game_loading(const Container& output, const ConvertOptions& options) {
  return options.game && output.kind != Kind::png ? &profile_of(*options.game) : nullptr;
}

bool can_write(const Container& output, PixelFormat format, const GameProfile* game) {
  return output.holds(format) && (game == nullptr || game->takes(output.kind, format));
}

bool dxt1_has_holes(const Container& output, const GameProfile* game) {
  return game == nullptr && output.holds(PixelFormat::dxt1) && output.encoding_of(PixelFormat::dxt1).has_alpha();
}

std::optional<std::string> why_inapplicable(const ConvertOptions& options, const Container& output) {
  const GameProfile* game = game_loading(output, options);
  if (game != nullptr && !game->loads(output.kind)) {
    return fmt::format("--game {} cannot apply: {} does not load {}", name_of(game->game), game->title, output.title);
  }
  if (options.alpha_mean && !output.has_header_float) {
    return fmt::format("--alpha-mean cannot apply: {} has no such field", output.title);
  }
  if (output.kind == Kind::plt && (options.colours || options.mips.value_or(1) > 1 || options.mip_filter ||
                                   options.gamma || options.alpha != AlphaUse::keep)) {
    return "--colours, --mips, --mip-filter, --gamma and --alpha cannot apply: a PLT holds only shades and layers";
  }
  if (options.dither != Dither::none && !options.format && !output.holds(PixelFormat::rgb565)) {
    return fmt::format("--dither cannot apply to the usual formats of {}", output.title);
  }
  if (auto reason = why_format_inapplicable(options, output, game)) return reason;
  return output.is_picture ? why_picture_inapplicable(options, output.title) : std::nullopt;
}

void require_applicable(const ConvertOptions& options, const Container& output) {
  if (!output.is_written()) {
    throw UsageError(fmt::format("retrotex reads {} files, but does not write them", output.title));
  }
  if (options.quality && output.kind == Kind::tga) throw UsageError("--quality cannot apply: TGA is stored as it is");
  if (const auto reason = why_inapplicable(options, output)) throw UsageError(*reason);
}

void validate(const ConvertOptions& options) {
  if (options.format && options.dither != Dither::none && !dither_has_effect(Encoding::of(*options.format))) {
    throw UsageError(fmt::format("--dither cannot apply to {}, only to formats with few bits for each texel",
                                 name_of(*options.format)));
  }
  const bool may_filter = options.mips != 1U || options.resize || options.max_size || options.game;
  if ((options.mip_filter || options.gamma) && !may_filter) {
    throw UsageError("--mip-filter and --gamma need mips or a resize, and --mips asks for no mips");
  }
  const bool has_size = options.resize && *options.resize != nearest_size;
  if (has_size && options.max_size && std::max(options.resize->width, options.resize->height) > *options.max_size) {
    throw UsageError(fmt::format("--resize {} exceeds --max-size {}", size_text(*options.resize), *options.max_size));
  }
  if (options.kind) return require_applicable(options, container_of(*options.kind));
  if (!options.game) return;
  const auto kinds = profile_of(*options.game).kinds;
  const bool fits_some_kind = std::any_of(kinds.begin(), kinds.end(),
                                          [&](Kind kind) { return !why_inapplicable(options, container_of(kind)); });
  if (!fits_some_kind) require_applicable(options, container_of(kinds.front()));
}

}  // namespace retrotex
