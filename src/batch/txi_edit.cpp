#include <fmt/format.h>

#include <map>

#include "containers/tpc.hpp"
#include "core/findings/batch.hpp"
#include "games/txi_rules.hpp"
#include "inputs/companions.hpp"
#include "inputs/mod_data.hpp"
#include "inputs/reading.hpp"
#include "outputs/archive_update.hpp"
#include "outputs/provenance.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"
#include "retrotex/batch.hpp"
#include "retrotex/installs.hpp"

namespace retrotex {
namespace {

/// The new bytes of the file that holds a TXI, or is to hold it.
struct Change {
  InputFile home;
  Bytes bytes;
  bool is_new = false;
};

/// The textures that a TXI applies to.
std::vector<const Input*> textures_of(const Input& input) {
  if (input.type == InputType::texture) return {&input};
  std::vector<const Input*> textures =
      input.mod ? input.mod->data().files_named(lookup_name(input)) : std::vector<const Input*>();
  std::erase_if(textures,
                [&](const Input* file) { return file->type != InputType::texture || file->place != input.place; });
  return textures;
}

// A fault that was there before must not stand in the way of other edits.
void require_suits_layout(const Input& input, const Txi& old, const Txi& txi) {
  for (const Input* texture : textures_of(input)) {
    std::optional<Finding> fault;
    failure_of([&] {
      TextureInfo info = describe_input(*texture);
      info.loose_txi = old;
      const std::optional<Finding> before = txi_layout_finding(info);
      info.loose_txi = txi;
      fault = txi_layout_finding(info);
      if (before) fault.reset();
    });
    if (!fault) continue;
    fault->remedy = "nothing was changed; add --force to make this edit anyway";
    throw Error(*fault);
  }
}

class Editor {
 public:
  Editor(const TxiEdit& edit, const TxiEditOptions& options) : edit_(edit), options_(options) {}

  /// Reads and edits the text, and writes nothing. Throws Error.
  std::optional<Change> plan(const Input& input, TxiRecord& record) const {
    if (input.file.path == standard_stream)
      throw Error(batch_finding("not-writable", "standard input cannot be changed in place"));
    record.in_use = read_txi(input);
    const Txi old = record.in_use.txi.value_or(Txi());
    Txi txi = old;
    edit_(txi);
    if (txi == old) return {};
    const bool is_embedded = input.type == InputType::texture && record.in_use.path == input.file.path;
    Change change{.home = input.type == InputType::txi || is_embedded
                              ? input.file
                              : input.txi.value_or(InputFile{sidecar_of(input.file.path), input.file.archive}),
                  .is_new = input.type == InputType::texture && !is_embedded && !input.txi};
    change.bytes = is_embedded ? with_embedded_txi(input.file.read(), txi) : Bytes::copy_of(txi.text());
    require_may_change(change.home);
    if (!options_.force) require_suits_layout(input, old, txi);
    record.changed = true;
    record.findings = txi_word_findings(txi);
    record.in_use.txi = std::move(txi);
    record.in_use.path = change.home.path;
    return change;
  }

  // Another program may have edited it since it was read, so it is read again under a lock.
  void edit_loose(Input input, const InputFile& home, TxiRecord& record) const {
    const bool exists = os::status_of(home.path).type != os::FileType::missing;
    // Where the path is a link, the edit belongs in the file that it leads to.
    const std::string path = exists ? os::real_path(home.path) : resolved_path(home.path);
    const std::optional<os::Lock> lock = wait_for_lock(path, nullptr);
    if (input.type == InputType::texture && home.path != input.file.path &&
        os::status_of(path).type != os::FileType::missing)
      input.txi = home;
    const std::optional<Change> change = plan(input, record);
    if (!change) return;
    PendingFile file(path, Durability::on_disk);
    file.write(change->bytes.span());
    file.publish(!change->is_new);
  }

