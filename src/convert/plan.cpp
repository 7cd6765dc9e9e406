#include "convert/plan.hpp"

#include <fmt/format.h>

#include "containers/container.hpp"
#include "convert/decide.hpp"
#include "convert/sheets.hpp"
#include "convert/size_choice.hpp"
#include "core/findings/conversion.hpp"
#include "core/text.hpp"
#include "games/txi_rules.hpp"

namespace retrotex {
namespace {

[[noreturn]] void refuse_layout(std::string message, std::string remedy) {
  Finding finding = conversion_finding("layout-not-held", std::move(message));
  finding.remedy = std::move(remedy);
  throw Error(std::move(finding));
}

void require_layout_held(const Job& job, const Draft& draft, PixelFormat format) {
  if (draft.layout == Layout::cube && !is_picture(job.kind) && !kind_holds(job.kind, draft.layout)) {
    refuse_layout(fmt::format("{} cannot hold a cube", container_of(job.kind).title),
                  "write a TPC, a standard DDS or a TGA, or take one face with --layer");
  }
  if (draft.layout == Layout::flipbook && job.kind == Kind::tpc && !is_block_format(format)) {
    refuse_layout(fmt::format("a TPC flipbook must be DXT, not {}", name_of(format)),
                  "use --format dxt1 or dxt5, or --to tga to keep it uncompressed");
  }
}

/// Leaving such a sheet as it is would pass it off as being in the other layout.
void require_sheet_applies(const TextureInfo& input, const ConvertOptions& options, Kind kind) {
  if (options.sheet != Sheet::tga2tpc || !is_picture(input.kind) || !is_picture(kind)) return;
  if (!txi_or_none(input).is_on("cube") && !asks_for_grid(txi_or_none(input))) return;
  Finding finding =
      conversion_finding("option-cannot-apply", "--sheet cannot apply: between pictures, a sheet keeps its layout");
  finding.remedy = "to change the layout, convert it to a TPC and export that";
  throw Error(std::move(finding));
}

/// Upscalers often drop alpha.
void borrow_alpha(Job& job, Draft& draft, Sheet style) {
  const TextureInfo* like = job.like();
  // An a8 texture is its alpha, so there the picture's brightness is meant.
  if (like == nullptr || like->format == PixelFormat::a8 || !job.context.like->data().encoding.has_alpha()) return;
  if (!is_picture(job.input.kind) || draft.has_alpha() || Draft(*job.context.like, job.executor, {}, 0).opaque())
    return;
  if (const std::optional<Image> original = original_as_sheet(job, draft.size, style)) {
    draft.take_alpha(original->view());
    job.findings.push_back(
        conversion_finding("alpha-from-original", "the picture has no alpha channel, so it got the original's"));
  }
}

ResampleOptions resample_options(const Job& job, const Draft& draft, const Txi& txi, PixelFormat format) {
  const auto clamp_bits =
      draft.layout != Layout::plain ? 3 : static_cast<int>(std::clamp(txi.number("clamp").value_or(0), 0.0, 3.0));
  const bool has_three_channels =
      format_info(draft.encoding.format).colour == ColourRange::full && format_info(format).colour == ColourRange::full;
  const bool is_normal_map = job.context.role == Role::normal || txi.is_on("isbumpmap");
  const bool has_holes =
      job.options.alpha == AlphaUse::cutout || ascii_lower(txi.value("blending").value_or("")) == "punchthrough";
  return {job.options.mip_filter.value_or(Filter::box), job.options.gamma.value_or(1),
          (clamp_bits & 1) != 0 ? Edge::clamp : Edge::wrap, (clamp_bits & 2) != 0 ? Edge::clamp : Edge::wrap,
          format == PixelFormat::bc5 || (is_normal_map && has_three_channels) ? Content::normals
          : has_holes                                                         ? Content::cutout
                                                                              : Content::colour};
}

/// Drops top levels as far as the texture has them, and filters the rest of the way.
void bring_to_size(const Job& job, Draft& draft, Size size, const ResampleOptions& options) {
  const bool filter_asked_for = job.remakes_mips() || job.options.resize.value_or(nearest_size) != nearest_size;
  for (std::uint32_t level = 0; !filter_asked_for && level < full_chain_levels(draft.size); ++level) {
    if (level_size(draft.size, level) != size) continue;
    draft.drop_top_levels(std::min(level, draft.levels() - 1));
    break;
  }
  if (draft.size != size) draft.resize(size, options);
}

RowOrder output_row_order(const Job& job, const Draft& draft) {
  if (const std::optional<RowOrder> fixed = container_of(job.kind).row_order) return *fixed;
  if (draft.layout == Layout::cube) return RowOrder::bottom_first;
  if (job.game() != nullptr) return job.game()->dds_row_order;
  if (job.like() != nullptr && job.like()->kind == Kind::dds) return job.like()->row_order;
  // Its order was only assumed, so turning it over could as well break it as mend it.
  if (job.input.kind == Kind::dds) return job.input.row_order;
  return job.context.dds_row_order.value_or(RowOrder::top_first);
}

/// A standard DDS names a cube in its header, and a TPC that stays what it was needs nothing new.
bool needs_layout_in_txi(const Job& job, const Draft& draft, const Metadata& metadata) {
  if (job.game() != nullptr || !kind_holds(job.kind, draft.layout)) return true;
  const bool as_original =
      metadata.txi_is_originals() && job.like()->kind == job.kind && job.like()->layout == draft.layout;
  return job.kind == Kind::tpc && job.input.kind != job.kind && !as_original;
}

/// Gives the draft the output's layers, the right way up and with the right alpha.
void arrange(Job& job, Draft& draft, Metadata& metadata) {
  const bool exports_sheet = draft.layout != Layout::plain && is_picture(job.kind);
  if (is_picture(job.kind) && !job.options.max_size) draft.set_levels(1, {});
  if (job.options.flip && !exports_sheet) draft.flip();
  const std::optional<SheetLayout> sheet = sheet_to_cut(job, draft, metadata.txi());
  if (job.options.alpha == AlphaUse::drop) {
    draft.drop_alpha();
  } else {
    borrow_alpha(job, draft, sheet ? sheet->style : job.options.sheet.value_or(Sheet::game));
  }
  if (sheet) cut_draft(draft, *sheet);
  if (needs_layout_in_txi(job, draft, metadata)) metadata.name_layout(draft);
  if (job.kind == Kind::three_df && draft.layout == Layout::flipbook) join_draft(draft, Sheet::game);
}

/// Gives the draft the output's size and levels, and joins layers that the output holds as a sheet.
void shape(Job& job, Draft& draft, const Metadata& metadata, PixelFormat format) {
  if (format == PixelFormat::a8 && draft.opaque()) draft.use_brightness_as_alpha();
  if (format == PixelFormat::bc5) draft.derive_z_when_filtering();
  ResampleOptions options = resample_options(job, draft, metadata.txi(), format);
  // A grey bump map holds heights.
  if (options.content == Content::normals && format != PixelFormat::bc5 && draft.traits().grey) {
    options.content = Content::colour;
  }
  bring_to_size(job, draft, choose_size(job, draft, format), options);
  if (job.remakes_mips()) draft.set_levels(1, options);

  const bool joins = !kind_holds(job.kind, draft.layout);
  const std::uint32_t levels = joins ? choose_levels(job, metadata, Layout::plain, sheet_size(draft), format)
                                     : choose_levels(job, metadata, draft.layout, draft.size, format);
  draft.set_levels(std::min(levels, full_chain_levels(draft.size)), options);
  if (job.kind == Kind::tpc) sheet_size(draft);  // Its header holds the sides of the whole sheet.
  if (!joins) return;
  join_draft(draft, is_picture(job.kind) ? job.options.sheet.value_or(Sheet::game) : Sheet::game);
  draft.set_levels(levels, options);
  if (job.options.flip && is_picture(job.kind)) draft.flip();
}

}  // namespace

Job make_job(const Texture& input, const ConvertOptions& options, const ConvertContext& context,
             const Executor& executor) {
  validate(options);
  const std::optional<Kind> like = context.like ? std::optional(context.like->info().kind) : std::nullopt;
  const Kind kind = target_kind(input.info().kind, options, like, context.extension, input.info().txi());
  if (auto reason = why_inapplicable(options, kind)) {
    throw Error(conversion_finding("option-cannot-apply", std::move(*reason)));
  }
  require_sheet_applies(input.info(), options, kind);
  return {input.info(), options, context, executor, kind, context.table != nullptr};
}

OutputSpec decide_from_headers(const TextureInfo& input, const TextureInfo* original, const ConvertOptions& options,
                               const ConvertContext& context) {
  validate(options);
  const std::optional<Kind> like = original != nullptr ? std::optional(original->kind) : std::nullopt;
  const Kind kind = target_kind(input.kind, options, like, context.extension, input.txi());
  if (auto reason = why_inapplicable(options, kind)) {
    throw Error(conversion_finding("option-cannot-apply", std::move(*reason)));
  }
  require_sheet_applies(input, options, kind);
  const Layout layout = options.layer ? Layout::plain : input.layout;
  if (layout == Layout::cube && !is_picture(kind) && !kind_holds(kind, layout)) {
    refuse_layout(fmt::format("{} cannot hold a cube", container_of(kind).title),
                  "write a TPC, a standard DDS or a TGA, or take one face with --layer");
  }
  return {.kind = kind,
          .format = options.format.value_or(input.format),
          .size = input.size,
          .levels = input.levels,
          .layers = input.layers,
          .layout = layout,
          .row_order = container_of(kind).row_order.value_or(input.row_order)};
}

Plan make_plan(Job& job, const Texture& input) {
  Draft draft(input, job.executor, job.options.layer, job.options.level);
  Metadata metadata(job);
  arrange(job, draft, metadata);
  const FormatChoice format = choose_format(job, draft, metadata);
  require_layout_held(job, draft, format.encoding.format);
  shape(job, draft, metadata, format.encoding.format);
  metadata.name_levels(job, draft, format.encoding.format);
  if (!job.writes_bioware_header() && !job.options.level && !job.options.layer) metadata.export_alpha_mean(draft);
  if (is_picture(job.kind) && format.encoding.has_alpha() && draft.traits().invisible()) {
    job.findings.push_back(conversion_finding("invisible-export", "alpha is 0 everywhere, so the picture looks empty"));
  }
  const RowOrder row_order = output_row_order(job, draft);
  return {std::move(draft), std::move(metadata), format, row_order};
}

}  // namespace retrotex
