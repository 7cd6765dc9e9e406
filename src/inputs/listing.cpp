#include "inputs/listing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "containers/container.hpp"
#include "core/findings/batch.hpp"
#include "core/findings/common.hpp"
#include "core/text.hpp"
#include "inputs/companions.hpp"
#include "inputs/enclosure.hpp"
#include "inputs/roles.hpp"
#include "platform/failures.hpp"
#include "platform/file_source.hpp"
#include "platform/paths.hpp"
#include "platform/pending_file.hpp"

namespace retrotex {
namespace {

constexpr std::size_t deepest_folder = 256;
constexpr std::size_t signature_bytes = 128;

// Music, other programs' saves and keys of every sort use these extensions too.
bool is_shared_extension(std::string_view extension) {
  return extension == "mod" || extension == "sav" || extension == "key";
}

// A BIF is reached through its KEY.
bool is_subfolder_archive(const std::string& path) {
  const std::string extension = lower_extension(path);
  if (!is_archive_extension(extension) || extension == "bif" || extension == "bzf") return false;
  bool is_archive = true;  // One that cannot be opened is reported as an archive.
  if (is_shared_extension(extension)) failure_of([&] { is_archive = has_archive_signature(OpenFile(path)); });
  return is_archive;
}

bool starts_like_texture(const std::string& path) {
  bool found = false;
  failure_of([&] { found = kind_by_signature(OpenFile(path).read(0, signature_bytes).text()).has_value(); });
  return found;
}

/// Where a walk through folders has got to.
struct Position {
  const Position* parent = nullptr;
  std::string real_path;
  std::string relative_path;
  std::string scope;  ///< Names the folder whose subfolders the game merges, if there is one.
  std::size_t depth = 0;
  bool is_nwn = false;
  bool is_in_project = false;
  bool is_linked = false;

  bool has_passed(const std::string& real_folder) const {
    return lies_within(real_path, real_folder) || (parent != nullptr && parent->has_passed(real_folder));
  }
};

class Lister {
 public:
  Lister(const ListOptions& options, bool has_one_path) : options_(options), has_one_path_(has_one_path) {
    for (const std::string& path : options.skip) failure_of([&] { skipped_.insert(os::real_path(path)); });
    if (!options.bound_for.empty()) note_install(enclosure_of(options.bound_for, folders_));
  }

  void add_named(const std::string& path, std::uint32_t path_index) {
    path_index_ = path_index;
    add_or_report(path, "", [&] {
      if (path == standard_stream) return add_standard_input();
      const os::FileType type = path.empty() ? os::FileType::missing : os::status_of(path).type;
      if (type == os::FileType::missing) return add_named_member(path);
      if (type != os::FileType::folder) return add_named_file(path);
      followed_links_.clear();
      add_folder(path, position_of(path));
    });
  }

  Listed finish() && {
    listed_.files = joined(std::move(parts_));
    listed_.neighbours = joined(std::move(neighbour_parts_));
    return std::move(listed_);
  }

 private:
  struct NamedArchive {
    Inputs members;
    std::unordered_map<std::string, std::size_t> by_name;
  };

  // One growing list would need room for itself twice.
  static Inputs joined(std::vector<Inputs> parts) {
    if (parts.size() == 1) return std::move(parts.front());
    std::size_t count = 0;
    for (const Inputs& part : parts) count += part.size();
    Inputs inputs;
    inputs.reserve(count);
    for (Inputs& part : parts) {
      std::move(part.begin(), part.end(), std::back_inserter(inputs));
      part = Inputs();
    }
    return inputs;
  }

  void note_install(const Enclosure& enclosure) {
    if (!enclosure.install.empty()) listed_.installs.insert(enclosure.install);
  }

  bool merges_subfolders(const std::string& override_folder, const std::string& install) {
    std::optional<Game> game = options_.game;
    if (!game && !install.empty()) game = installed_game(install, folders_);
    return game == Game::kotor2 && !override_folder.empty();
  }

  const Position& position_of(const std::string& folder) {
    const auto [known, is_new] = named_positions_.try_emplace(folder);
    if (!is_new) return known->second;
    const Enclosure enclosure = enclosure_of(folder, folders_);
    Position& position = known->second;
    position = {.real_path = os::real_path(folder),
                .scope = enclosure.project,
                .is_nwn = enclosure.is_nwn,
                .is_in_project = !enclosure.project.empty()};
    if (merges_subfolders(enclosure.override_folder, enclosure.install)) position.scope = enclosure.override_folder;
    if (position.is_in_project) listed_.projects.insert(enclosure.project);
    note_install(enclosure);
    return position;
  }

  void add_or_report(const std::string& path, const std::string& relative_path, const std::function<void()>& add_all) {
    if (options_.cancel != nullptr && *options_.cancel) return;
    const auto failure = failure_of(add_all);
    if (!failure) return;
    parts_.push_back({place_input(path, {*failure})});
    if (!relative_path.empty()) parts_.back().back().relative_path = relative_path;
  }

