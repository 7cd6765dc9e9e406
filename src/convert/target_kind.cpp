#include <fmt/format.h>

#include <algorithm>

#include "codecs/dither.hpp"
#include "containers/container.hpp"
#include "convert/job.hpp"
#include "core/text.hpp"
#include "games/txi_rules.hpp"

namespace retrotex {
namespace {

std::optional<std::string> why_format_inapplicable(const ConvertOptions& options, Kind kind, const GameProfile* game) {
  if (!options.format) return {};
  const PixelFormat format = *options.format;
  if (!can_write(kind, format, game)) {
    std::string choices;
    for (const PixelFormat other : container_of(kind).formats) {
      if (can_write(kind, other, game)) choices += fmt::format("{}{}", choices.empty() ? "" : ", ", name_of(other));
    }
    return fmt::format("{}{} cannot be {}, only {}", container_of(kind).title,
                       game != nullptr ? fmt::format(" for {}", game->title) : "", name_of(format), choices);
  }
  if (options.alpha != AlphaUse::cutout) return {};
  const bool has_holes = format == PixelFormat::dxt1 && kind == Kind::dds && game == nullptr;
  if (format_info(format).alpha_bits > 0 || has_holes) return {};
  return fmt::format("--alpha cutout needs alpha, which {} does not have here", name_of(format));
}

std::optional<std::string> why_picture_inapplicable(const ConvertOptions& options, Kind kind) {
  const std::string_view title = container_of(kind).title;
  const bool resamples = options.resize || options.max_size;
  if (options.mips.value_or(1) > 1) return fmt::format("--mips cannot apply: {} holds one level", title);
  if (!resamples && (options.mip_filter || options.gamma || options.alpha == AlphaUse::cutout)) {
    return fmt::format("--mip-filter, --gamma and --alpha cutout need mips or a resize, and {} has no mips", title);
  }
  return {};
}

/// Which of the two containers `.dds` means.
Kind dds_kind(Kind input, const GameProfile* game, std::optional<Kind> like) {
  if (like && extension_of(*like) == "dds") return *like;
  if (game != nullptr) return game->loads(Kind::dds) ? Kind::dds : Kind::bioware_dds;
  return input == Kind::bioware_dds ? input : Kind::dds;
}

Kind kind_for(const GameProfile& game, const ConvertOptions& options, const std::optional<Txi>& txi) {
  const bool skips_dds = game.engine == Engine::aurora && txi && !what_rules_out_dds(*txi).empty() && !options.layer;
  return skips_dds && !why_inapplicable(options, Kind::tga) ? Kind::tga : game.kinds.front();
}

/// For a kind that the user named. One that a game or an original chose may be a TGA among textures that do compress.
void require_applicable(const ConvertOptions& options, Kind kind) {
  if (!container_of(kind).is_written()) {
    throw UsageError(fmt::format("retrotex reads {} files, but does not write them", container_of(kind).title));
  }
  if (options.quality && kind == Kind::tga) throw UsageError("--quality cannot apply: TGA is stored as it is");
  if (const auto reason = why_inapplicable(options, kind)) throw UsageError(*reason);
}

}  // namespace

bool can_write(Kind kind, PixelFormat format, const GameProfile* game) {
  if (!container_of(kind).holds(format)) return false;
  // NWN:EE is only known to take compressed DDS files.
  return game == nullptr || (game->takes(format) && (kind != Kind::dds || is_block_format(format)));
}

std::optional<std::string> why_inapplicable(const ConvertOptions& options, Kind kind) {
  const GameProfile* game = options.game ? &profile_of(*options.game) : nullptr;
  if (kind == Kind::png) game = nullptr;  // An export: the game only tells how to read the input.
  if (game != nullptr && !game->loads(kind)) {
    return fmt::format("--game {} cannot apply: {} does not load {}", name_of(game->game), game->title,
                       container_of(kind).title);
  }
  if (options.alpha_mean && kind != Kind::tpc && kind != Kind::bioware_dds) {
    return fmt::format("--alpha-mean cannot apply: {} has no such field", container_of(kind).title);
  }
  if (options.dither != Dither::none && !options.format && kind != Kind::three_df) {
    return fmt::format("--dither cannot apply to the usual formats of {}", container_of(kind).title);
  }
  if (auto reason = why_format_inapplicable(options, kind, game)) return reason;
  return is_picture(kind) ? why_picture_inapplicable(options, kind) : std::nullopt;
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
  if (options.kind) return require_applicable(options, *options.kind);
  if (!options.game) return;
  const auto kinds = profile_of(*options.game).kinds;
  const bool fits_some_kind =
      std::any_of(kinds.begin(), kinds.end(), [&](Kind kind) { return !why_inapplicable(options, kind); });
  if (!fits_some_kind) require_applicable(options, kinds.front());
}

Kind target_kind(Kind input, const ConvertOptions& options, std::optional<Kind> like, std::string_view extension,
                 const std::optional<Txi>& txi) {
  const GameProfile* game = options.game ? &profile_of(*options.game) : nullptr;
  if (like && game != nullptr && !game->loads(*like)) like.reset();
  if (like && !container_of(*like).is_written()) like.reset();
  if (extension.empty()) {
    const Kind own = container_of(input).is_written() ? input : Kind::png;
    return options.kind.value_or(like.value_or(game != nullptr ? kind_for(*game, options, txi) : own));
  }

  const std::string lower = ascii_lower(extension);
  const std::optional<Kind> named = kind_with_extension(lower);
  if (!named) throw UsageError(fmt::format("no kind of texture ends in .{}", extension));
  const Kind kind = options.kind.value_or(*named == Kind::dds ? dds_kind(input, game, like) : *named);
  if (!container_of(kind).has_extension(lower)) {
    throw UsageError(fmt::format("--to {} contradicts the extension .{}", name_of(kind), extension));
  }
  require_applicable(options, kind);
  return kind;
}

}  // namespace retrotex
