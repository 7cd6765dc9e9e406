#include "convert/table_choice.hpp"

#include <fmt/format.h>

#include "codecs/stored_picture.hpp"
#include "convert/shared_table.hpp"
#include "core/findings/conversion.hpp"
#include "imaging/metrics.hpp"

namespace retrotex {
namespace {

/// About 0.1 dB.
constexpr double as_good_error_ratio = 1.02;

void require_shareable(PixelFormat format, std::optional<Storage> shared) {
  if (!needs_table(format)) {
    throw Error(
        conversion_finding("mixed-tables", fmt::format("{} has no palette or NCC table to share", name_of(format))));
  }
  if (shared && *shared != format_info(format).storage) {
    throw Error(
        conversion_finding("mixed-tables", fmt::format("it would be {}, but the other inputs share {}", name_of(format),
                                                       shared == Storage::ncc ? "an NCC table" : "a palette")));
  }
}

void add_colours(Draft& draft, ColourSample& sample) {
  for (std::uint32_t level = 0; level < draft.levels(); ++level) {
    sample.add(draft.pixels(0, level).view(), level == 0 ? ColourSample::Source::top_level : ColourSample::Source::mip);
  }
}

double squared_error(const Job& job, Plan& plan, std::shared_ptr<const ColourTable> table) {
  Encoding encoding = plan.format.encoding;
  encoding.table = std::move(table);
  const Image& top = plan.draft.pixels(0, 0);
  const Bytes stored = StoredPicture::of(top).encode(encoding, plan.row_order, {}, job.executor);
  const Image decoded = StoredPicture{encoding, stored, top.size(), plan.row_order}.decode(job.executor);
  return static_cast<double>(measure_error(top.view(), decoded.view(), job.executor).squared_rgb);
}

}  // namespace

std::shared_ptr<const ColourTable> choose_table(const Job& job, Plan& plan) {
  const PixelFormat format = plan.format.encoding.format;
  const Storage storage = format_info(format).storage;
  if (job.context.table) {
    require_shareable(format, job.context.table->storage);
    return job.context.table;
  }
  if (!needs_table(format)) return nullptr;

  // An indexed picture can hold any table's colours, but a 3DF needs the table as a Voodoo stores it.
  const std::shared_ptr<const ColourTable>& own = plan.draft.encoding.table;
  const bool own_serves =
      own && (is_picture(job.kind) || (job.input.kind == Kind::three_df && own->storage == storage));
  auto original = job.context.like ? job.context.like->data().encoding.table : nullptr;
  const bool original_serves = original && job.like()->kind == job.kind && original->storage == storage;
  const double original_error = original_serves ? squared_error(job, plan, original) : 0;
  if (original_serves && original_error == 0) return original;
  if (own_serves && !plan.draft.resampled()) return own;

  ColourSample sample;
  add_colours(plan.draft, sample);
  auto fitted = sample.fit(storage, plan.format.options.quality);
  return original_serves && original_error <= squared_error(job, plan, fitted) * as_good_error_ratio ? original
                                                                                                     : fitted;
}

void SharedTableFitter::add(const Texture& input, const ConvertOptions& options, const ConvertContext& context,
                            const Executor& executor) {
  Job job = make_job(input, options, context, executor);
  job.shares_table = true;
  Plan plan = make_plan(job, input);
  const std::lock_guard lock(mutex_);
  require_shareable(plan.format.encoding.format, storage_);
  storage_ = format_info(plan.format.encoding.format).storage;
  add_colours(plan.draft, sample_);
}

std::shared_ptr<const ColourTable> SharedTableFitter::fit(Quality quality) const {
  return storage_ ? sample_.fit(*storage_, quality) : nullptr;
}

}  // namespace retrotex