  void place(Inputs& inputs, const Position& position) {
    for (Input& input : inputs) {
      const bool is_loose = input.file.archive.empty() && !input.install;
      const std::string scope = options_.is_flattened                 ? std::to_string(path_index_)
                                : is_loose && !position.scope.empty() ? position.scope
                                                                      : input.place;
      input.scope = scopes_.try_emplace(scope, scopes_.size()).first->second;
      input.relative_path = join(position.relative_path, input.relative_path);
      input.path_index = path_index_;
      input.lies_in_linked_folder = position.is_linked;
      if (is_loose && position.is_nwn) put_in_nwn_place(input);
    }
  }

  void add(Inputs inputs, const Position& position) {
    place(inputs, position);
    if (!inputs.empty()) parts_.push_back(std::move(inputs));
  }

  // For files that nobody named one by one.
  void add_found(Inputs inputs, const Position& position) {
    for (Input& input : inputs) {
      const std::optional<Kind> kind = kind_by_extension(input.file.path);
      input.may_be_screenshot = kind && container_of(*kind).is_often_screenshot && !options_.by_content;
    }
    add(std::move(inputs), position);
  }

  void add_archive(const std::string& path, const Position& position) {
    add_found(list_archive(path, folders_, position.is_nwn), position);
  }

  // A folder's own files come first, and then its subfolders and archives.
  void add_folder(const std::string& path, Position position) {
    const Folder& folder = folders_.at(path);
    std::optional<Game> game;
    failure_of([&] { game = installed_game(path, folders_); });  // A subfolder that cannot be read is reported below.
    if (game) {
      listed_.has_whole_install = listed_.has_whole_install || is_whole_install(path, folders_);
      return add(list_install(path, *game, folders_, skipped_), position);
    }
    const bool is_project = folder.find(project_file_name) != nullptr;
    if (is_project) listed_.projects.erase(position.real_path);
    if (is_project) position.is_nwn = position.is_in_project = true;
    const bool is_override = fold_case(last_part(position.real_path)) == "override";
    if (is_project || (is_override && merges_subfolders(path, ""))) position.scope = position.real_path;

    Inputs files;
    files.reserve(folder.entries().size());
    std::vector<const Folder::Entry*> places;
    for (const Folder::Entry& entry : folder.entries()) {
      const std::string inner = join(path, entry.name);
      // nasher keeps a copy of every source in .nasher, and packs into the project's top folder.
      if (is_working_name(entry.name) || (position.is_in_project && entry.name.starts_with('.'))) continue;
      if (is_place(inner, entry.type) && (!is_project || is_folder(inner))) {
        places.push_back(&entry);
        continue;
      }
      Input& file = files.emplace_back(file_input(inner));
      if (is_project && file.type == InputType::resource) file.type = InputType::other;
      if (options_.by_content && file.type != InputType::texture && starts_like_texture(inner))
        file.type = InputType::texture;
    }
    add_found(std::move(files), position);
    for (const Folder::Entry* entry : places) {
      const std::string inner = join(path, entry->name);
      add_or_report(inner, join(position.relative_path, entry->name),
                    [&] { add_inner_place(inner, *entry, position); });
    }
  }

  bool is_place(const std::string& path, os::FileType type) const {
    if (type == os::FileType::link) failure_of([&] { type = os::status_of(path).type; });
    bool found = type == os::FileType::folder || is_subfolder_archive(path);
    if (!found && options_.by_content) {
      failure_of([&] {
        const std::optional<ArchiveKind> kind = detect_archive(OpenFile(path).read(0, archive_signature_bytes).span());
        found = kind && kind != ArchiveKind::bif;
      });
    }
    return found;
  }

  void add_inner_place(const std::string& path, const Folder::Entry& entry, const Position& parent) {
    Position position = parent;
    position.parent = &parent;
    position.relative_path = join(parent.relative_path, entry.name);
    position.real_path = join(parent.real_path, entry.name);
    const bool is_link = entry.type == os::FileType::link && !is_same_path(position.real_path, os::real_path(path));
    if (is_link) position.real_path = os::real_path(path);
    if (std::ranges::any_of(skipped_,
                            [&](const std::string& skipped) { return is_same_path(skipped, position.real_path); }))
      return;
    if (entry.type != os::FileType::folder && !is_folder(path)) return add_archive(path, position);
    if (is_link && (parent.has_passed(position.real_path) || !followed_links_.insert(position.real_path).second)) {
      const std::string message = fmt::format("the link leads back to {}, so it is not followed", position.real_path);
      return add({place_input(path, {batch_finding("link-loop", message)})}, parent);
    }
    if (++position.depth > deepest_folder) {
      Finding finding =
          common_finding("over-limit", fmt::format("folders nest more than {} deep here", deepest_folder));
      finding.remedy = "name one of the inner folders instead";
      throw Error(std::move(finding));
    }
    position.is_linked = parent.is_linked || is_link;
    add_folder(path, position);
  }

