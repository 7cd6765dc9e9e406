// Plans the mendings that concern one file: a TXI's name or text, or the form of a texture.

#include <fmt/format.h>

#include <algorithm>

#include "batch/fix_plan.hpp"
#include "containers/container.hpp"
#include "core/findings/batch.hpp"
#include "core/findings/catalogue.hpp"
#include "core/loops.hpp"
#include "core/text.hpp"
#include "inputs/reading.hpp"
#include "inspect/mend.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

bool asks_for(const CheckedFile& file, Mend mend) {
  return std::ranges::any_of(file.record.findings,
                             [&](const Finding& finding) { return type_of(finding).mend == mend; });
}

std::optional<Txi> try_cleaning(const InputFile& file) {
  std::optional<Txi> txi;
  failure_of([&] { txi = read_txi_in_any_encoding(file).for_game(); });
  return txi;
}

InputFile beside(const InputFile& file, std::string path) {
  return {std::move(path), file.archive};
}

void plan_renaming(FixPlan& plan, CheckedFile& file) {
  const Input& input = *file.input;
  const InputFile renamed = beside(input.file, std::string(without_extension(input.file.path)));
  const std::optional<Txi> txi = try_cleaning(input.file);
  if (!txi || !plan.can_change(input.file) || !plan.claim(renamed)) return;
  mark_fixable(file, Mend::rename_txi);
  plan.add(file,
           {.stage = Stage::txi_name,
            .name = std::string(without_extension(file.name)),
            .text = fmt::format("rename it to {}", last_part(renamed.path)),
            .changes = {writing_txi(renamed, input.relative_path, *txi, true), {input.file, input.relative_path}}});
}

void plan_cleaning(FixPlan& plan, CheckedFile& file) {
  const Input& input = *file.input;
  if (input.type != InputType::txi && !input.txi) return;
  const InputFile& home = input.txi ? *input.txi : input.file;
  const std::optional<Txi> txi = try_cleaning(home);
  if (!txi || !plan.can_change(home)) return;
  const Findings left = check_txi(*txi);
  if (std::ranges::any_of(left, [](const Finding& finding) { return type_of(finding).mend == Mend::clean_txi; })) {
    return;
  }
  mark_fixable(file, Mend::clean_txi);
  plan.add(file, {.stage = Stage::txi_text,
                  .text = fmt::format("save {} as plain text with CR LF line ends", last_part(home.path)),
                  .changes = {writing_txi(home, relative_path_of(home, file), *txi, false)}});
}

MendContext context_of(const FixPlan& plan, const CheckedFile& file, Quality quality) {
  return {lower_extension(file.record.path), plan.run.options.game, file.texture ? file.texture->role : Role::surface,
          quality};
}

struct Trial {
  std::string extension;
  Kind kind;
  Findings mended;
  std::uint64_t picture_bytes;
};

void plan_texture(FixPlan& plan, CheckedFile& file, const TextureSummary& texture, const Trial& trial) {
  const Input& input = *file.input;
  FileChange change{input.file, input.relative_path};
  change.content = [&readable = file.readable(), findings = file.record.findings,
                    context = context_of(plan, file, Quality::normal)](const Executor& executor) {
    const std::optional<MendedTexture> mended = mend_texture(read_input(readable), findings, context, executor);
    if (!mended) throw Error(batch_finding("input-changed", "it has changed since it was checked"));
    return mended->texture.data().file;
  };
  Mending mending{.stage = Stage::texture, .text = "write it again", .picture_bytes = trial.picture_bytes};
  if (trial.kind != texture.kind) mending.text += fmt::format(" as a {}", container_of(trial.kind).title);
  change.is_new = trial.extension != lower_extension(input.file.path);
  if (change.is_new) {
    change.file = beside(input.file, fmt::format("{}.{}", without_extension(input.file.path), trial.extension));
    if (!plan.claim(change.file)) return;
    mending.text += fmt::format(" named {}", last_part(change.file.path));
  }
  mending.text += ", with the same texels";
  if (texture.has_guessed_rows) mending.text += ", taking its first row for the top (see --dds-rows)";
  mending.changes.push_back(change);
  if (change.is_new) mending.changes.push_back({input.file, input.relative_path});
  for (Finding& finding : file.record.findings) {
    finding.fixable |= std::ranges::count(trial.mended, finding.code, &Finding::code) > 0;
  }
  plan.add(file, std::move(mending));
}

// Only making the file shows that nothing would be lost. It is made again when its turn comes, to spare memory.
void plan_textures(FixPlan& plan, const Files& files, const Executor& executor) {
  std::vector<std::optional<Trial>> trials(files.size());
  for_each_within_budget(files.size(), executor, [&](std::size_t index, std::uint64_t allowance_bytes) {
    if (plan.run.is_cancelled()) return true;
    const CheckedFile& file = *files[index];
    bool waits = false;
    const std::optional<Finding> failure = failure_of([&] {
      const std::optional<Texture> texture = read_input_within(file.readable(), {}, allowance_bytes);
      waits = !texture;
      if (!texture) return;
      std::optional<MendedTexture> mended =
          mend_texture(*texture, file.record.findings, context_of(plan, file, Quality::fast), executor);
      if (!mended) return;
      const TextureInfo& info = mended->texture.info();
      trials[index] = {mended->extension, info.kind, std::move(mended->mended),
                       info.layers * info.size.area() * sizeof(Rgba)};
    });
    return !waits && !(failure && was_crowded_out(*failure, allowance_bytes));
  });
  for (std::size_t index = 0; index < files.size(); ++index) {
    const std::optional<Trial>& trial = trials[index];
    const std::optional<TextureSummary>& texture = files[index]->texture;
    if (trial && texture) plan_texture(plan, *files[index], *texture, *trial);
  }
}

}  // namespace

std::vector<Mending> plan_mendings(CheckRun& run, const Executor& executor) {
  FixPlan plan(run);
  if (!run.options.prefer.empty()) {
    for (const auto& [name, namesakes] : run.namesakes) plan_clashes(plan, namesakes);
  }
  Files textures;
  for (CheckedFile& file : run.files) {
    if (plan.is_removed(file.input->file)) continue;
    if (asks_for(file, Mend::rename_txi)) plan_renaming(plan, file);
    if (asks_for(file, Mend::clean_txi)) plan_cleaning(plan, file);
    const bool has_loose_txi = file.input->txi || file.input->inherited_txi;
    const bool may_need_work = file.texture && std::ranges::any_of(file.record.findings, [&](const Finding& finding) {
                                 return calls_for_new_texture(finding, has_loose_txi);
                               });
    if (may_need_work && plan.can_change(file.input->file)) textures.push_back(&file);
  }
  plan_textures(plan, textures, executor);
  return std::move(plan).finish();
}

}  // namespace retrotex
