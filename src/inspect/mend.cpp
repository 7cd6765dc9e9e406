#include "inspect/mend.hpp"

#include <algorithm>
#include <set>

#include "containers/container.hpp"
#include "core/findings/catalogue.hpp"
#include "core/findings/game.hpp"
#include "games/game_profile.hpp"
#include "games/txi_rules.hpp"
#include "retrotex/convert.hpp"
#include "retrotex/inspect.hpp"

namespace retrotex {
namespace {

// One fault can hide the next: a standard DDS becomes a TPC, and only then is seen to be a compressed bump map.
constexpr int most_rounds = 3;

bool has_code(const Findings& findings, const Finding& finding) {
  return std::ranges::count(findings, finding.code, &Finding::code) > 0;
}

/// One rewriting of a texture, for the findings that it has now.
class Round {
 public:
  Round(const Texture& texture, const Findings& findings, const MendContext& context)
      : texture_(texture), info_(texture.info()), findings_(findings), context_(context) {
    for (const Finding& finding : findings) {
      if (calls_for_new_texture(finding, info_.loose_txi.has_value())) mends_.insert(type_of(finding).mend);
    }
  }

  bool has_work() const { return !mends_.empty(); }

  /// Nothing where blocks would have to be encoded again. Throws Error.
  std::optional<Texture> rewrite(const Executor& executor) const {
    const Container& output = container_of(kind());
    const bool keeps_format = output.holds(info_.format) && !mends_.contains(Mend::widen_texels);
    if (is_block_format(info_.format) && !output.holds(info_.format)) return {};

    ConvertOptions options{.kind = output.kind, .format = keeps_format ? info_.format : plain_format()};
    if (!output.is_picture) options.mips = needs_all_levels(output) ? all_levels : info_.levels;
    if (is_block_format(*options.format)) options.quality = context_.quality;
    // With its file, a texture that needs no new texels would come back as it is, faults and all.
    TextureData without_file = texture_.data();
    without_file.file = {};
    const Converted converted = convert(Texture(std::move(without_file)), options,
                                        {.role = context_.role, .dds_row_order = dds_row_order()}, executor);
    const bool keeps_header = output.kind == info_.kind && output.has_header_float;
    return read(keeps_header ? with_own_header(converted.file) : converted.file, output.kind);
  }

 private:
  Kind kind() const {
    const GameProfile* game = context_.game ? &profile_of(*context_.game) : nullptr;
    if (game != nullptr && mends_.contains(Mend::change_kind)) return game->kinds.front();
    if (container_of(info_.kind).has_extension(context_.extension)) return info_.kind;
    const Kind named = kind_with_extension(context_.extension).value_or(info_.kind);
    return named == Kind::dds && game != nullptr && !game->loads(named) ? Kind::bioware_dds : named;
  }

  PixelFormat plain_format() const {
    // The bump maps and the odd sizes that KOTOR is known to take have 32 bits.
    const bool may_have_24_bits = !mends_.contains(Mend::widen_texels) || info_.format == PixelFormat::grey;
    return may_have_24_bits && !texture_.data().encoding.has_alpha() ? PixelFormat::rgb : PixelFormat::rgba;
  }

  bool needs_all_levels(const Container& output) const {
    const bool becomes_bioware_blocks =
        output.kind != info_.kind && output.size_rule == SizeRule::bioware && is_block_format(info_.format);
    return (becomes_bioware_blocks || mends_.contains(Mend::add_levels)) && txi_or_none(info_).number("mipmap") != 0;
  }

  RowOrder dds_row_order() const {
    const bool game_decides = context_.game && profile_of(*context_.game).loads(Kind::dds);
    return game_decides ? profile_of(*context_.game).dds_row_order : info_.row_order;
  }

  Txi embedded_txi() const {
    Txi txi = info_.embedded_txi.value_or(Txi());
    if (mends_.contains(Mend::clean_txi)) txi = txi.for_game();
    return has_finding(findings_, game_finding.code("txi-after-oblong-mips")) ? Txi("\r\n" + txi.text()) : txi;
  }

