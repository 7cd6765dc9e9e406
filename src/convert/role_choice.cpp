#include "convert/role_choice.hpp"

#include "convert/applicability.hpp"
#include "core/surface_layout.hpp"
#include "games/portraits.hpp"
#include "games/txi_rules.hpp"

namespace retrotex {
namespace {

bool has_portrait_shape(Size size) {
  return size.width * portrait_shape.height == size.height * portrait_shape.width;
}

/// Other faults, such as a short mip chain, are mended without another generation of loss.
bool can_stay_a_game_texture(const TextureInfo& input, const GameProfile& game, const ConvertOptions& options,
                             const ConvertContext& context) {
  if (!game.loads(input.kind) || !game.takes(input.kind, input.format)) return false;
  if (is_block_format(input.format) && !sides_are_powers_of_two(input.size)) return false;
  if (rules_out_dds(input) && !container_of(input.kind).embeds_txi) return false;
  if (context.is_icon_or_cursor) return false;
  return !names_size(options) && !canvas_for(input, nullptr, options, context);
}

}  // namespace

std::optional<Decided<Kind>> kind_for_role(const TextureInfo& input, const ConvertOptions& options,
                                           const ConvertContext& context) {
  if (!options.game) return {};
  const GameProfile& game = profile_of(*options.game);
  if (context.keeps_kind && game.loads(input.kind)) return {{input.kind, Reason::namesake}};
  const RolePolicy& policy = game.policy_for(context.role);
  if (policy.is_exact) return {{Kind::tga, Reason::role}};
  if (!policy.is_plain_tga) return {};
  const auto holds_named_format = [&](Kind kind) {
    return !options.format || can_write(container_of(kind), *options.format, &game);
  };
  if (can_stay_a_game_texture(input, game, options, context) && holds_named_format(input.kind)) {
    return {{input.kind, Reason::role}};
  }
  if (holds_named_format(Kind::tga)) return {{Kind::tga, Reason::role}};
  return {};
}

ConvertOptions options_under_role(ConvertOptions options, const ConvertContext& context, Decided<Kind> kind) {
  const RolePolicy& policy = policy_of(options, context);
  const bool is_set_apart = kind.reason == Reason::role || kind.reason == Reason::namesake;
  if (!is_set_apart && !policy.is_exact) return options;
  const Container& output = container_of(kind.value);
  options.kind.reset();
  if (policy.is_plain_tga) options.max_size.reset();
  if (policy.is_exact) options.resize.reset();
  if (policy.is_exact || (options.format && !can_write(output, *options.format, game_loading(output, options)))) {
    options.format.reset();
  }
  if (!output.has_header_float) options.alpha_mean.reset();
  if (!output.is_picture) return options;
  options.mips.reset();
  options.quality.reset();
  options.dither = Dither::none;
  if (options.resize || options.max_size) return options;
  options.mip_filter.reset();
  options.gamma.reset();
  if (options.alpha == AlphaUse::cutout) options.alpha = AlphaUse::keep;
  return options;
}

std::optional<Size> canvas_for(const TextureInfo& input, const TextureInfo* original, const ConvertOptions& options,
                               const ConvertContext& context) {
  const Size size = level_size(input.size, options.level.value_or(0));
  if (!policy_of(options, context).pads_to_canvas || names_size(options) || input.layout != Layout::plain ||
      !has_portrait_shape(size) || (original != nullptr && has_portrait_shape(original->size))) {
    return {};
  }
  return checked_size(size.width, 2 * std::uint64_t{size.width});
}

std::string_view why_uncompressed(const Request& request, const OutputSpec& spec) {
  if (request.game == nullptr || is_block_format(spec.format) || request.options.format) return {};
  if (!request.policy().uncompressed_because.empty()) return request.policy().uncompressed_because;
  if (spec.reasons.kind == Reason::namesake) return "twin or custom map";
  return spec.reasons.kind == Reason::txi || spec.reasons.format == Reason::txi ? "TXI setting" : "";
}

}  // namespace retrotex
