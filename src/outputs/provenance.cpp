#include "outputs/provenance.hpp"

#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

constexpr std::string_view outputs_topic = "outputs";

Record::Access access_for(const Target& target, const BatchOptions& options) {
  if (target.type == Target::Type::stream || !options.keeps_record) return Record::Access::none;
  return options.dry_run ? Record::Access::read : Record::Access::write;
}

bool says_the_same(const RecordEntry& old, const RecordEntry& now) {
  return old.input == now.input && old.facts.has_only_copy_of_txi == now.facts.has_only_copy_of_txi &&
         old.facts.stamp == now.facts.stamp && old.facts.digest == now.facts.digest &&
         old.facts.recipe.settings == now.facts.recipe.settings && old.facts.recipe.stamps == now.facts.recipe.stamps &&
         old.facts.recipe.contents == now.facts.recipe.contents;
}

}  // namespace

std::string recorded_path(const InputFile& file) {
  return file.path == standard_stream ? "" : os::absolute_path(file.path);
}

void note_edited_members(const std::string& archive, std::span<const std::string> names) {
  Record record(outputs_topic, archive, Record::Access::write);
  for (const std::string& name : names) {
    if (record.find(name) == nullptr) record.put(name, {.facts = {.digest = digest_of("what retrotex never wrote")}});
  }
}

Provenance::Provenance(const Target& target, const BatchOptions& options, Destination& destination)
    : destination_(destination),
      record_(outputs_topic, target.path, access_for(target, options)),
      is_writing_(access_for(target, options) == Record::Access::write),
      is_updating_(options.overwrite == Overwrite::older) {}

Authorship Provenance::authorship_of(const std::string& name, const InputFile& file, Proof proof) {
  const RecordEntry* entry = record_.find(name);
  if (entry == nullptr) return Authorship::unrecorded;
  const RecordEntry::Facts& facts = entry->facts;
  const bool has_stamp =
      (proof == Proof::stamp || facts.is_forced) && is_same(facts.stamp, destination_.current_stamp(name));
  if (facts.is_forced && has_stamp) return Authorship::forced;
  if (facts.digest == unknown_digest) return Authorship::unrecorded;
  return has_stamp || facts.digest == digest_of(*file.open()) ? Authorship::ours : Authorship::edited;
}

bool Provenance::was_made_from(const std::string& name, const InputFile& input) const {
  const RecordEntry* entry = record_.find(name);
  return entry != nullptr && !entry->input.empty() && entry->input == recorded_path(input);
}

void Provenance::note(const std::string& name, RecordEntry entry, std::shared_ptr<const DigestingSource> content) {
  if (!is_writing_) return;
  entry.facts.is_forced = false;
  Note note{name, std::move(entry), std::move(content)};
  if (!destination_.is_all_or_nothing()) return save(note);
  const std::lock_guard lock(mutex_);
  waiting_.push_back(std::move(note));
}

void Provenance::note_edited(const std::string& name, RecordEntry entry) {
  entry.facts.stamp = unknown_digest;
  entry.facts.digest = record_.find(name)->facts.digest;
  if (!says_the_same(*record_.find(name), entry)) record_.put(name, std::move(entry));
}

// What made the file stays known, in case this run never comes to replace it.
void Provenance::note_forced(const std::string& name) {
  if (!is_writing_) return;
  const RecordEntry* old = record_.find(name);
  RecordEntry entry = old != nullptr ? *old : RecordEntry();
  entry.facts.is_forced = true;
  entry.facts.stamp = destination_.current_stamp(name);
  record_.put(name, std::move(entry));
}

void Provenance::note_removed(const std::string& name) {
  note(name, {.facts = {.is_gone = true}});
}

void Provenance::save(Note& note) {
  failure_of([&] {
    if (note.content) note.entry.facts.digest = note.content->digest();
    note.entry.facts.stamp = destination_.current_stamp(note.name);
    const RecordEntry* old = is_updating_ ? record_.find(note.name) : nullptr;
    if (old == nullptr || old->facts.is_forced || !says_the_same(*old, note.entry))
      record_.put(note.name, std::move(note.entry));
  });
}

void Provenance::finish() {
  for (Note& note : waiting_) save(note);
  waiting_.clear();
  record_.flush();
}

}  // namespace retrotex
