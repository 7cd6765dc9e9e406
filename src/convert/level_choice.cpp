#include "convert/level_choice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/findings/conversion.hpp"

namespace retrotex {
namespace {

/// One level stays one; any other chain keeps its distance from 1x1.
std::uint32_t levels_like(const TextureInfo& texture, Size size) {
  const std::uint32_t missing = full_chain_levels(texture.size) - texture.levels;
  if (texture.levels == 1 && missing > 0) return 1;
  return std::max(full_chain_levels(size), missing + 1) - missing;
}

Decided<std::uint32_t> wanted_levels(const Request& request, const TxiChoice& txi, Size size) {
  if (request.options.mips) return {*request.options.mips, Reason::option};
  if (request.options.level) return {1, Reason::option};
  const bool from_picture = is_picture(request.input.kind);
  const bool original_has_levels = request.original != nullptr && !is_picture(request.original->kind);
  // A BioWare DDS stores no count of its levels, and only KOTOR is known to look at the TXI for one.
  const bool txi_decides =
      request.output.size_rule != SizeRule::glide && request.output.kind != Kind::bioware_dds && txi.forbids_mips();
  if (from_picture && txi_decides && !(original_has_levels && txi.is_originals())) return {1, Reason::txi};
  if (original_has_levels) return {levels_like(*request.original, size), Reason::original};
  if (request.game != nullptr && request.game->engine != Engine::glide && !txi_decides)
    return {all_levels, Reason::game};
  if (from_picture) return {all_levels, Reason::kind};
  return {levels_like(request.input, size), Reason::input};
}

}  // namespace

Decided<std::uint32_t> choose_levels(const Request& request, const Subject& subject, const TxiChoice& txi,
                                     PixelFormat format) {
  if (request.output.is_picture) return {1, Reason::kind};
  const std::uint32_t full = full_chain_levels(subject.size);
  const auto [wanted, reason] = wanted_levels(request, txi, subject.size);
  const std::uint32_t levels = std::min(full, wanted);
  const bool needs_full_chain =
      request.output.size_rule == SizeRule::bioware && subject.layout != Layout::plain && is_block_format(format);
  if (levels == full || !needs_full_chain) return {levels, reason};
  if (request.options.mips) {
    throw Error(
        conversion_finding("chain-needed", fmt::format("KOTOR would misread a compressed {} with {} of its {} levels",
                                                       name_of(subject.layout), levels, full)));
  }
  if (request.game == nullptr && request.is_precedent(request.original, {subject.size, levels, subject.layout})) {
    return {levels, reason};
  }
  return {full, Reason::kind};
}

}  // namespace retrotex
