#include "convert/decide.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "containers/surface_index.hpp"
#include "convert/alpha_choice.hpp"
#include "convert/applicability.hpp"
#include "convert/format_choice.hpp"
#include "convert/kind_choice.hpp"
#include "convert/level_choice.hpp"
#include "convert/plt_conversion.hpp"
#include "convert/role_choice.hpp"
#include "convert/row_choice.hpp"
#include "convert/sheet_choice.hpp"
#include "convert/sheets.hpp"
#include "convert/size_choice.hpp"
#include "convert/txi_choice.hpp"
#include "core/findings/conversion.hpp"
#include "core/text.hpp"

namespace retrotex {
namespace {

std::optional<Size> canvas_of(const Request& request) {
  if (request.game == nullptr) return {};
  return canvas_for(request.input, request.original, request.options, request.context);
}

bool asks_for_no_change(const Request& request, Reason kind_reason, TexelFacts& facts) {
  ConvertOptions harmless{.kind = request.options.kind, .sheet = request.options.sheet};
  const bool is_left_alone = kind_reason == Reason::role || kind_reason == Reason::namesake;
  const bool is_grey_map = request.policy().map_format && request.input.format == PixelFormat::grey;
  if (is_left_alone && !is_grey_map && !canvas_of(request) && facts.holds(Fact::input_file_suits_game)) {
    harmless.game = request.options.game;
    harmless.quality = request.options.quality;
  }
  return request.is_precedent(&request.input) && request.options == harmless && request.original == nullptr &&
         !request.shares_table && !destination_turns_input(request);
}

void describe_copy(const TextureInfo& input, OutputSpec& spec) {
  spec.format = input.format;
  spec.size = input.size;
  spec.levels = input.levels;
  spec.layers = input.layers;
  spec.grid = input.grid;
  spec.row_order = input.row_order;
  spec.embedded_txi = input.embedded_txi;
  spec.loose_txi = input.loose_txi;
  spec.alpha_mean = input.alpha_mean;
  spec.least_file_bytes = input.file_bytes;
  spec.copying.is_input = true;
}

/// Throws Error if the input has no such layer or level.
Subject select_subject(const Request& request, TexelFacts& facts, Steps& steps) {
  const TextureInfo& input = request.input;
  steps.layer = request.options.layer;
  steps.level = request.options.level;
  require_surface(input, steps.layer.value_or(0), steps.level.value_or(0));
  const Size size = level_size(input.size, steps.level.value_or(0));
  return steps.layer ? Subject{facts, size} : Subject{facts, size, input.layout, sheet_grid(input)};
}

Size sheet_size(const Subject& subject) {
  return checked_size(std::uint64_t{subject.size.width} * subject.grid.width,
                      std::uint64_t{subject.size.height} * subject.grid.height);
}

void join_layers(Subject& subject) {
  subject.size = sheet_size(subject);
  subject.layout = Layout::plain;
  subject.grid = {1, 1};
}

/// Decides the output's layers, which way up they are, and whose alpha they have.
void arrange(const Request& request, Subject& subject, TxiChoice& txi, OutputSpec& spec) {
  const ConvertOptions& options = request.options;
  Steps& steps = spec.steps;
  const bool exports_sheet = subject.layout != Layout::plain && request.output.is_picture;
  steps.reads_mips = !request.output.is_picture || options.max_size;
  (exports_sheet ? steps.flips_sheet : steps.flips_input) = options.flip;
  match_original_rows(request, subject.facts, spec);
  steps.canvas = canvas_of(request);
  if (steps.canvas) {
    spec.findings.push_back(conversion_finding(
        "portrait-padded",
        fmt::format("padded below from {} to its canvas of {}", size_text(subject.size), size_text(*steps.canvas))));
    subject.size = *steps.canvas;
  }

  const std::optional<Decided<SheetLayout>> sheet = sheet_to_cut(request, subject, txi.txi(), spec.findings);
  steps.alpha = subject.alpha = choose_alpha(request, subject, spec.findings);
  subject.has_key_holes = key_needs_alpha(request, subject);
  steps.alpha_sheet = sheet ? sheet->value.style : options.sheet.value_or(Sheet::game);
  if (options.layer) spec.reasons.layout = Reason::option;
  if (sheet) {
    steps.cut = sheet->value;
    spec.reasons.layout = sheet->reason;
    subject.size = cell_of(subject.size, sheet->value.grid);
    subject.layout = sheet->value.layout;
    subject.grid = sheet->value.grid;
  }
  txi.name_layout(subject);
  // Glide's rule for sizes applies to the whole sheet.
  steps.joins_before_resizing = request.output.size_rule == SizeRule::glide && subject.layout == Layout::flipbook;
  if (steps.joins_before_resizing) join_layers(subject);
}

/// BC5 leaves Z to a shader. An export shows what is stored, and any other output must hold the whole normal.
bool lacks_z(const Request& request, const Subject& subject, PixelFormat format) {
  if (format_info(format).colour != ColourRange::full || (request.output.is_picture && request.game == nullptr))
    return false;
  if (request.input.format == PixelFormat::bc5) return true;
  return request.policy().holds_normals && is_picture(request.input.kind) && request.original == nullptr &&
         subject.facts.holds(Fact::input_lacks_blue);
}

Content content_of(const Request& request, const Subject& subject, const Txi& txi, const OutputSpec& spec) {
  const PixelFormat format = spec.format;
  if (spec.steps.key) return Content::cutout;
  if (format == PixelFormat::bc5 || spec.steps.derives_z) return Content::normals;
  const bool has_three_channels =
      format_info(request.input.format).colour == ColourRange::full && format_info(format).colour == ColourRange::full;
  if (has_three_channels && (request.policy().holds_normals || txi.is_on("isbumpmap"))) {
    return subject.is_grey() ? Content::colour : Content::normals;  // A grey bump map holds heights.
  }
  const bool has_holes =
      request.options.alpha == AlphaUse::cutout || ascii_lower(txi.value("blending").value_or("")) == "punchthrough";
  return has_holes ? Content::cutout : Content::colour;
}

ResampleOptions choose_filter(const Request& request, const Subject& subject, const Txi& txi, const OutputSpec& spec) {
  const bool clamps = subject.layout != Layout::plain || request.policy().clamps_edges;
  const auto clamp_bits = clamps ? 3 : static_cast<int>(std::clamp(txi.number("clamp").value_or(0), 0.0, 3.0));
  return {request.options.mip_filter.value_or(Filter::box), request.options.gamma.value_or(1),
          (clamp_bits & 1) != 0 ? Edge::clamp : Edge::wrap, (clamp_bits & 2) != 0 ? Edge::clamp : Edge::wrap,
          content_of(request, subject, txi, spec)};
}

/// Decides the output's size and levels, and whether it holds its layers as a sheet.
void shape(const Request& request, Subject& subject, const TxiChoice& txi, OutputSpec& spec) {
  const Container& output = request.output;
  Steps& steps = spec.steps;
  steps.uses_brightness_as_alpha = spec.format == PixelFormat::a8 && subject.is_opaque();
  steps.derives_z = lacks_z(request, subject, spec.format);
  steps.filter = choose_filter(request, subject, txi.txi(), spec);
  steps.remakes_mips = request.names_filter() || request.options.alpha == AlphaUse::cutout || steps.key;
  steps.keeps_original_mips = !request.names_filter() && !steps.key;
  steps.may_drop_top_levels = !steps.remakes_mips && !names_size(request.options);

  const Decided<Size> size = choose_size(request, subject, spec.format, spec.findings);
  steps.layer_size = subject.size = size.value;
  if (!output.holds(subject.layout)) {
    steps.join = output.is_picture ? request.options.sheet.value_or(Sheet::game) : Sheet::game;
    spec.reasons.layout = Reason::kind;
    join_layers(subject);
  }
  const Decided<std::uint32_t> levels = choose_levels(request, subject, txi, spec.format);
  if (output.size_rule == SizeRule::bioware) sheet_size(subject);  // The header holds the sides of the whole sheet.

  spec.size = subject.size;
  spec.levels = levels.value;
  spec.layers = static_cast<std::uint32_t>(subject.grid.area());
  spec.layout = subject.layout;
  spec.grid = subject.layout == Layout::flipbook ? subject.grid : Size{1, 1};
  spec.reasons.size = size.reason;
  spec.reasons.levels = levels.reason;
}

void choose_storing(const Request& request, const Subject& subject, OutputSpec& spec) {
  Storing& storing = spec.storing;
  storing.keeps_every_texel =
      spec.format == PixelFormat::rgba || (spec.format == PixelFormat::rgb && spec.levels == 1 && subject.is_opaque());
  // Games swap palettes, so an index means more than its present colour.
  spec.steps.uses_indices =
      format_info(spec.format).storage == Storage::palette && subject.facts.holds(Fact::input_is_indexed);

  const auto has_such_a_table = [&](const TextureInfo* texture) {
    return request.is_precedent(texture) && format_info(texture->format).storage == format_info(spec.format).storage;
  };
  // An indexed picture can hold any table's colours, but a 3DF needs the table as a Voodoo stores it.
  storing.input_table_serves =
      spec.steps.uses_indices ||
      (needs_table(request.input.format) && (request.output.is_picture || has_such_a_table(&request.input)));
  storing.original_table_serves = has_such_a_table(request.original);

  const bool keeps_colours = is_block_format(request.input.format) && !request.options.resize;
  if (keeps_colours || needs_table(spec.format)) storing.origin = TexelOrigin::few_colours;
  // NWN:EE is only known to read the old header.
  if (request.output.kind == Kind::dds && request.game != nullptr) return;
  if (request.is_precedent(&request.input)) storing.header_from = Source::input;
  if (request.is_precedent(request.original)) storing.header_from = Source::original;
}

void choose_copying(const Request& request, OutputSpec& spec) {
  const ConvertOptions& options = request.options;
  // A picture's format does not tell its palette, its depth or its compression.
  if (request.output.is_picture && (options.format || (request.output.kind == Kind::png && options.quality))) return;
  const Likeness shape{spec.size, spec.levels, spec.layout};
  spec.copying.may_be_input = request.is_precedent(&request.input, shape) && request.input.format == spec.format;
  spec.copying.may_be_unwritable_original =
      spec.kind == Kind::dds && is_picture(request.input.kind) && options == ConvertOptions{.kind = options.kind} &&
      request.is_precedent(request.original, {.size = spec.size, .layout = spec.layout}) &&
      (request.original->row_order == spec.row_order || spec.layout == Layout::cube) &&
      request.original->format != PixelFormat::masked && !request.output.holds(request.original->format);
  if (!request.is_precedent(request.original, shape)) return;
  // An original TGA of 16 bits, or of grey with alpha, is in a format that no output could have.
  const bool is_only_read = request.output.is_picture && !request.output.holds(request.original->format);
  spec.copying.may_be_original = request.original->format == spec.format ||
                                 (is_only_read && options.alpha == AlphaUse::keep && request.game == nullptr);
}

std::uint64_t least_file_bytes(const Request& request, const OutputSpec& spec) {
  if (request.output.kind == Kind::png || spec.format == PixelFormat::masked) return 0;
  std::uint64_t least = spec.layers * chain_bytes(Encoding::of(spec.format), spec.size, spec.levels);
  if (spec.copying.may_be_input) least = std::min(least, request.input.file_bytes);
  if (spec.copying.may_be_original || spec.copying.may_be_unwritable_original)
    least = std::min(least, request.original->file_bytes);
  return least;
}

}  // namespace

OutputSpec decide(const TextureInfo& input, const TextureInfo* original, const ConvertOptions& options,
                  const ConvertContext& context, TexelFacts& facts, TableSharing sharing) {
  validate(options);
  const Decided<Kind> kind = choose_kind(input, original, options, context);
  const Container& output = container_of(kind.value);
  const bool shares_table = context.table != nullptr || sharing == TableSharing::to_be_fitted;
  const Request request{input,       original, options_under_role(options, context, kind),
                        context,     output,   game_loading(output, options),
                        shares_table};
  if (involves_plt(input, original, context, kind.value)) return decide_plt(request, kind.reason, facts);
  if (auto reason = why_inapplicable(request.options, output)) {
    throw Error(conversion_finding("option-cannot-apply", std::move(*reason)));
  }
  require_sheet_applies(request);

  OutputSpec spec{.kind = kind.value, .reasons = {.kind = kind.reason}};
  if (request.game != nullptr) spec.game = request.game->game;
  if (asks_for_no_change(request, kind.reason, facts) && facts.holds(Fact::input_file_is_sound)) {
    spec.layout = input.layout;
    choose_rows(request, spec);
    describe_copy(input, spec);
    spec.uncompressed_because = why_uncompressed(request, spec);
    return spec;
  }

  Subject subject = select_subject(request, facts, spec.steps);
  TxiChoice txi(request);
  arrange(request, subject, txi, spec);
  choose_format(request, subject, txi, spec);
  require_layout_held(request, subject, spec.format);
  shape(request, subject, txi, spec);
  txi.name_levels(spec);
  txi.fill_in(spec);
  choose_rows(request, spec);
  choose_storing(request, subject, spec);
  choose_copying(request, spec);
  spec.least_file_bytes = least_file_bytes(request, spec);
  spec.uncompressed_because = why_uncompressed(request, spec);
  return spec;
}

}  // namespace retrotex
