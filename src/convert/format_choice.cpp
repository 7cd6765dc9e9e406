#include "convert/format_choice.hpp"

#include <fmt/format.h>

#include "codecs/patch.hpp"
#include "containers/container.hpp"
#include "core/findings/conversion.hpp"
#include "games/txi_rules.hpp"

namespace retrotex {
namespace {

using enum PixelFormat;

bool is_grey(PixelFormat format) {
  return format_info(format).colour == ColourRange::grey || format_info(format).colour == ColourRange::none;
}

bool asks_for_raw_pixels(const Txi& txi) {
  return txi.is_on("isbumpmap") || txi.number("compresstexture") == 0.0;
}

std::optional<PixelFormat> with_alpha(PixelFormat format) {
  switch (format) {
    case p8:
      return ap88;
    case yiq:
      return ayiq8422;
    case rgb332:
      return argb8332;
    case rgb:
      return rgba;
    default:
      return {};
  }
}

class Chooser {
 public:
  Chooser(Job& job, Draft& draft, Metadata& metadata)
      : job_(job), draft_(draft), metadata_(metadata), source_(draft.encoding.format) {}

  PixelFormat choose() {
    if (job_.options.format) return *job_.options.format;
    const std::optional<PixelFormat> modelled = modelled_on_original();
    const PixelFormat format = modelled ? *modelled : unmodelled();
    if (!job_.shares_table || needs_table(format) || !writes(p8)) return format;
    return draft_.opaque() || !writes(ap88) ? p8 : ap88;
  }

  /// The games draw DXT1's holes black, even in standard DDS.
  bool dxt1_has_holes() const { return job_.kind == Kind::dds && job_.game() == nullptr; }

 private:
  bool writes(PixelFormat format) const { return can_write(job_.kind, format, job_.game()); }

  /// Standard DDS writes any masks that it reads.
  bool rewrites(const TextureInfo& model) const {
    return writes(model.format) || (model.format == masked && job_.kind == Kind::dds && job_.game() == nullptr);
  }

  bool keeps_alpha(const Encoding& encoding) {
    if (encoding.format != dxt1) return encoding.has_alpha() || draft_.opaque();
    return draft_.opaque() || (dxt1_has_holes() && draft_.traits().binary_alpha);
  }

  std::optional<PixelFormat> modelled_on_original() {
    const TextureInfo* like = job_.like();
    if (like == nullptr || !rewrites(*like) || is_picture(like->kind) != is_picture(job_.kind)) return {};
    if (!metadata_.txi_is_originals() && wants_raw_pixels() && !asks_for_raw_pixels(txi_or_none(*like))) return {};
    const bool loses_colour = is_grey(like->format) && like->format != a8 && !draft_.traits().grey;
    const bool loses_alpha = !keeps_alpha(job_.context.like->data().encoding);
    if (!loses_colour && !loses_alpha) return like->format;

    const std::optional<PixelFormat> sibling = loses_colour ? std::nullopt : with_alpha(like->format);
    const PixelFormat format = sibling && writes(*sibling) ? *sibling
                               : is_block_format(like->format) || is_picture(job_.kind) || job_.kind == Kind::three_df
                                   ? unmodelled()
                                   : uncompressed();
    if (loses_alpha && like->alpha_mean == 1.F && metadata_.txi_is_originals()) metadata_.forget_alpha_mean();
    job_.findings.push_back(conversion_finding(
        "format-widened", fmt::format("the original is {}, which would lose this picture's {}, so it is written as {}",
                                      name_of(like->format), loses_alpha ? "alpha" : "colour", name_of(format))));
    return format;
  }

  PixelFormat unmodelled() {
    if (is_picture(job_.kind)) return for_picture();
    return is_picture(job_.input.kind) ? encoded() : losing_least();
  }

  PixelFormat for_picture() {
    const bool resampled = job_.options.resize || job_.options.max_size;
    const bool alpha = draft_.has_alpha() && (source_ != dxt1 || !draft_.opaque());
    if (needs_table(source_) && !alpha && !resampled && writes(p8)) return p8;
    if (is_grey(source_) && writes(alpha ? grey_alpha : grey)) return alpha ? grey_alpha : grey;
    return alpha || (job_.game() != nullptr && !sides_are_powers_of_two(draft_.size)) ? rgba : rgb;
  }

