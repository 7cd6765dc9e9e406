#include "convert/table_fitting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "codecs/stored_picture.hpp"
#include "convert/decide.hpp"
#include "convert/execute.hpp"
#include "convert/format_choice.hpp"
#include "convert/key_storing.hpp"
#include "convert/measured_facts.hpp"
#include "convert/shared_table.hpp"
#include "core/findings/conversion.hpp"
#include "imaging/metrics.hpp"

namespace retrotex {
namespace {

/// About 0.1 dB.
constexpr double as_good_error_ratio = 1.02;

void add_colours(Draft& draft, ColourSample& sample) {
  for (std::uint32_t level = 0; level < draft.levels(); ++level) {
    sample.add(draft.pixels(0, level).view(), level == 0 ? ColourSample::Source::top_level : ColourSample::Source::mip);
  }
}

double squared_error(const OutputSpec& spec, const Image& top, std::shared_ptr<const ColourTable> table,
                     const Executor& executor) {
  Encoding encoding = container_of(spec.kind).encoding_of(spec.format);
  encoding.table = std::move(table);
  const Bytes stored = StoredPicture::of(top).encode(encoding, spec.row_order, {}, executor);
  const Image decoded = StoredPicture{encoding, stored, top.size(), spec.row_order}.decode(executor);
  return static_cast<double>(measure_error(top.view(), decoded.view(), executor).squared_rgb);
}

}  // namespace

std::shared_ptr<const ColourTable> colour_table_of(const Texture& texture) {
  const TextureData& data = texture.data();
  if (auto table = data.indexed ? data.indexed->encoding.table : data.encoding.table) return table;
  throw Error(
      conversion_finding("no-palette", fmt::format("it is {}, which has no palette", name_of(data.info.format))));
}

std::shared_ptr<const ColourTable> table_for(const OutputSpec& spec, const Sources& sources, Draft& draft) {
  if (!needs_table(spec.format)) return nullptr;
  if (sources.table) return sources.table;
  const auto error_with = [&](const std::shared_ptr<const ColourTable>& table) {
    return squared_error(spec, draft.pixels(0, 0), table, sources.executor);
  };
  auto original = spec.storing.original_table_serves ? sources.original->data().encoding.table : nullptr;
  const double original_error = original ? error_with(original) : 0;
  if (original && original_error == 0) return original;
  if (spec.storing.input_table_serves && (spec.steps.uses_indices || !draft.resampled())) return draft.encoding.table;

  ColourSample sample;
  add_colours(draft, sample);
  auto fitted = sample.fit(format_info(spec.format).storage, spec.storing.encoder.quality);
  if (spec.steps.key && spec.storing.key) {
    const auto is_the_key = [&](Rgba colour) { return colour == *spec.storing.key; };
    if (original && std::ranges::none_of(original->colours, is_the_key)) original = nullptr;
    fitted = with_key(*fitted, *spec.storing.key);
  }
  return original && original_error <= error_with(fitted) * as_good_error_ratio ? original : fitted;
}

void SharedTableFitter::add(const Texture& input, const ConvertOptions& options, const ConvertContext& context,
                            const Executor& executor) {
  const Sources sources(input, context, executor);
  MeasuredFacts facts(sources, options);
  const OutputSpec spec =
      decide(input.info(), sources.original_info(), options, context, facts, TableSharing::to_be_fitted);
  take_steps(spec, sources, facts.input_draft());
  const std::lock_guard lock(mutex_);
  require_shareable(spec.format, storage_);
  storage_ = format_info(spec.format).storage;
  if (spec.steps.key && spec.storing.key) key_ = spec.storing.key;
  add_colours(facts.input_draft(), sample_);
}

std::shared_ptr<const ColourTable> SharedTableFitter::fit(Quality quality) const {
  if (!storage_) return nullptr;
  const auto table = sample_.fit(*storage_, quality);
  return key_ ? with_key(*table, *key_) : table;
}

}  // namespace retrotex