  // One rewriting of an archive takes all the edits to its members.
  void edit_members(const std::string& archive, std::span<const std::pair<const Input*, TxiRecord*>> members) const {
    ArchiveUpdate update(archive, options_.dry_run ? ArchiveUpdate::Use::look : ArchiveUpdate::Use::change, nullptr);
    const auto as_it_is_now = [&](const std::string& path) {
      return InputFile{path, archive, update.existing(std::string(last_part(path)))};
    };
    std::vector<std::string> changed;
    for (std::size_t rank = 0; rank < members.size(); ++rank) {
      Input input = *members[rank].first;
      TxiRecord& record = *members[rank].second;
      if (input.file.archive == archive) input.file = as_it_is_now(input.file.path);
      const bool may_have_txi_here =
          input.type == InputType::texture && (input.txi ? input.txi->archive : input.file.archive) == archive;
      if (InputFile txi = as_it_is_now(join(archive, sidecar_of(last_part(input.file.path))));
          txi.source && may_have_txi_here)
        input.txi = std::move(txi);
      std::optional<Change> change;
      record = {record.path};
      if (const auto failure = failure_of([&] { change = plan(input, record); })) record.findings.push_back(*failure);
      if (change && !options_.dry_run)
        update.put(rank, changed.emplace_back(last_part(change->home.path)), change->bytes);
    }
    if (options_.dry_run) return;
    update.commit();
    note_edited_members(archive, changed);
  }

 private:
  void require_may_change(const InputFile& home) const {
    const std::string& path = home.archive.empty() ? home.path : home.archive;
    if (options_.force) return;
    if (os::status_of(path).is_read_only) throw Error(batch_finding("read-only", fmt::format("{} is read-only", path)));
    if (options_.changes_packs || home.archive.empty() || !is_shipped(home.archive)) return;
    Finding finding = batch_finding("read-only", fmt::format("{} is one of the game's own packs", path));
    finding.remedy = "put a loose TXI of that name in Override instead, or add --force to change the pack";
    throw Error(std::move(finding));
  }

  bool is_shipped(const std::string& archive) const {
    const auto [known, is_new] = shipped_.try_emplace(archive);
    const std::optional<Install> install = is_new ? install_holding(archive) : std::nullopt;
    if (install) known->second = is_shipped_archive(*install, archive);
    return known->second;
  }

  const TxiEdit& edit_;
  const TxiEditOptions& options_;
  mutable std::map<std::string, bool> shipped_;
};

void fail(TxiRecord& record, const Finding& failure) {
  record.changed = false;
  record.findings.push_back(failure);
}

}  // namespace

std::vector<TxiRecord> edit_txis(std::span<const Input> inputs, const TxiEdit& edit, const TxiEditOptions& options) {
  const Editor editor(edit, options);
  std::vector<TxiRecord> records(inputs.size());
  std::map<std::string, std::vector<std::pair<const Input*, TxiRecord*>>> by_archive;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const Input& input = inputs[index];
    TxiRecord& record = records[index];
    if (input.type == InputType::resource || input.type == InputType::other) continue;
    record.path = input.file.path;
    if (input.type == InputType::place) {
      record.findings = input.findings;
      continue;
    }
    const auto failure = failure_of([&] {
      const std::optional<Change> change = editor.plan(input, record);
      if (!change) return;
      if (!change->home.archive.empty()) {
        by_archive[change->home.archive].emplace_back(&input, &record);
      } else if (!options.dry_run) {
        editor.edit_loose(input, change->home, record);
      }
    });
    const bool was_rewritten =
        failure && *failure == batch_finding.code("input-changed") && !input.file.archive.empty();
    if (was_rewritten) by_archive[input.file.archive].emplace_back(&input, &record);
    if (failure && !was_rewritten) fail(record, *failure);
  }
  for (const auto& [archive, members] : by_archive) {
    try {
      editor.edit_members(archive, members);
    } catch (const Error& error) {
      for (const auto& [input, record] : members) fail(*record, error.finding());
    }
  }
  std::erase_if(records, [](const TxiRecord& record) { return record.path.empty(); });
  return records;
}

}  // namespace retrotex
