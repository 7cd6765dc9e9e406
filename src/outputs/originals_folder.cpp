#include "outputs/originals_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/findings/batch.hpp"
#include "inputs/reading.hpp"
#include "platform/paths.hpp"
#include "platform/pending_file.hpp"

namespace retrotex {
namespace {

constexpr std::string_view moves_topic = "moved";

void note_new_place(const std::string& wanted, const std::string& actual, ConversionRecord& record) {
  if (std::find(record.moved.begin(), record.moved.end(), actual) != record.moved.end()) return;
  record.moved.push_back(actual);
  if (actual == wanted) return;
  record.findings.push_back(
      batch_finding("original-renamed", fmt::format("{} is another file, so the original is now {}", wanted, actual)));
}

}  // namespace

std::string OriginalsFolder::place_for(const std::string& relative_path) const {
  std::string path = join(path_, relative_path);
  const std::string folder = folder_of(path);
  const std::lock_guard lock(mutex_);
  if (tidied_.insert(folder).second && is_folder(folder)) remove_abandoned_files(folder, Folder(folder));
  return path;
}

void OriginalsFolder::keep_copy(const InputFile& file, const std::string& neighbour, ConversionRecord& record) const {
  std::string folder = folder_of(neighbour);
  if (!file.archive.empty() && last_part(folder) != last_part(file.archive))
    folder = join(folder, last_part(file.archive));
  const std::string wanted = place_for(join(folder, last_part(file.path)));
  if (is_on_disk(file)) require_other_file(file.path, wanted);
  note_new_place(wanted, copy_aside(*file.open(), wanted), record);
}

void OriginalsFolder::move(const std::string& file, const std::string& neighbour, ConversionRecord& record) const {
  const std::string wanted = place_for(join(folder_of(neighbour), last_part(file)));
  Record(moves_topic, folder_of(file), Record::Access::write).put(std::string(last_part(file)), {});
  note_new_place(wanted, move_aside(file, wanted), record);
}

bool MovedFiles::was_moved_since(const std::string& path, std::int64_t time_ns) {
  const std::string folder = folder_of(path);
  const Record& moves = by_folder_.try_emplace(folder, moves_topic, folder, Record::Access::read).first->second;
  const RecordEntry* move = moves.find(std::string(last_part(path)));
  return move != nullptr && move->facts.time_ns >= time_ns;
}

}  // namespace retrotex
