#include "retrotex/convert.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "codecs/stored_picture.hpp"
#include "containers/container.hpp"
#include "convert/plan.hpp"
#include "convert/store.hpp"
#include "convert/table_choice.hpp"
#include "games/game_rules.hpp"
#include "imaging/metrics.hpp"

namespace retrotex {
namespace {

bool is_worth_telling(const Finding& finding) {
  return finding.severity != Severity::note;
}

bool changes_nothing(const Job& job) {
  const ConvertOptions harmless{.kind = job.options.kind, .sheet = job.options.sheet};
  return job.kind == job.input.kind && job.options == harmless && job.like() == nullptr && !job.shares_table;
}

std::optional<std::uint32_t> float_bits(std::optional<float> value) {
  return value ? std::optional(std::bit_cast<std::uint32_t>(*value)) : std::nullopt;
}

/// An original TGA of 16 bits, or of grey with alpha, is in a format that no output could have.
bool has_format_for(const Job& job, const TextureInfo& model, PixelFormat format) {
  const bool is_free = job.options.alpha == AlphaUse::keep && job.game() == nullptr;
  const bool is_only_read = model.kind == Kind::tga && !can_write(model.kind, model.format, nullptr);
  return model.format == format || (&model == job.like() && is_free && is_only_read);
}

/// Both have one shape. The model may store it in a way that we only read, such as swizzled or top row first.
bool same_texels(const Job& job, const TextureData& model, const TextureData& output) {
  for (std::uint32_t layer = 0; layer < output.info.layers; ++layer) {
    for (std::uint32_t level = 0; level < output.info.levels; ++level) {
      StoredPicture had = StoredPicture::of(model, layer, level);
      // No header gives its row order, so the model's file would be read as the output will be.
      if (job.kind == Kind::dds) had.row_order = output.info.row_order;
      const StoredPicture wanted = StoredPicture::of(output, layer, level);
      const bool same = had.has_form(wanted.encoding, wanted.row_order)
                            ? had.surface == wanted.surface
                            : !needs_table(output.info.format) && measure_error(had, wanted, job.executor).largest == 0;
      if (!same) return false;
    }
  }
  return true;
}

/// Whether the file of `model` already says all that `output` does.
bool is_file_of(const Job& job, const TextureData& model, const TextureData& output) {
  const auto header_of = [](const TextureInfo& info) {
    return std::tuple(info.kind, info.size, info.levels, info.layers, info.layout, float_bits(info.alpha_mean),
                      info.embedded_txi);
  };
  const TextureInfo& had = model.info;
  // A picture's format does not tell its palette, its depth or its compression.
  const bool is_stored_anew =
      is_picture(job.kind) && (job.options.format || (job.kind == Kind::png && job.options.quality));
  if (model.file.empty() || is_stored_anew || header_of(had) != header_of(output.info)) return false;
  if (!has_format_for(job, had, output.info.format) || !same_texels(job, model, output)) return false;
  if (job.game() == nullptr) return true;
  const Findings for_game = game_findings(had, model.file, job.game()->game);
  return std::none_of(had.findings.begin(), had.findings.end(), is_worth_telling) &&
         std::none_of(for_game.begin(), for_game.end(), is_worth_telling);
}

Bytes model_file(const Job& job, const TextureData& input) {
  if (job.kind == Kind::dds && job.game() != nullptr) return {};  // It is only known to read the old header.
  if (job.like() != nullptr && job.like()->kind == job.kind) return job.context.like->data().file;
  return input.info.kind == job.kind ? input.file : Bytes();
}

WriteOptions write_options(const Job& job, const TextureData& input, const TextureData& output) {
  const bool keeps_colours = is_block_format(input.info.format) && !job.options.resize;
  return {job.options.quality.value_or(Quality::normal),
          keeps_colours || needs_table(output.info.format) ? TexelOrigin::few_colours : TexelOrigin::continuous,
          model_file(job, input), &job.executor};
}

/// Reads the output's header back. For a game, that is checked as `check` would check it.
Converted finish(Job& job, Bytes file, const TextureInfo& planned, Method method) {
  TextureInfo info = describe_texture(MemorySource(file), {.name = std::string(".").append(extension_of(job.kind)),
                                                           .loose_txi = planned.loose_txi,
                                                           .dds_row_order = planned.row_order});
  if (job.game() != nullptr) {
    Findings found = game_findings(info, file, job.game()->game);
    found.insert(found.end(), info.findings.begin(), info.findings.end());
    for (Finding& finding : found) {
      if (finding.severity == Severity::error) throw Error(std::move(finding));
      if (is_worth_telling(finding)) job.findings.push_back(std::move(finding));
    }
  }
  info.findings = std::move(job.findings);
  return {std::move(file), std::move(info), method};
}

}  // namespace

Converted convert(const Texture& input, const ConvertOptions& options, const ConvertContext& context,
                  const Executor& executor) {
  Job job = make_job(input, options, context, executor);
  if (changes_nothing(job) && !input.data().file.empty()) {
    Converted copy{input.data().file, input.info(), Method::copied};
    copy.info.findings.clear();
    return copy;
  }

  Plan plan = make_plan(job, input);
  plan.format.encoding.table = choose_table(job, plan);
  auto [output, method] = store(job, plan);
  plan.metadata.apply(job, output);

  for (const Texture* model : {context.like ? &*context.like : nullptr, &input}) {
    if (model != nullptr && is_file_of(job, model->data(), output)) {
      return finish(job, model->data().file, output.info, Method::copied);
    }
  }
  Bytes file = container_of(job.kind).write(output, write_options(job, input.data(), output));
  return finish(job, std::move(file), output.info, method);
}

}  // namespace retrotex