  bool wants_raw_pixels() const { return asks_for_raw_pixels(metadata_.txi()) && writes(rgba); }

  /// What a picture becomes.
  PixelFormat encoded() {
    if (job_.kind == Kind::three_df) return sixteen_bit();
    if (wants_raw_pixels()) {
      // Every surveyed bump map is grey or RGBA, and 24-bit rows are reported to give trouble at odd sizes.
      const bool avoids_rgb = metadata_.txi().is_on("isbumpmap") || !sides_are_powers_of_two(draft_.size);
      return uncompressed() == rgb && avoids_rgb ? rgba : uncompressed();
    }
    // KOTOR would show face 0 of a compressed cube six times.
    if (draft_.layout == Layout::cube && metadata_.forbids_mips() && job_.kind == Kind::tpc) return rgba;
    const bool is_map = job_.game() != nullptr && job_.game()->has_material_maps && writes(bc5) && draft_.opaque();
    if (is_map && job_.context.role == Role::normal) return bc5;
    if (is_map && job_.context.role == Role::scalar && draft_.traits().grey) return bc4;
    return compressed();
  }

  /// What a game texture becomes.
  PixelFormat losing_least() {
    const bool drops_alpha = job_.options.alpha == AlphaUse::drop && draft_.encoding.has_alpha() && source_ != dxt1;
    if (rewrites(job_.input) && (!drops_alpha || job_.kind == Kind::three_df)) {
      if (source_ != dxt1 || dxt1_has_holes() || draft_.opaque()) return source_;
      job_.findings.push_back(
          conversion_finding("holes-to-dxt5", "the games draw DXT1's holes black, so it is now DXT5"));
      return dxt5;
    }
    if (job_.kind == Kind::three_df) return draft_.traits().grey || !writes(argb8888) ? sixteen_bit() : argb8888;
    const bool needs_blocks = job_.kind == Kind::tpc && draft_.layout == Layout::flipbook;
    return writes(rgba) && !is_dxt(source_) && !needs_blocks ? uncompressed() : compressed();
  }

  PixelFormat compressed() { return draft_.opaque() ? dxt1 : dxt5; }

  PixelFormat uncompressed() {
    if (!draft_.opaque()) return rgba;
    return is_grey(source_) ? grey : rgb;
  }

  PixelFormat sixteen_bit() {
    const PixelTraits& traits = draft_.traits();
    if (traits.grey) return traits.opaque() ? i8 : ai88;
    if (traits.opaque()) return rgb565;
    return traits.binary_alpha ? argb1555 : argb4444;
  }

  Job& job_;
  Draft& draft_;
  Metadata& metadata_;
  PixelFormat source_;
};

/// A standard DDS keeps the masks of the original or the input, where it has their format.
Encoding encoding_for(const Job& job, const Draft& draft, PixelFormat format) {
  if (job.kind == Kind::dds && !is_block_format(format)) {
    const TextureInfo* like = job.like();
    if (like != nullptr && like->kind == Kind::dds && like->format == format) return job.context.like->data().encoding;
    if (job.input.kind == Kind::dds && job.input.format == format) return draft.encoding;
  }
  return container_of(job.kind).encoding_of(format);
}

}  // namespace

FormatChoice choose_format(Job& job, Draft& draft, Metadata& metadata) {
  Chooser chooser(job, draft, metadata);
  const PixelFormat format = chooser.choose();
  FormatChoice choice{encoding_for(job, draft, format),
                      {job.options.quality.value_or(Quality::normal), job.options.dither}};

  // DXT1 is named to get an opaque texture, unless holes are asked for or it had them already.
  const bool holes_meant =
      !job.options.format || job.options.alpha == AlphaUse::cutout || draft.encoding.format == dxt1;
  if (format == dxt1 && chooser.dxt1_has_holes() && holes_meant) choice.options.dxt1_alpha = Dxt1Alpha::holes;
  const bool keeps_alpha = format == dxt1 ? choice.options.dxt1_alpha == Dxt1Alpha::holes : choice.encoding.has_alpha();
  if (!keeps_alpha && !draft.opaque()) {
    job.findings.push_back(
        conversion_finding("alpha-dropped", fmt::format("alpha was dropped, as {} has none", name_of(format))));
    if (!job.options.alpha_mean) metadata.forget_alpha_mean();
  }
  return choice;
}

}  // namespace retrotex
