#include "convert/format_choice.hpp"

#include <fmt/format.h>

#include <array>
#include <optional>
#include <utility>

#include "codecs/patch.hpp"
#include "convert/alpha_choice.hpp"
#include "convert/applicability.hpp"
#include "core/findings/conversion.hpp"
#include "games/txi_rules.hpp"

namespace retrotex {
namespace {

using enum PixelFormat;

/// Each format without alpha that has a twin with it.
constexpr auto alpha_twins =
    std::to_array<std::pair<PixelFormat, PixelFormat>>({{p8, ap88}, {yiq, ayiq8422}, {rgb332, argb8332}, {rgb, rgba}});

bool is_grey(PixelFormat format) {
  return format_info(format).colour == ColourRange::grey || format_info(format).colour == ColourRange::none;
}

bool asks_for_raw_pixels(const Txi& txi) {
  return txi.is_on("isbumpmap") || txi.number("compresstexture") == 0.0;
}

class FormatChooser {
 public:
  FormatChooser(const Request& request, const Subject& subject, TxiChoice& txi, Findings& findings)
      : request_(request),
        output_(request.output),
        subject_(subject),
        txi_(txi),
        findings_(findings),
        input_format_(request.input.format) {}

  Decided<PixelFormat> choose() {
    if (request_.options.format) return {*request_.options.format, Reason::option};
    const std::optional<Decided<PixelFormat>> as_original = like_original();
    const Decided<PixelFormat> format = as_original ? *as_original : without_original();
    if (format.value == rgb && would_be_resized_as_rgb()) return {rgba, format.reason};
    if (request_.context.table && request_.context.table->storage == Storage::ncc && writes(yiq)) {
      return {subject_.is_opaque() ? yiq : ayiq8422, Reason::option};
    }
    const bool has_fitting_table =
        request_.context.table ? format_info(format.value).storage == Storage::palette : needs_table(format.value);
    if (!request_.shares_table || has_fitting_table || !writes(p8)) return format;
    return {subject_.is_opaque() || !writes(ap88) ? p8 : ap88, Reason::option};
  }

 private:
  bool writes(PixelFormat format) const { return can_write(output_, format, request_.game); }
  bool would_be_resized_as_rgb() const {
    return request_.game != nullptr && !output_.is_picture && !request_.options.resize && writes(rgba) &&
           !sides_are_powers_of_two(subject_.size);
  }
  bool has_3dfx_formats() const { return output_.holds(rgb565); }
  bool has_holes() const { return dxt1_has_holes(output_, request_.game); }

  /// A kind writes any masks that it reads.
  bool rewrites(const TextureInfo& texture) const {
    return writes(texture.format) ||
           (texture.format == masked && output_.kind == Kind::dds && request_.game == nullptr);
  }

  bool original_keeps_alpha() const {
    if (request_.original->format != dxt1)
      return subject_.facts.holds(Fact::original_has_alpha) || subject_.is_opaque();
    return subject_.is_opaque() || (has_holes() && subject_.has_binary_alpha());
  }

  std::optional<Decided<PixelFormat>> like_original() {
    const TextureInfo* original = request_.original;
    if (original == nullptr || !rewrites(*original) || is_picture(original->kind) != output_.is_picture) return {};
    // An indexed picture is no reason to round another picture's colours.
    if (output_.is_picture && original->format == p8 && input_format_ != p8) return {};
    if (!txi_.is_originals() && wants_raw_pixels() && !asks_for_raw_pixels(txi_or_none(*original))) return {};
    const bool loses_colour = is_grey(original->format) && original->format != a8 && !subject_.is_grey();
    const bool loses_alpha = !original_keeps_alpha();
    if (!loses_colour && !loses_alpha) return {{original->format, Reason::original}};

    const PixelFormat format = wider_than(original->format, loses_colour);
    if (loses_alpha && original->alpha_mean == 1.F && txi_.is_originals()) txi_.forget_alpha_mean();
    findings_.push_back(conversion_finding(
        "format-widened", fmt::format("the original is {}, which would lose this picture's {}, so it is written as {}",
                                      name_of(original->format), loses_alpha ? "alpha" : "colour", name_of(format))));
    return {{format, Reason::texels}};
  }

  PixelFormat wider_than(PixelFormat format, bool needs_colour) {
    for (const auto& [plain, with_alpha] : alpha_twins) {
      if (plain == format && !needs_colour && writes(with_alpha)) return with_alpha;
    }
    const bool stays_uncompressed = !is_block_format(format) && !output_.is_picture && !has_3dfx_formats();
    return stays_uncompressed ? uncompressed() : without_original().value;
  }

