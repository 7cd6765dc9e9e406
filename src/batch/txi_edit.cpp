#include <map>
#include <set>

#include "containers/tpc.hpp"
#include "core/findings/batch.hpp"
#include "games/txi_rules.hpp"
#include "inputs/reading.hpp"
#include "outputs/archive_update.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"
#include "retrotex/batch.hpp"

namespace retrotex {
namespace {

// The file that an edit changes or makes.
struct TxiHome {
  InputFile file;
  bool is_tpc = false;
  bool exists = true;
};

TxiHome home_of(const Input& input, const TxiInUse& in_use) {
  if (input.type == InputType::txi) return {input.file};
  if (input.txi) return {*input.txi};
  if (in_use.path == input.file.path) return {input.file, true};
  return {{sidecar_of(input.file.path), input.file.archive}, false, false};
}

// Reads and edits the text, and gives the new bytes of its home if they differ.
std::optional<Bytes> edited_bytes(const Input& input, const TxiEdit& edit, TxiRecord& record, TxiHome& home) {
  if (input.file.path == standard_stream) {
    throw Error(batch_finding("not-writable", "standard input cannot be changed in place"));
  }
  record.in_use = read_txi(input);
  const Txi old = record.in_use.txi.value_or(Txi());
  Txi txi = old;
  edit(txi);
  if (txi == old) return {};
  home = home_of(input, record.in_use);
  Bytes bytes = home.is_tpc ? with_embedded_txi(home.file.read(), txi) : Bytes::copy_of(txi.text());
  record.in_use.txi = std::move(txi);
  record.in_use.path = home.file.path;
  return bytes;
}

void fail(TxiRecord& record, const Finding& failure) {
  record.changed = false;
  record.findings.push_back(failure);
}

// One rewriting of an archive takes all the edits to its members.
void edit_members(const std::string& archive, const std::vector<std::size_t>& indices, std::span<const Input> inputs,
                  const TxiEdit& edit, std::vector<TxiRecord>& records) {
  const auto failure = failure_of([&] {
    try {
      // Reading under the lock fails if another process has changed the archive since it was listed.
      ArchiveUpdate update(archive, ArchiveUpdate::Use::change, nullptr);
      for (const std::size_t index : indices) {
        TxiHome home;
        const std::optional<Bytes> bytes = edited_bytes(inputs[index], edit, records[index], home);
        if (bytes) update.put(index, std::string(last_part(home.file.path)), *bytes);
      }
      update.commit();
    } catch (const FatalError& error) {
      throw Error(error.finding());
    }
  });
  if (!failure) return;
  for (const std::size_t index : indices) fail(records[index], *failure);
}

}  // namespace

std::vector<TxiRecord> edit_txis(std::span<const Input> inputs, const TxiEdit& edit) {
  std::vector<TxiRecord> records(inputs.size());
  std::map<std::string, std::vector<std::size_t>> by_archive;
  std::set<std::string> made;  // Two textures of one name share a new TXI.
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
      TxiHome home;
      const std::optional<Bytes> bytes = edited_bytes(input, edit, record, home);
      record.changed = bytes.has_value();
      if (!bytes) return;
      record.findings = txi_word_findings(record.in_use.txi.value_or(Txi()));
      if (!home.file.archive.empty()) return by_archive[home.file.archive].push_back(index);
      // Where the path is a link, the edit belongs in the file that it leads to.
      PendingFile file(home.exists ? os::real_path(home.file.path) : home.file.path, Durability::on_disk);
      file.write(bytes->span());
      file.publish(home.exists || !made.insert(home.file.path).second);
    });
    if (failure) fail(record, *failure);
  }
  for (const auto& [archive, indices] : by_archive) edit_members(archive, indices, inputs, edit, records);
  std::erase_if(records, [](const TxiRecord& record) { return record.path.empty(); });
  return records;
}

}  // namespace retrotex
