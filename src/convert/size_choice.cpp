#include "convert/size_choice.hpp"

#include <fmt/format.h>

#include <bit>

#include "containers/three_df.hpp"
#include "convert/sheets.hpp"
#include "core/findings/conversion.hpp"
#include "core/limits.hpp"

namespace retrotex {
namespace {

constexpr std::uint32_t glide_max_ratio = 8;

std::uint32_t longer_side(Size size) {
  return std::max(size.width, size.height);
}

/// Nearest as a ratio: the step up is taken from the square root of two onwards.
std::uint32_t nearest_power_of_two(std::uint32_t side) {
  const std::uint64_t below = std::bit_floor(side);
  return static_cast<std::uint32_t>(std::uint64_t{side} * side > 2 * below * below ? 2 * below : below);
}

Size halved_to_fit(Size size, std::uint32_t max_side) {
  while (longer_side(size) > max_side) size = level_size(size, 1);
  return size;
}

std::uint32_t max_3df_side(const Job& job) {
  if (job.game() != nullptr) return job.game()->max_side;
  std::uint32_t side = profile_of(Game::voodoo).max_side;
  for (const TextureInfo* model : {&job.input, job.like()}) {
    if (model != nullptr && model->kind == Kind::three_df) side = std::max(side, longer_side(model->size));
  }
  return side;
}

/// A 3DF holds a flipbook as its whole sheet, which has been joined by now.
Size nearest_3df_size(const Job& job, Size size) {
  size = halved_to_fit({nearest_power_of_two(size.width), nearest_power_of_two(size.height)}, max_3df_side(job));
  const std::uint32_t least_side = longer_side(size) / glide_max_ratio;
  return {std::max(size.width, least_side), std::max(size.height, least_side)};
}

Size nearest_size_taken(const Job& job, const Draft& draft, PixelFormat format) {
  if (job.kind == Kind::three_df) return nearest_3df_size(job, draft.size);
  const bool for_bioware_game = job.writes_bioware_header() || job.game() != nullptr;
  const bool asked = job.options.resize.has_value();
  const bool any_size_works = !is_block_format(format) && (format != PixelFormat::rgb || job.kind != Kind::tpc);
  if (!for_bioware_game || (any_size_works && !asked)) return draft.size;
  const Size size{nearest_power_of_two(draft.size.width), nearest_power_of_two(draft.size.height)};
  const bool needs_squares = draft.layout == Layout::flipbook && kind_holds(job.kind, draft.layout);
  return needs_squares ? Size{longer_side(size), longer_side(size)} : size;
}

[[noreturn]] void refuse_size(std::string message, Size nearest) {
  Finding finding = conversion_finding("size-not-held", std::move(message));
  finding.remedy = fmt::format("use --resize auto for the nearest size, {}", size_text(nearest));
  throw Error(std::move(finding));
}

void require_3df_size(const Job& job, Size size) {
  const Size nearest = nearest_3df_size(job, size);
  if (!three_df_holds(size) && longer_side(size) <= profile_of(Game::voodoo5).max_side) {
    refuse_size(fmt::format("3DF cannot hold {}: its sides are powers of two, at most 8 to 1", size_text(size)),
                nearest);
  }
  if (longer_side(size) > max_3df_side(job)) {
    refuse_size(fmt::format("{} is past the {} texels that a side of this 3DF may have (--game voodoo5 allows {})",
                            size_text(size), max_3df_side(job), profile_of(Game::voodoo5).max_side),
                nearest);
  }
}

bool is_size_of_a_model(const Job& job, Size size) {
  const auto has_it = [&](const TextureInfo* model) {
    return model != nullptr && model->kind == job.kind && model->size == size;
  };
  return has_it(&job.input) || has_it(job.like());
}

/// A cube's size may be given as that of its strip.
Size layer_size_named(const Draft& draft, Size named) {
  return draft.layout == Layout::cube && is_cube_strip(named) ? Size{named.width, named.width} : named;
}

void require_held(const Job& job, const Draft& draft, Size size, PixelFormat format) {
  if (job.kind == Kind::three_df) return require_3df_size(job, size);
  const bool as_it_was = is_size_of_a_model(job, size);
  const bool needs_squares =
      draft.layout == Layout::cube || (draft.layout == Layout::flipbook && job.kind == Kind::tpc && !as_it_was);
  if (needs_squares && size.width != size.height) {
    refuse_size(fmt::format("the {} of a {} must be square, not {}", draft.layout == Layout::cube ? "faces" : "frames",
                            name_of(draft.layout), size_text(size)),
                nearest_size_taken(job, draft, format));
  }
  if (job.kind == Kind::tpc && draft.layout == Layout::plain && size.height / size.width == 6 && !as_it_was) {
    refuse_size(fmt::format("KOTOR would take a TPC of {} for a cube", size_text(size)),
                {nearest_power_of_two(size.width), nearest_power_of_two(size.height)});
  }
}

/// One level stays one; any other chain keeps its distance from 1x1.
std::uint32_t levels_modelled_on(const TextureInfo& model, Size size) {
  const std::uint32_t missing = full_chain_levels(model.size) - model.levels;
  if (model.levels == 1 && missing > 0) return 1;
  return std::max(full_chain_levels(size), missing + 1) - missing;
}

std::uint32_t default_levels(const Job& job, const Metadata& metadata, Size size) {
  const bool like_has_levels = job.like() != nullptr && !is_picture(job.like()->kind);
  // A BioWare DDS stores no count of its levels, and only KOTOR is known to look at the TXI for one.
  const bool txi_decides = job.kind != Kind::three_df && job.kind != Kind::bioware_dds && metadata.forbids_mips();
  if (job.options.level) return 1;
  if (is_picture(job.input.kind) && txi_decides && !(like_has_levels && metadata.txi_is_originals())) return 1;
  if (like_has_levels) return levels_modelled_on(*job.like(), size);
  const bool game_needs_all = job.game() != nullptr && job.game()->engine != Engine::glide && !txi_decides;
  return is_picture(job.input.kind) || game_needs_all ? all_levels : levels_modelled_on(job.input, size);
}

}  // namespace

Size choose_size(Job& job, const Draft& draft, PixelFormat format) {
  const ConvertOptions& options = job.options;
  const bool named = options.resize && *options.resize != nearest_size;
  const bool automatic = !named && (options.resize || job.game() != nullptr);
  const Size taken = named       ? layer_size_named(draft, *options.resize)
                     : automatic ? nearest_size_taken(job, draft, format)
                                 : draft.size;
  const Size size = halved_to_fit(taken, options.max_size.value_or(largest_side_texels));
  require_held(job, draft, size, format);
  if (automatic && taken != draft.size) {
    job.findings.push_back(
        conversion_finding("resized", fmt::format("resized from {} to {}", size_text(draft.size), size_text(size))));
  }
  const bool newly_odd = !sides_are_powers_of_two(size) && is_block_format(format) && !is_size_of_a_model(job, size);
  if (newly_odd && job.writes_bioware_header() && job.game() == nullptr) {
    job.findings.push_back(conversion_finding(
        "odd-game-size", fmt::format("the games expect sides that are powers of two, not {}", size_text(size))));
  }
  return size;
}

std::uint32_t choose_levels(const Job& job, const Metadata& metadata, Layout layout, Size size, PixelFormat format) {
  if (is_picture(job.kind)) return 1;
  const std::uint32_t full = full_chain_levels(size);
  const std::uint32_t levels =
      std::min(full, job.options.mips ? *job.options.mips : default_levels(job, metadata, size));
  if (levels == full || job.kind != Kind::tpc || layout == Layout::plain || !is_block_format(format)) return levels;
  const TextureInfo* like = job.like();
  const bool as_original = like != nullptr && like->kind == job.kind && like->layout == layout && like->size == size &&
                           like->levels == levels;
  if (!job.options.mips) return as_original && job.game() == nullptr ? levels : full;
  throw Error(conversion_finding(
      "chain-needed",
      fmt::format("KOTOR would misread a compressed {} with {} of its {} levels", name_of(layout), levels, full)));
}

}  // namespace retrotex