  Decided<PixelFormat> without_original() {
    if (output_.is_picture) return {for_picture(), Reason::input};
    if (const auto format = uncompressed_for_role()) return *format;
    // Blocks that cannot be kept would grow fourfold if they were stored without loss, which no game wants.
    const bool is_recompressed =
        request_.game != nullptr && is_block_format(input_format_) && !has_encoder(input_format_);
    return is_picture(request_.input.kind) || is_recompressed ? encoded() : losing_least();
  }

  PixelFormat for_picture() const {
    const bool resampled = request_.options.resize || request_.options.max_size;
    const bool alpha = subject_.has_alpha() && (input_format_ != dxt1 || !subject_.is_opaque());
    // KOTOR does not apply a TGA's palette, so only a 3DF's export gets one unasked.
    const bool may_be_indexed = output_.kind != Kind::tga || !is_picture(request_.input.kind);
    if (needs_table(input_format_) && may_be_indexed && !alpha && !resampled && writes(p8)) return p8;
    // NWN:EE is reported to misread a grey TGA as a map, and its icons and portraits all have colour.
    const bool avoids_grey = request_.game != nullptr && request_.game->engine == Engine::aurora &&
                             (request_.policy().map_format || request_.policy().is_plain_tga);
    if (is_grey(input_format_) && !avoids_grey && writes(alpha ? grey_alpha : grey)) return alpha ? grey_alpha : grey;
    return alpha || (request_.game != nullptr && !sides_are_powers_of_two(subject_.size)) ? rgba : rgb;
  }

  /// KOTOR is said to crash on a compressed bump map, so even a game texture is unpacked for it.
  std::optional<Decided<PixelFormat>> uncompressed_for_role() const {
    if (request_.game == nullptr || !writes(rgba) || subject_.layout == Layout::flipbook) return {};
    const bool is_normal_map = request_.policy().map_format == rgba;
    const bool is_compressed = is_block_format(input_format_);
    if (!is_normal_map && is_compressed &&
        (txi_.txi().is_on("isbumpmap") || (is_cube_without_mips() && !request_.options.mips))) {
      return {{rgba, Reason::txi}};
    }
    if (!is_normal_map) return {};
    if (request_.is_precedent(&request_.input) && !is_compressed) return {{input_format_, Reason::role}};
    return {{uncompressed() == grey ? grey : rgba, Reason::role}};
  }

  /// KOTOR would show face 0 of a compressed one six times.
  bool is_cube_without_mips() const {
    return subject_.layout == Layout::cube && txi_.forbids_mips() && output_.embeds_txi;
  }

  /// BC4 or BC5, where the role asks for one and it loses no channel that the game reads.
  std::optional<PixelFormat> compressed_for_role() const {
    const std::optional<PixelFormat> format = request_.policy().map_format;
    if (!format || !is_block_format(*format) || !writes(*format)) return {};
    if (*format == bc4) return subject_.is_grey() && subject_.is_opaque() ? format : std::nullopt;
    // A material reads only red and green. The older bump maps, which a TXI names, may hold heights or use alpha.
    const bool needs_more = txi_.txi().is_on("isbumpmap") && (subject_.is_grey() || !subject_.is_opaque());
    return needs_more ? std::nullopt : format;
  }

  bool wants_raw_pixels() const { return asks_for_raw_pixels(txi_.txi()) && writes(rgba); }

  /// What a picture becomes.
  Decided<PixelFormat> encoded() const {
    if (has_3dfx_formats()) return {sixteen_bit(), Reason::texels};
    if (wants_raw_pixels()) {
      // Every surveyed bump map is grey or RGBA, and 24-bit rows are reported to give trouble at odd sizes.
      const bool avoids_rgb = txi_.txi().is_on("isbumpmap") || !sides_are_powers_of_two(subject_.size);
      return {uncompressed() == rgb && avoids_rgb ? rgba : uncompressed(), Reason::txi};
    }
    if (is_cube_without_mips()) return {rgba, Reason::txi};
    if (const auto format = compressed_for_role()) return {*format, Reason::role};
    return {compressed(), Reason::texels};
  }

