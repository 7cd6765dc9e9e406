#include "outputs/verdict.hpp"

#include <fmt/format.h>

#include "core/findings/batch.hpp"
#include "core/texture_data.hpp"
#include "inputs/reading.hpp"
#include "platform/failures.hpp"
#include "platform/file_source.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

// Another program, or another version, may have stored the same texture in other bytes.
bool holds_same_texture(const InputFile& old, const Wanted& wanted) {
  bool is_same_texture = false;
  failure_of([&] {
    if (!kind_by_extension(wanted.file.name)) return;
    const Texture now = Texture::read(wanted.content.read_all(), {.name = wanted.file.name});
    const TextureInfo& info = now.info();
    const Input input{.file = old, .dds_row_order = info.row_order};
    const TextureInfo old_info = describe_input(input);
    const auto traits_of = [](const TextureInfo& of) {
      return std::tie(of.kind, of.size, of.levels, of.layers, of.alpha_mean, of.embedded_txi);
    };
    if (traits_of(old_info) != traits_of(info) || old_info.format != info.format) return;
    const Texture before = read_input(input);
    is_same_texture = before.info().row_order == info.row_order && before.data().surfaces == now.data().surfaces &&
                      std::ranges::equal(before.colour_table(), now.colour_table());
  });
  return is_same_texture;
}

bool is_older_game_texture(const InputFile& old, const Input& input) {
  const std::optional<Kind> kind = kind_by_extension(old.path);
  return kind && !is_picture(*kind) && is_on_disk(input.file) &&
         os::status_of(old.path).modified_ns < os::status_of(input.file.path).modified_ns;
}

}  // namespace

Error edited_failure(const std::string& path) {
  return Error(batch_finding(
      "output-edited",
      fmt::format("{} was edited after retrotex wrote it, and what it is made from has changed too", path)));
}

Verdict verdict_on(const InputFile& old, const Wanted& wanted, Provenance& provenance) {
  if (same_bytes(*old.open(), wanted.content)) return Verdict::up_to_date;
  Authorship authorship = provenance.authorship_of(wanted.file.name, old, Proof::bytes);
  // A file that was only ever made from itself is somebody's source.
  if (authorship != Authorship::forced && provenance.was_made_from(wanted.file.name, old))
    authorship = Authorship::unrecorded;
  if (authorship == Authorship::ours || authorship == Authorship::forced) return Verdict::write;
  if (holds_same_texture(old, wanted)) return Verdict::up_to_date;
  if (authorship == Authorship::edited) {
    const RecordEntry::Facts& facts = provenance.record().find(wanted.file.name)->facts;
    if (facts.digest == wanted.content.digest() || is_same(facts.recipe.contents, wanted.recipe.contents))
      return Verdict::edited;
    throw edited_failure(old.path);
  }
  if (!is_on_disk(old) || is_older_game_texture(old, wanted.input)) return Verdict::write;
  throw Error(batch_finding(
      "output-unknown",
      fmt::format("{} differs from what would be written, and there is no record that retrotex made it", old.path)));
}

}  // namespace retrotex