  // A conversion may adjust the TXI, and has no reserved bytes to keep.
  Bytes with_own_header(const Bytes& file) const {
    TextureData data = read(file, info_.kind).data();
    data.info.alpha_mean = info_.alpha_mean;
    if (info_.embedded_txi) data.info.embedded_txi = embedded_txi();
    return container_of(info_.kind).write(data, {.model_file = texture_.data().file});
  }

  Texture read(const Bytes& file, Kind kind) const {
    return Texture::read(file, {.name = std::string(".").append(extension_of(kind)),
                                .loose_txi = info_.loose_txi,
                                .dds_row_order = dds_row_order(),
                                .game = context_.game});
  }

  const Texture& texture_;
  const TextureInfo& info_;
  const Findings& findings_;
  const MendContext& context_;
  std::set<Mend> mends_;
};

// A new file would make the guess a fact. Only in KOTOR is it safe: no standard DDS is made upside down for that game.
bool rests_on_guess(const TextureInfo& info, std::optional<Game> game) {
  const bool is_for_kotor = game && profile_of(*game).engine == Engine::odyssey;
  return info.row_order_source == RowOrderSource::guess && !is_for_kotor;
}

bool loses_nothing(const Texture& before, const Texture& after, const Executor& executor) {
  const Comparison comparison = compare_textures(before, after, executor);
  const auto is_lost_setting = [](const Difference& difference) {
    return (difference.field == "txi" || difference.field == "alpha_mean") && !difference.first.empty();
  };
  return comparison.distance && !comparison.first_differing_level &&
         (comparison.sheet || after.info().levels >= before.info().levels) &&
         std::ranges::none_of(comparison.differences, is_lost_setting);
}

std::optional<MendedTexture> try_mending(const Texture& texture, const Findings& findings, MendContext context,
                                         const Executor& executor) {
  Texture current = texture;
  Findings left = findings;
  for (int count = 0; count < most_rounds; ++count) {
    const Round round(current, left, context);
    std::optional<Texture> next = round.has_work() ? round.rewrite(executor) : std::nullopt;
    if (!next) break;
    current = std::move(*next);
    const Container& container = container_of(current.info().kind);
    if (!container.has_extension(context.extension)) context.extension = container.extensions.front();
    left = check_texture(current, context.game, "", executor);
  }

  const Findings had = check_texture(texture, context.game, "", executor);
  const auto is_goal = [&](const Finding& finding) {
    return calls_for_new_texture(finding, texture.info().loose_txi.has_value());
  };
  Findings mended;
  std::ranges::copy_if(findings, std::back_inserter(mended), [&](const Finding& finding) {
    return (has_code(had, finding) || is_goal(finding)) && !has_code(left, finding);
  });
  const auto is_new_error = [&](const Finding& finding) {
    return finding.severity == Severity::error && !has_code(had, finding);
  };
  if (std::ranges::none_of(mended, is_goal) || std::ranges::any_of(left, is_new_error) ||
      !loses_nothing(texture, current, executor)) {
    return {};
  }
  return MendedTexture{std::move(current), std::move(context.extension), std::move(mended)};
}

}  // namespace

bool calls_for_new_texture(const Finding& finding, bool has_loose_txi) {
  if (finding.severity == Severity::note) return false;
  switch (type_of(finding).mend) {
    case Mend::rewrite:
    case Mend::add_levels:
    case Mend::change_kind:
    case Mend::widen_texels:
      return true;
    case Mend::clean_txi:
      return !has_loose_txi;
    case Mend::none:
    case Mend::rename_txi:
    case Mend::move_losers:
      break;
  }
  return false;
}

std::optional<MendedTexture> mend_texture(const Texture& texture, const Findings& findings, const MendContext& context,
                                          const Executor& executor) {
  if (rests_on_guess(texture.info(), context.game)) return {};
  try {
    return try_mending(texture, findings, context, executor);
  } catch (const Error&) {
    return {};  // No sound file can say the same, so the finding stays.
  }
}

}  // namespace retrotex
