#include "convert/kind_choice.hpp"

#include <fmt/format.h>

#include <string>

#include "convert/applicability.hpp"
#include "convert/plt_conversion.hpp"
#include "convert/role_choice.hpp"
#include "core/findings/conversion.hpp"
#include "core/text.hpp"
#include "games/txi_rules.hpp"

namespace retrotex {
namespace {

/// Which of the two containers `.dds` means.
Kind dds_kind(Kind input, const GameProfile* game, std::optional<Kind> original) {
  if (original && extension_of(*original) == "dds") return *original;
  if (game != nullptr) return game->loads(Kind::dds) ? Kind::dds : Kind::bioware_dds;
  return input == Kind::bioware_dds ? input : Kind::dds;
}

Kind kind_for_extension(std::string_view extension, Kind input, const ConvertOptions& options, const GameProfile* game,
                        std::optional<Kind> original) {
  const std::string lower = ascii_lower(extension);
  const std::optional<Kind> named = kind_with_extension(lower);
  if (!named) throw UsageError(fmt::format("no kind of texture ends in .{}", extension));
  const Container& output =
      container_of(options.kind.value_or(*named == Kind::dds ? dds_kind(input, game, original) : *named));
  if (!output.has_extension(lower)) {
    throw UsageError(fmt::format("--to {} contradicts the extension .{}", output.name, extension));
  }
  require_applicable(options, output);
  return output.kind;
}

Decided<Kind> kind_for_game(const GameProfile& game, const TextureInfo& input, const ConvertOptions& options) {
  const bool skips_dds = game.engine == Engine::aurora && rules_out_dds(input) && !options.layer;
  if (skips_dds && !why_inapplicable(options, container_of(Kind::tga))) return {Kind::tga, Reason::txi};
  return {game.kinds.front(), Reason::game};
}

}  // namespace

Decided<Kind> choose_kind(const TextureInfo& input, const TextureInfo* original, const ConvertOptions& options,
                          const ConvertContext& context) {
  const GameProfile* game = options.game ? &profile_of(*options.game) : nullptr;
  const std::optional<Kind> like = original != nullptr ? std::optional(original->kind) : std::nullopt;
  if (const auto kind = kind_for_plt(input.kind, context.layers.has_value(), like, options, context.extension))
    return *kind;
  const bool original_serves = original != nullptr && container_of(original->kind).is_written() &&
                               (game == nullptr || game->loads(original->kind));
  const std::optional<Kind> original_kind = original_serves ? std::optional(original->kind) : std::nullopt;
  const bool is_exact = policy_of(options, context).is_exact;
  if (!context.extension.empty()) {
    const Kind named = kind_for_extension(context.extension, input.kind, options, game, original_kind);
    if (is_exact && !is_picture(named)) {
      throw Error(conversion_finding("palette-needs-tga",
                                     fmt::format("it is a palette, which {} reads only from a TGA", game->title)));
    }
    return {named, Reason::destination};
  }
  if (options.kind && (!is_exact || is_picture(*options.kind))) return {*options.kind, Reason::option};
  if (original_kind && !is_exact) return {*original_kind, Reason::original};
  if (const auto kind = kind_for_role(input, options, context)) return *kind;
  if (game != nullptr) return kind_for_game(*game, input, options);
  if (!container_of(input.kind).is_written()) return {Kind::png, Reason::kind};
  return {input.kind, Reason::input};
}

Kind target_kind(const TextureInfo& input, const TextureInfo* original, const ConvertOptions& options,
                 const ConvertContext& context) {
  return choose_kind(input, original, options, context).value;
}

Kind target_kind(Kind input, const ConvertOptions& options, std::optional<Kind> like, std::string_view extension,
                 const std::optional<Txi>& txi, bool has_layers) {
  if (const auto kind = kind_for_plt(input, has_layers, like, options, extension)) return kind->value;
  const TextureInfo original{.kind = like.value_or(input)};
  return choose_kind({.kind = input, .loose_txi = txi}, like ? &original : nullptr, options,
                     {.extension = std::string(extension)})
      .value;
}

}  // namespace retrotex
