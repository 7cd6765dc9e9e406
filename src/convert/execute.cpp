#include "convert/execute.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <tuple>
#include <utility>

#include "codecs/stored_picture.hpp"
#include "containers/dds.hpp"
#include "convert/sheets.hpp"
#include "convert/store.hpp"
#include "convert/table_fitting.hpp"
#include "core/findings/conversion.hpp"
#include "games/game_rules.hpp"
#include "imaging/colour_key.hpp"
#include "imaging/metrics.hpp"

namespace retrotex {
namespace {

/// Drops top levels as far as the texture has them, and filters the rest of the way.
void bring_to_size(const Steps& steps, Draft& draft) {
  for (std::uint32_t level = 0; steps.may_drop_top_levels && level < full_chain_levels(draft.size); ++level) {
    if (level_size(draft.size, level) != steps.layer_size) continue;
    draft.drop_top_levels(std::min(level, draft.levels() - 1));
    break;
  }
  if (draft.size != steps.layer_size) draft.resize(steps.layer_size, steps.filter);
}

float mean_alpha_of(const TextureData& texture, const Executor& executor) {
  if (!texture.encoding.has_alpha()) return 1;
  PixelTraits traits;
  for (std::uint32_t layer = 0; layer < texture.info.layers; ++layer) {
    traits += analyse(StoredPicture::of(texture, layer, 0), executor);
  }
  return traits.alpha_mean();
}

/// Both have one shape. `existing` may store it in a way that we only read, such as swizzled or top row first.
bool same_texels(const TextureData& existing, const TextureData& output, const Executor& executor) {
  for (std::uint32_t layer = 0; layer < output.info.layers; ++layer) {
    for (std::uint32_t level = 0; level < output.info.levels; ++level) {
      StoredPicture had = StoredPicture::of(existing, layer, level);
      // No header gives its row order, so the existing file would be read as the output will be.
      if (!container_of(output.info.kind).row_order) had.row_order = output.info.row_order;
      const StoredPicture wanted = StoredPicture::of(output, layer, level);
      const bool same = had.has_form(wanted.encoding, wanted.row_order)
                            ? had.surface == wanted.surface
                            : !needs_table(output.info.format) && measure_error(had, wanted, executor).largest == 0;
      if (!same) return false;
    }
  }
  return true;
}

/// Whether the file of `existing` already says all that `output` does, in a way that the game takes.
bool is_file_of(const TextureData& existing, const TextureData& output, std::optional<Game> game,
                const Executor& executor) {
  const auto header_of = [](const TextureInfo& info) {
    const auto float_bits = std::bit_cast<std::uint32_t>(info.alpha_mean.value_or(0));
    return std::tuple(info.layers, float_bits, info.embedded_txi);
  };
  if (existing.file.empty() || header_of(existing.info) != header_of(output.info)) return false;
  if (!same_texels(existing, output, executor)) return false;
  return !game || suits_game(existing.info, existing.file, *game);
}

bool is_unedited_export(const OutputSpec& spec, const Sources& sources) {
  if (sources.original->data().file.empty()) return false;
  const Image exported =
      as_sheet(*sources.original, sources.input.info().size, spec.steps.alpha_sheet, sources.executor);
  const StoredPicture picture = StoredPicture::of(sources.input.data(), 0, 0);
  return measure_error(StoredPicture::of(exported), picture, sources.executor).largest == 0;
}

Bytes copy_of(Source source, const OutputSpec& spec, const Sources& sources) {
  const Bytes& file = sources[source].data().file;
  const bool marks = source == Source::input ? spec.copying.marks_input : spec.copying.marks_original;
  return marks ? with_dds_mark(file, spec.row_order) : file;
}

}  // namespace

Converted read_back(OutputSpec spec, Bytes file, Method method) {
  TextureInfo info = describe_texture(MemorySource(file), {.name = std::string(".").append(extension_of(spec.kind)),
                                                           .loose_txi = std::move(spec.loose_txi),
                                                           .dds_row_order = spec.row_order});
  if (spec.game) {
    Findings found = game_findings(info, file, *spec.game);
    found.insert(found.end(), info.findings.begin(), info.findings.end());
    for (Finding& finding : found) {
      if (finding.severity == Severity::error) throw Error(std::move(finding));
      if (finding.severity == Severity::warning) spec.findings.push_back(std::move(finding));
    }
  }
  info.findings = std::move(spec.findings);
  return {std::move(file), std::move(info), method, spec.uncompressed_because};
}

void take_steps(const OutputSpec& spec, const Sources& sources, Draft& draft) {
  const Steps& steps = spec.steps;
  if (steps.uses_indices) draft.use_indices(*indexed_form_of(sources.input), spec.format);
  if (!steps.reads_mips) draft.set_levels(1, {});
  if (steps.flips_input) draft.flip();
  if (steps.canvas) draft.pad(*steps.canvas);
  if (steps.derives_z) draft.edit_all(derive_normal_z);
  if (steps.alpha == AlphaFrom::nowhere) draft.drop_alpha();
  if (steps.alpha == AlphaFrom::original) {
    draft.take_alpha(as_sheet(*sources.original, draft.size, steps.alpha_sheet, sources.executor).view());
  }
  const bool has_only_keyed_holes = steps.key && draft.opaque();
  if (steps.key) draft.key_to_holes(*steps.key);
  if (steps.cut) cut_draft(draft, *steps.cut);
  if (steps.joins_before_resizing) join_draft(draft, Sheet::game);
  if (steps.uses_brightness_as_alpha) draft.use_brightness_as_alpha();
  if (spec.format == PixelFormat::bc5) draft.derive_z_when_filtering();
  bring_to_size(steps, draft);
  if (steps.remakes_mips) draft.set_levels(1, steps.filter);
  draft.set_levels(std::min(spec.levels, full_chain_levels(draft.size)), steps.filter);
  if (steps.join) {
    join_draft(draft, *steps.join);
    draft.set_levels(spec.levels, steps.filter);
    if (steps.flips_sheet) draft.flip();
  }
  if (has_only_keyed_holes) draft.edit_all(harden_holes);
  if (!spec.storing.key) return;
  if (!steps.key) draft.drop_alpha();
  draft.holes_to_key(*spec.storing.key);
}

Converted execute(OutputSpec spec, const Sources& sources, Draft& draft) {
  if (spec.copying.is_input) {
    Converted copy{copy_of(Source::input, spec, sources), sources.input.info(), Method::copied,
                   spec.uncompressed_because};
    if (spec.copying.marks_input) copy.info.row_order_source = RowOrderSource::mark;
    copy.info.findings = std::move(spec.findings);
    return copy;
  }
  if (std::exchange(spec.steps.turns_original, false)) {
    TextureData data = sources.original->data();
    data.info.row_order = opposite_of(data.info.row_order);
    const ConvertContext turned{.like = Texture(std::move(data)), .table = sources.table};
    return execute(std::move(spec), Sources(sources.input, turned, sources.executor), draft);
  }
  if (spec.copying.may_be_unwritable_original && is_unedited_export(spec, sources)) {
    Bytes file = copy_of(Source::original, spec, sources);
    return read_back(std::move(spec), std::move(file), Method::copied);
  }
  const Container& container = container_of(spec.kind);
  const Storing& storing = spec.storing;
  take_steps(spec, sources, draft);

  Encoding encoding =
      storing.masks_from ? sources[*storing.masks_from].data().encoding : container.encoding_of(spec.format);
  if (spec.carried_alpha_mean && spec.carried_alpha_mean->value != (draft.opaque() ? 1 : draft.traits().alpha_mean())) {
    spec.loose_txi = std::move(spec.carried_alpha_mean->loose_txi);
  }
  if (container.is_picture && encoding.has_alpha() && draft.traits().invisible()) {
    spec.findings.push_back(
        conversion_finding("invisible-export", "alpha is 0 everywhere, so the picture looks empty"));
  }
  encoding.table = table_for(spec, sources, draft);

  auto [output, method] = store(spec, sources, draft, encoding, spec.findings);
  output.info.embedded_txi = spec.embedded_txi;
  output.info.loose_txi = spec.loose_txi;
  if (container.has_header_float) {
    output.info.alpha_mean = spec.alpha_mean ? *spec.alpha_mean : mean_alpha_of(output, sources.executor);
  }

  for (const Source source : {Source::original, Source::input}) {
    if (!(source == Source::input ? spec.copying.may_be_input : spec.copying.may_be_original)) continue;
    const TextureData& existing = sources[source].data();
    if (is_file_of(existing, output, spec.game, sources.executor)) {
      Bytes copy = copy_of(source, spec, sources);
      return read_back(std::move(spec), std::move(copy), Method::copied);
    }
  }
  Bytes file = container.write(
      output, {storing.encoder.quality, storing.origin,
               storing.header_from ? sources[*storing.header_from].data().file : Bytes(), &sources.executor});
  return read_back(std::move(spec), std::move(file), method);
}

}  // namespace retrotex