  /// What a game texture becomes.
  Decided<PixelFormat> losing_least() {
    const bool drops_alpha =
        subject_.alpha == AlphaFrom::nowhere && input_format_ != dxt1 && subject_.facts.holds(Fact::input_has_alpha);
    const bool lacks_room_for_holes =
        subject_.has_key_holes && input_format_ != dxt1 && format_info(input_format_).alpha_bits == 0;
    if (rewrites(request_.input) && !lacks_room_for_holes && (!drops_alpha || has_3dfx_formats())) {
      if (input_format_ != dxt1 || has_holes() || subject_.is_opaque()) return {input_format_, Reason::input};
      findings_.push_back(conversion_finding("holes-to-dxt5", "the games draw DXT1's holes black, so it is now DXT5"));
      return {dxt5, Reason::texels};
    }
    if (has_3dfx_formats()) return {subject_.is_grey() || !writes(argb8888) ? sixteen_bit() : argb8888, Reason::texels};
    if (const auto format = compressed_for_role()) return {*format, Reason::role};
    const bool needs_blocks = output_.holds_flipbook && subject_.layout == Layout::flipbook;
    return {writes(rgba) && !is_dxt(input_format_) && !needs_blocks ? uncompressed() : compressed(), Reason::texels};
  }

  PixelFormat compressed() const { return subject_.is_opaque() ? dxt1 : dxt5; }

  PixelFormat uncompressed() const {
    if (!subject_.is_opaque()) return rgba;
    return is_grey(input_format_) ? grey : rgb;
  }

  PixelFormat sixteen_bit() const {
    if (subject_.is_grey()) return subject_.is_opaque() ? i8 : ai88;
    if (subject_.is_opaque()) return rgb565;
    return subject_.has_binary_alpha() ? argb1555 : argb4444;
  }

  const Request& request_;
  const Container& output_;
  const Subject& subject_;
  TxiChoice& txi_;
  Findings& findings_;
  PixelFormat input_format_;
};

/// A standard DDS keeps the masks of the original or the input, where it has their format.
std::optional<Source> masks_to_keep(const Request& request, PixelFormat format) {
  if (request.output.kind != Kind::dds || is_block_format(format)) return {};
  if (request.is_precedent(request.original) && request.original->format == format) return Source::original;
  if (request.is_precedent(&request.input) && request.input.format == format) return Source::input;
  return {};
}

bool stores_alpha(const OutputSpec& spec, TexelFacts& facts) {
  if (spec.format == dxt1) return spec.storing.encoder.dxt1_alpha == Dxt1Alpha::holes;
  if (spec.format != masked) return format_info(spec.format).alpha_bits > 0;
  return facts.holds(spec.storing.masks_from == Source::original ? Fact::original_has_alpha : Fact::input_has_alpha);
}

}  // namespace

void require_shareable(PixelFormat format, std::optional<Storage> shared) {
  if (!needs_table(format)) {
    throw Error(
        conversion_finding("mixed-tables", fmt::format("{} has no palette or NCC table to share", name_of(format))));
  }
  if (shared && *shared != format_info(format).storage) {
    throw Error(conversion_finding("mixed-tables",
                                   fmt::format("it would be {}, but the table that it must use is {}", name_of(format),
                                               shared == Storage::ncc ? "an NCC table" : "a palette")));
  }
}

void choose_format(const Request& request, const Subject& subject, TxiChoice& txi, OutputSpec& spec) {
  const ConvertOptions& options = request.options;
  const auto [format, reason] = FormatChooser(request, subject, txi, spec.findings).choose();
  if (request.context.table) require_shareable(format, request.context.table->storage);
  spec.format = format;
  spec.reasons.format = reason;
  spec.storing.masks_from = masks_to_keep(request, format);
  spec.storing.encoder = {options.quality.value_or(Quality::normal), options.dither};

  // DXT1 is named to get an opaque texture, unless holes are asked for or it had them already.
  const bool holes_meant =
      !options.format || options.alpha == AlphaUse::cutout || request.input.format == dxt1 || subject.has_key_holes;
  if (format == dxt1 && dxt1_has_holes(request.output, request.game) && holes_meant) {
    spec.storing.encoder.dxt1_alpha = Dxt1Alpha::holes;
  }
  const bool has_alpha = stores_alpha(spec, subject.facts);
  choose_keying(request, subject, has_alpha, spec);
  Subject unkeyed = subject;
  unkeyed.has_key_holes = false;
  if (has_alpha || unkeyed.is_opaque()) return;
  spec.findings.push_back(
      conversion_finding("alpha-dropped", fmt::format("alpha was dropped, as {} has none", name_of(format))));
  if (!options.alpha_mean) txi.forget_alpha_mean();
}

}  // namespace retrotex
