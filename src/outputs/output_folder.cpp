#include "outputs/output_folder.hpp"

#include "inputs/places.hpp"
#include "inputs/reading.hpp"
#include "platform/paths.hpp"

namespace retrotex {

std::string OutputFolder::path_of(const std::string& name) const {
  return join(target_.path, name);
}

std::optional<std::string> OutputFolder::existing(const std::string& name) const {
  const std::string wanted = path_of(name);
  const std::string folder = folder_of(wanted);
  const Folder::Entry* entry = folders_.at(folder).find(last_part(wanted));
  if (entry == nullptr) return {};
  if (name != target_.file_name) return join(folder, entry->name);
  const bool is_there = entry->name == name || os::status_of(wanted).type != os::FileType::missing;
  return is_there ? std::optional(wanted) : std::nullopt;
}

bool OutputFolder::is_at(const std::string& name, const InputFile& file) const {
  const std::optional<std::string> path = existing(name);
  if (!path || !is_on_disk(file)) return false;
  const std::string identity = folders_.identity_of(*path);
  // Replacing the file that an input links to changes that input too.
  return identity == folders_.identity_of(file.path) ||
         (folders_.is_link(file.path) && identity == os::real_path(file.path));
}

std::vector<std::string> OutputFolder::namesakes_of(const std::string& name) const {
  const std::string folder = folder_of(path_of(name));
  std::vector<std::string> paths;
  for (const Folder::Entry& entry : folders_.at(folder).with_stem(stem_of(name))) {
    const std::optional<Kind> kind = kind_by_extension(entry.name);
    if (kind && kind != kind_by_extension(name) && entry.type != os::FileType::folder) {
      paths.push_back(join(folder, entry.name));
    }
  }
  return paths;
}

std::vector<std::string> OutputFolder::hiders_of(const std::string& name, std::optional<Game> game) const {
  // KOTOR's order includes NWN's.
  const auto rank_of = [&](const std::string& path) { return load_rank(path, game.value_or(Game::kotor)); };
  const std::size_t rank = rank_of(name).value_or(0);
  std::vector<std::string> paths = namesakes_of(name);
  std::erase_if(paths, [&](const std::string& path) { return rank_of(path).value_or(rank) >= rank; });
  return paths;
}

bool is_older(const std::string& path, const Input& input) {
  const std::int64_t modified = os::status_of(path).modified_ns;
  const auto is_newer = [&](const InputFile& file) {
    return file.path == standard_stream ||
           modified < os::status_of(file.archive.empty() ? file.path : file.archive).modified_ns;
  };
  return is_newer(input.file) || (input.txi && is_newer(*input.txi));
}

}  // namespace retrotex
