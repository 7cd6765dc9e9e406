#include "convert/store.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "codecs/patch.hpp"
#include "codecs/stored_picture.hpp"
#include "convert/edits.hpp"
#include "convert/key_storing.hpp"
#include "core/findings/conversion.hpp"

namespace retrotex {
namespace {

using State = DraftSurface::State;

struct Step {
  Bytes surface;
  std::optional<SurfaceForm> interim_form;
};

class SurfaceStore {
 public:
  SurfaceStore(const OutputSpec& spec, const Sources& sources, Draft& draft, const Encoding& target)
      : spec_(spec), executor_(sources.executor), draft_(draft), target_(target) {
    if (sources.original == nullptr) return;
    Draft original(*sources.original, executor_);
    if (original.size != draft_.size || original.layers.size() != draft_.layers.size()) return;
    const PixelFormat format = original.encoding.format;
    if (format != target_.format && !(is_dxt(format) && is_dxt(target_.format))) return;
    if (spec.steps.keeps_original_mips) keep_unedited_mip_texels(draft_, original, executor_);
    original_ = std::move(original);
  }

  void store(std::uint32_t layer, std::uint32_t level, TextureData& texture) {
    Step step = by_cheapest_step(layer, level);
    if (spec_.storing.key && !step.interim_form) {
      const ImageView wanted = draft_.pixels(layer, level).view();
      step.surface =
          with_exact_key({target_, step.surface, wanted.size, spec_.row_order}, wanted, *spec_.storing.key, executor_);
    }
    draft_.layers[layer][level] = {};
    texture.surfaces.push_back(std::move(step.surface));
    texture.interim_forms.push_back(std::move(step.interim_form));
  }

  Method method() const { return top_encoded_ ? Method::encoded : patched_ ? Method::patched : Method::rewrapped; }

  void report(Findings& findings) const {
    if (own_blocks_encoded_ > 0 && spec_.reasons.format != Reason::option && spec_.steps.alpha != AlphaFrom::nowhere) {
      findings.push_back(conversion_finding(
          "blocks-reencoded", fmt::format("re-encoded {} of its blocks, which {} could not hold as they were",
                                          own_blocks_encoded_, name_of(target_.format))));
    }
    if (largest_recompressed_) {
      findings.push_back(conversion_finding(
          "recompressed", fmt::format("blocks cannot be flipped or moved exactly at {}, so they were re-encoded",
                                      size_text(*largest_recompressed_))));
    }
  }

 private:
  /// A draft's stored surface in the output's row order, if it has one that can be.
  std::optional<Bytes> donor(const Draft& from, std::uint32_t layer, std::uint32_t level) const {
    const Bytes& stored = from.layers[layer][level].stored;
    const bool recasts = is_dxt(from.encoding.format) && is_dxt(target_.format);
    if (stored.empty() || (!recasts && !from.encoding.decodes_like(target_))) return {};
    const std::optional<Bytes> turned =
        from.row_order == spec_.row_order ? stored : flip_surface(from.encoding, level_size(from.size, level), stored);
    return turned && recasts ? recast_colour_blocks(from.encoding.format, target_.format, *turned) : turned;
  }

  bool means_the_same(const Bytes& stored) const {
    if (draft_.encoding.format != PixelFormat::dxt1 || target_.format != PixelFormat::dxt1) {
      return draft_.encoding.decodes_like(target_);
    }
    // A hole that is left in a mip of an opaque texture is black either way.
    return draft_.encoding.selector3 == Dxt1Selector3::transparent || draft_.encoding.decodes_like(target_) ||
           !uses_selector3(stored.span());
  }

  Step by_cheapest_step(std::uint32_t layer, std::uint32_t level) {
    const State state = draft_.layers[layer][level].state;
    if (spec_.storing.keeps_every_texel && state == State::stored && draft_.encoding.decodes_like(target_)) {
      return {draft_.layers[layer][level].stored, {{draft_.encoding, draft_.row_order}}};
    }
    const std::optional<Bytes> own = donor(draft_, layer, level);
    if (own && state == State::stored && means_the_same(*own)) return {*own};

    const StoredPicture wanted = draft_.picture(layer, level);
    if (own) {
      const bool fills_holes = draft_.encoding.format == PixelFormat::dxt1 && target_.format != PixelFormat::dxt1;
      if (!fills_holes || !draft_.has_alpha()) return patch(*own, wanted, &own_blocks_encoded_);
      Image filled = wanted.decode(executor_);
      colour_holes(in_row_order(filled.edit(), spec_.row_order));
      return patch(*own, StoredPicture::of(filled), &own_blocks_encoded_);
    }
    const bool remade = state == State::mip && !spec_.steps.keeps_original_mips;
    if (original_ && level < original_->levels() && !remade) {
      if (const std::optional<Bytes> theirs = donor(*original_, layer, level)) return patch(*theirs, wanted, nullptr);
    }
    const bool same_blocks = is_block_format(target_.format) && draft_.encoding.format == target_.format;
    if (same_blocks && state != State::mip && !draft_.resampled() && !largest_recompressed_)
      largest_recompressed_ = wanted.size;
    top_encoded_ = top_encoded_ || level == 0;
    if (spec_.storing.keeps_every_texel) return {wanted.surface, {{wanted.encoding, wanted.row_order}}};
    return {wanted.encode(target_, spec_.row_order, spec_.storing.encoder, executor_)};
  }

  Step patch(const Bytes& donor, const StoredPicture& wanted, std::size_t* counter) {
    Patched patched = patch_surface(target_, donor, spec_.row_order, wanted, spec_.storing.encoder, executor_);
    patched_ = patched_ || patched.encoded_units > 0;
    if (counter != nullptr && is_block_format(target_.format)) *counter += patched.encoded_units;
    return {std::move(patched.surface)};
  }

  const OutputSpec& spec_;
  const Executor& executor_;
  Draft& draft_;
  const Encoding& target_;
  std::optional<Draft> original_;  // Only where its surfaces can stand in for the output's.
  bool top_encoded_ = false;
  bool patched_ = false;
  std::size_t own_blocks_encoded_ = 0;
  std::optional<Size> largest_recompressed_;
};

}  // namespace

StoredTexture store(const OutputSpec& spec, const Sources& sources, Draft& draft, const Encoding& encoding,
                    Findings& findings) {
  TextureData texture{{.kind = spec.kind,
                       .format = spec.format,
                       .size = spec.size,
                       .levels = spec.levels,
                       .layers = spec.layers,
                       .layout = spec.layout,
                       .grid = spec.grid,
                       .row_order = spec.row_order,
                       .row_order_source = spec.row_order_source},
                      encoding};
  // Cube faces are stored as the draft holds them, whichever order the file claims for showing one of them.
  OutputSpec stored_spec = spec;
  if (spec.layout == Layout::cube) stored_spec.row_order = RowOrder::bottom_first;
  SurfaceStore surfaces(stored_spec, sources, draft, encoding);
  for (std::uint32_t layer = 0; layer < texture.info.layers; ++layer) {
    for (std::uint32_t level = 0; level < texture.info.levels; ++level) surfaces.store(layer, level, texture);
  }
  for (std::optional<SurfaceForm>& form : texture.interim_forms) {
    if (form && stored_spec.row_order != spec.row_order) form->row_order = opposite_of(form->row_order);
  }
  surfaces.report(findings);
  return {std::move(texture), surfaces.method()};
}

}  // namespace retrotex
