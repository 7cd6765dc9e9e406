#include "outputs/originals_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/findings/batch.hpp"
#include "inputs/reading.hpp"
#include "platform/paths.hpp"
#include "platform/pending_file.hpp"

namespace retrotex {
namespace {

void note_new_place(const std::string& wanted, const std::string& actual, ConversionRecord& record) {
  if (std::find(record.moved.begin(), record.moved.end(), actual) != record.moved.end()) return;
  record.moved.push_back(actual);
  if (actual == wanted) return;
  record.findings.push_back(
      batch_finding("original-renamed", fmt::format("{} is another file, so the original is now {}", wanted, actual)));
}

bool shares_txi(const Input& input, FolderCache& folders) {
  const auto namesakes = folders.at(folder_of(input.file.path)).with_stem(stem_of(input.file.path));
  return std::count_if(namesakes.begin(), namesakes.end(),
                       [](const Folder::Entry& entry) { return kind_by_extension(entry.name); }) > 1;
}

}  // namespace

std::string OriginalsFolder::path_for(const std::string& file, const std::string& neighbour) const {
  return join(path_, join(folder_of(neighbour), last_part(file)));
}

void OriginalsFolder::keep_copy(const std::string& file, const std::string& neighbour, ConversionRecord& record) const {
  const std::string wanted = path_for(file, neighbour);
  note_new_place(wanted, copy_aside(file, wanted), record);
}

void OriginalsFolder::move(const std::string& file, const std::string& neighbour, ConversionRecord& record) const {
  const std::string wanted = path_for(file, neighbour);
  note_new_place(wanted, move_aside(file, wanted), record);
}

void OriginalsFolder::move_input(const Input& input, FolderCache& folders, ConversionRecord& record) const {
  // The TXI goes last, so that an interruption never leaves an input without it.
  move(input.file.path, input.relative_path, record);
  if (!input.txi || !is_on_disk(*input.txi)) return;
  shares_txi(input, folders) ? keep_copy(input.txi->path, input.relative_path, record)
                             : move(input.txi->path, input.relative_path, record);
}

}  // namespace retrotex