  void add_named_file(const std::string& path) {
    const std::string folder = folder_of(path);
    const Position& position = position_of(folder);
    Input input = file_input(path);
    if (input.type == InputType::resource || input.type == InputType::other) {
      const OpenFile file(path);
      if (has_archive_signature(file) || is_subfolder_archive(path)) return add_archive(path, position);
      // Reading a lone file as a texture at least tells the user what it is not.
      if ((has_one_path_ && !options_.copies_other_files) ||
          (input.type == InputType::other && !failure_of([&] { detect_kind(file, path); }))) {
        input.type = InputType::texture;
      }
    }
    Inputs neighbours;
    for (const std::string& stem : neighbouring_stems(input.name)) {
      for (const Folder::Entry& entry : folders_.at(folder).with_stem(stem)) {
        if (entry.type != os::FileType::folder) neighbours.push_back(file_input(join(folder, entry.name)));
      }
    }
    place(neighbours, position);
    neighbour_parts_.push_back(std::move(neighbours));
    add({std::move(input)}, position);
  }

  std::set<std::string> neighbouring_stems(const std::string& stem) const {
    const std::string name(without_suffix(stem, options_.strip_suffixes));
    std::set<std::string> stems{stem, name, stem + std::string(layers_ending), name + std::string(layers_ending),
                                name + std::string(layers_ending) + stem.substr(name.size())};
    for (std::string& base : base_names_of(name)) stems.insert({base + stem.substr(name.size()), base});
    return stems;
  }

  void add_named_member(const std::string& path) {
    const std::string archive_path = folder_of(path);
    if (os::status_of(archive_path).type != os::FileType::file) {
      // A link that leads nowhere is there, and opening it gives the reason.
      const Folder::Entry* entry = folders_.at(archive_path).find(last_part(path));
      if (entry != nullptr && entry->name == last_part(path)) os::File::open(path);
      throw Error(batch_finding("not-found", "there is no such file or folder"));
    }
    const Position& position = position_of(folder_of(archive_path));
    const NamedArchive& archive = named_archive(archive_path, position);
    const auto found = archive.by_name.find(fold_case(last_part(path)));
    if (found != archive.by_name.end()) return add({archive.members[found->second]}, position);
    if (!archive.members.empty() && archive.members.front().type == InputType::place) {
      if (const Finding* error = first_error(archive.members.front().findings)) throw failure_in(archive_path, *error);
    }
    throw Error(batch_finding("not-found", fmt::format("{} has no such member", archive_path)));
  }

  const NamedArchive& named_archive(const std::string& path, const Position& position) {
    const auto [known, is_new] = named_archives_.try_emplace(path);
    NamedArchive& archive = known->second;
    if (!is_new) return archive;
    archive.members = list_archive(path, folders_, position.is_nwn);
    for (std::size_t index = 0; index < archive.members.size(); ++index) {
      const Input& member = archive.members[index];
      if (member.type != InputType::place) archive.by_name.emplace(fold_case(member.relative_path), index);
    }
    place(neighbour_parts_.emplace_back(archive.members), position);
    return archive;
  }

  void add_standard_input() {
    const std::string path(standard_stream);
    add({{.file = {path, "", std::make_shared<MemorySource>(read_standard_input())},
          .relative_path = "stdin",
          .name = "stdin",
          .place = path}},
        {});
  }

  const ListOptions& options_;
  bool has_one_path_;
  std::uint32_t path_index_ = 0;
  FolderCache folders_;
  std::set<std::string> skipped_;
  std::set<std::string> followed_links_;
  std::map<std::string, Position> named_positions_;
  std::map<std::string, NamedArchive> named_archives_;
  std::map<std::string, std::uint32_t> scopes_;
  std::vector<Inputs> parts_;
  std::vector<Inputs> neighbour_parts_;
  Listed listed_;
};

// A file must not count twice for being named both by itself and through its folder, or for lying beside two others.
void remove_repeats(Listed& listed) {
  std::set<std::pair<std::string_view, std::string_view>> seen;
  std::vector<std::vector<bool>> repeats;
  for (const Inputs* inputs : {&listed.files, &listed.neighbours}) {
    repeats.emplace_back();
    for (const Input& input : *inputs) {
      repeats.back().push_back(input.type != InputType::place &&
                               !seen.emplace(input.file.path, input.relative_path).second);
    }
  }
  std::erase_if(listed.files, [&](const Input& input) { return repeats[0][&input - listed.files.data()]; });
  std::erase_if(listed.neighbours, [&](const Input& input) { return repeats[1][&input - listed.neighbours.data()]; });
}

}  // namespace

Listed list_paths(std::span<const std::string> paths, const ListOptions& options) {
  Lister lister(options, paths.size() == 1);
  std::set<std::string_view> seen;
  for (std::uint32_t index = 0; index < paths.size(); ++index) {
    const std::string_view plain = without_trailing_separators(paths[index]);
    if (seen.insert(plain).second) lister.add_named(std::string(plain), index);
  }
  Listed listed = std::move(lister).finish();
  if (paths.size() > 1 || !listed.neighbours.empty()) remove_repeats(listed);
  return listed;
}

}  // namespace retrotex
