// A log is a series of blocks, each added by one write, so that two runs can share it. A later entry replaces an
// earlier one. The layout is this build's own: the file's name changes with it.

#include "outputs/record.hpp"

#include <fmt/format.h>

#include <bit>
#include <chrono>
#include <cstring>

#include "core/byte_reader.hpp"
#include "platform/failures.hpp"
#include "platform/file_source.hpp"
#include "platform/paths.hpp"
#include "platform/pending_file.hpp"

namespace retrotex {
namespace {

using Facts = RecordEntry::Facts;

constexpr int layout_version = 1;
constexpr std::size_t block_bytes = 64 << 10;
constexpr std::uint64_t largest_log_bytes = 1 << 30;

std::string records_folder() {
  if (std::string named = os::environment_variable("RETROTEX_CACHE"); !named.empty()) return named;
  const std::string cache = os::cache_folder();
  return cache.empty() ? "" : join(cache, "retrotex");
}

template <class Value>
void append(std::string& bytes, const Value& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void append_text(std::string& bytes, std::string_view text) {
  append(bytes, std::uint64_t{text.size()});
  bytes.append(text);
}

template <class Value>
Value take(ByteReader& reader) {
  Value value;
  std::memcpy(&value, reader.take(sizeof value).data(), sizeof value);
  return value;
}

std::string_view take_text(ByteReader& reader) {
  return reader.text(take<std::uint64_t>(reader));
}

void append_entry(std::string& bytes, std::string_view name, const RecordEntry& entry) {
  append_text(bytes, name);
  append_text(bytes, entry.input);
  append(bytes, entry.facts);
}

Bytes block_of(std::string_view entries) {
  std::string block;
  append(block, digest_of(entries));
  append_text(block, entries);
  return Bytes::copy_of(block);
}

// False if it ends in damage, before which the entries hold.
bool read_log(const std::string& path, Record::Entries& entries) {
  bool is_whole = true;
  const auto failure = failure_of([&] {
    if (os::status_of(path).type == os::FileType::missing) return;
    ByteReader log(OpenFile(path).read(0, largest_log_bytes), "the record");
    while (is_whole && log.remaining() > 0) {
      const auto digest = take<Digest>(log);
      const std::string_view text = take_text(log);
      is_whole = digest_of(text) == digest;
      ByteReader block({nullptr, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}}, "the record");
      while (is_whole && block.remaining() > 0) {
        const std::string_view name = take_text(block);
        const auto place = entries.try_emplace(fold_case(name)).first;
        place->second.name = name;
        place->second.input = take_text(block);
        place->second.facts = take<Facts>(block);
        if (place->second.facts.is_gone) entries.erase(place);
      }
    }
  });
  return is_whole && !failure;
}

void compact(const std::string& path) {
  Record::Entries entries;
  read_log(path, entries);
  std::string bytes;
  for (const auto& [key, entry] : entries) append_entry(bytes, entry.name, entry);
  PendingFile file(path);
  file.write(block_of(bytes).span());
  file.publish(true);
}

}  // namespace

Record::Record(std::string_view topic, const std::string& place, Access access) : access_(access) {
  failure_of([&] {
    const std::string folder = access == Access::none ? "" : records_folder();
    if (folder.empty()) return;
    path_ = join(folder, fmt::format("{}-{:016x}", topic,
                                     DigestMaker().add(layout_version, sizeof(Facts), resolved_path(place)).digest()));
  });
  if (path_.empty()) access_ = Access::none;
}

const Record::Entries& Record::entries() const {
  std::call_once(read_once_, [&] { is_damaged_ = access_ != Access::none && !read_log(path_, entries_); });
  return entries_;
}

const RecordEntry* Record::find(const std::string& name) const {
  const auto found = entries().find(fold_case(name));
  return found == entries_.end() ? nullptr : &found->second;
}

void Record::put(const std::string& name, RecordEntry entry) {
  if (access_ != Access::write) return;
  entry.facts.time_ns = std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
  const std::lock_guard lock(mutex_);
  append_entry(waiting_, name, entry);
  if (waiting_.size() >= block_bytes) save_waiting();
}

void Record::flush() noexcept {
  const std::lock_guard lock(mutex_);
  if (!waiting_.empty()) save_waiting();
}

void Record::save_waiting() {
  failure_of([&] {
    const std::uint64_t old_bytes = os::status_of(path_).size_bytes;
    // Nothing after the damage could be read.
    if (is_damaged_.exchange(false)) compact(path_);
    const Bytes block = block_of(waiting_);
    if (old_bytes == 0) make_folders(folder_of(path_));
    os::File::append_to(path_).write(block.span());
    // Compacting each time that the log has doubled keeps the work in proportion to what was added.
    const bool has_doubled = std::bit_width(old_bytes) < std::bit_width(old_bytes + block.size());
    if (has_doubled && old_bytes > saved_bytes_ + block_bytes) compact(path_);
    saved_bytes_ += block.size();
  });
  waiting_.clear();
}

}  // namespace retrotex
