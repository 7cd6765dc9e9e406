#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

#include "archives/archive.hpp"
#include "containers/container.hpp"
#include "core/findings/batch.hpp"
#include "core/text.hpp"
#include "games/game_profile.hpp"
#include "inputs/places.hpp"
#include "platform/failures.hpp"
#include "platform/file_source.hpp"
#include "platform/paths.hpp"
#include "platform/pending_file.hpp"

namespace retrotex {
namespace {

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

bool matches(const Input& input, std::string_view pattern) {
  const std::string_view path = input.relative_path;
  const std::string_view text = pattern.find('/') == std::string_view::npos ? last_part(path) : path;
  return matches_wildcard(pattern, text) || matches_wildcard(pattern, without_extension(text));
}

class Lister {
 public:
  Lister(const ListOptions& options, bool has_one_path) : options_(options), has_one_path_(has_one_path) {
    for (const std::string& path : options.skip) failure_of([&] { skipped_.insert(os::real_path(path)); });
  }

  void add_named(const std::string& path) {
    add_or_report(path, [&] {
      if (path == standard_stream) return add_standard_input();
      const os::FileType type = path.empty() ? os::FileType::missing : os::status_of(path).type;
      if (type == os::FileType::missing) return add_named_member(path);
      if (type != os::FileType::folder) return add_named_file(path);
      followed_links_.clear();
      add_folder(path, {os::real_path(path)}, "");
    });
  }

  // One growing list would need room for itself twice.
  Inputs finish() && {
    if (parts_.size() == 1) return std::move(parts_.front());
    Inputs inputs;
    inputs.reserve(std::transform_reduce(parts_.begin(), parts_.end(), std::size_t{0}, std::plus(), std::ranges::size));
    for (Inputs& part : parts_) {
      std::move(part.begin(), part.end(), std::back_inserter(inputs));
      part = Inputs();
    }
    return inputs;
  }

 private:
  struct NamedArchive {
    Inputs members;
    std::unordered_map<std::string, std::size_t> by_name;
  };

  void add_or_report(const std::string& path, const std::function<void()>& add_all) {
    if (const auto failure = failure_of(add_all)) parts_.push_back({place_input(path, {*failure})});
  }

  void add(Inputs inputs, const std::string& prefix) {
    for (Input& input : inputs) {
      input.relative_path = join(prefix, input.relative_path);
      if (options_.game && profile_of(*options_.game).dds_row_order == RowOrder::bottom_first) {
        input.dds_row_order = RowOrder::bottom_first;
      }
    }
    std::erase_if(inputs, [&](const Input& input) { return !is_wanted(input); });
    if (inputs.size() < inputs.capacity() / 2) inputs.shrink_to_fit();
    if (!inputs.empty()) parts_.push_back(std::move(inputs));
  }

  bool is_wanted(const Input& input) const {
    return input.type == InputType::place || options_.match.empty() ||
           std::any_of(options_.match.begin(), options_.match.end(),
                       [&](const std::string& pattern) { return matches(input, pattern); });
  }

  void add_siblings(Inputs siblings, const std::string& prefix) {
    link_siblings(siblings);
    remove_linked_txis(siblings);
    add(std::move(siblings), prefix);
  }

  Input input_in(const std::string& folder, std::string_view name) {
    Input input = file_input(join(folder, name));
    auto [known, is_new] = in_nwn_install_.try_emplace(folder);
    if (is_new) known->second = lies_in_nwn_install(folder);
    if (known->second) input.dds_row_order = RowOrder::bottom_first;
    return input;
  }

  // A folder's own files come first, and then its subfolders and archives. `trail` has the real paths that led here.
  void add_folder(const std::string& path, const std::vector<std::string>& trail, const std::string& prefix) {
    const std::span<const Folder::Entry> entries = folders_.at(path).entries();
    std::optional<Game> game;
    failure_of([&] { game = installed_game(path, folders_); });  // A subfolder that cannot be read is reported below.
    if (game) return add(list_install(path, *game, folders_), prefix);

    Inputs files;
    files.reserve(entries.size());
    std::vector<const Folder::Entry*> places;
    for (const Folder::Entry& entry : entries) {
      if (is_working_name(entry.name)) continue;
      is_place(join(path, entry.name), entry.type) ? places.push_back(&entry)
                                                   : files.push_back(input_in(path, entry.name));
    }
    add_siblings(std::move(files), prefix);
    for (const Folder::Entry* entry : places) {
      const std::string inner = join(path, entry->name);
      add_or_report(inner, [&] { add_inner_place(inner, entry->type, trail, join(prefix, entry->name)); });
    }
  }

  static bool is_place(const std::string& path, os::FileType type) {
    if (type == os::FileType::link) failure_of([&] { type = os::status_of(path).type; });
    return type == os::FileType::folder || is_subfolder_archive(path);
  }

  void add_inner_place(const std::string& path, os::FileType type, std::vector<std::string> trail,
                       const std::string& prefix) {
    const std::string real_path = os::real_path(path);
    if (skipped_.contains(real_path)) return;
    if (!is_folder(path)) return add_siblings(list_archive(path, folders_), prefix);
    const auto lies_below = [&](const std::string& step) { return lies_within(step, real_path); };
    if (type == os::FileType::link &&
        (std::any_of(trail.begin(), trail.end(), lies_below) || !followed_links_.insert(real_path).second)) {
      const std::string message = fmt::format("the link leads back to {}, so it is not followed", real_path);
      return parts_.push_back({place_input(path, {batch_finding("link-loop", message)})});
    }
    trail.push_back(real_path);
    add_folder(path, trail, prefix);
  }

  void add_named_file(const std::string& path) {
    const std::string folder = folder_of(path);
    Input input = input_in(folder, last_part(path));
    if (input.type == InputType::resource || input.type == InputType::other) {
      const OpenFile file(path);
      if (has_archive_signature(file) || is_subfolder_archive(path)) {
        return add_siblings(list_archive(path, folders_), "");
      }
      // Reading a lone file as a texture at least tells the user what it is not.
      if ((has_one_path_ && !options_.copies_other_files) ||
          (input.type == InputType::other && !failure_of([&] { detect_kind(file, path); }))) {
        input.type = InputType::texture;
      }
    }
    Inputs siblings{input};
    for (const std::string_view stem : {std::string_view(input.name), split_map_name(input.name).base}) {
      for (const Folder::Entry& entry : folders_.at(folder).with_stem(stem)) {
        if (entry.type != os::FileType::folder) siblings.push_back(file_input(join(folder, entry.name)));
      }
    }
    link_siblings(siblings);
    add({std::move(siblings.front())}, "");
  }

  void add_named_member(const std::string& path) {
    const std::string archive_path = folder_of(path);
    if (os::status_of(archive_path).type != os::FileType::file) {
      // A link that leads nowhere is there, and opening it gives the reason.
      const Folder::Entry* entry = folders_.at(archive_path).find(last_part(path));
      if (entry != nullptr && entry->name == last_part(path)) os::File::open(path);
      throw Error(batch_finding("not-found", "there is no such file or folder"));
    }
    const NamedArchive& archive = named_archive(archive_path);
    const auto found = archive.by_name.find(fold_case(last_part(path)));
    if (found != archive.by_name.end()) return add({archive.members[found->second]}, "");
    if (!archive.members.empty() && archive.members.front().type == InputType::place) {
      if (const Finding* error = first_error(archive.members.front().findings)) throw failure_in(archive_path, *error);
    }
    throw Error(batch_finding("not-found", fmt::format("{} has no such member", archive_path)));
  }

  const NamedArchive& named_archive(const std::string& path) {
    const auto [known, is_new] = named_archives_.try_emplace(path);
    NamedArchive& archive = known->second;
    if (is_new) {
      archive.members = list_archive(path, folders_);
      link_siblings(archive.members);
      for (std::size_t index = 0; index < archive.members.size(); ++index) {
        const Input& member = archive.members[index];
        if (member.type != InputType::place) archive.by_name.emplace(fold_case(member.relative_path), index);
      }
    }
    return archive;
  }

  void add_standard_input() {
    const std::string path(standard_stream);
    add({{.file = {path, "", std::make_shared<MemorySource>(read_standard_input())},
          .relative_path = "stdin",
          .name = "stdin",
          .place = path}},
        "");
  }

  const ListOptions& options_;
  bool has_one_path_;
  FolderCache folders_;
  std::set<std::string> skipped_;
  std::set<std::string> followed_links_;
  std::map<std::string, bool> in_nwn_install_;
  std::map<std::string, NamedArchive> named_archives_;
  std::vector<Inputs> parts_;
};

void remove_repeats(Inputs& inputs) {
  std::set<std::pair<std::string_view, std::string_view>> seen;
  std::vector<bool> repeats;
  for (const Input& input : inputs) {
    repeats.push_back(input.type != InputType::place && !seen.emplace(input.file.path, input.relative_path).second);
  }
  std::erase_if(inputs, [&](const Input& input) { return repeats[&input - inputs.data()]; });
}

}  // namespace

std::vector<Input> list_inputs(std::span<const std::string> paths, const ListOptions& options) {
  Lister lister(options, paths.size() == 1);
  std::set<std::string_view> seen;
  for (const std::string& path : paths) {
    const std::string_view plain = without_trailing_separators(path);
    if (seen.insert(plain).second) lister.add_named(std::string(plain));
  }
  Inputs inputs = std::move(lister).finish();
  if (paths.size() > 1) {
    // A wildcard names a texture and its TXI, which must not count twice; nor must a file and the folder that holds it.
    remove_linked_txis(inputs);
    remove_repeats(inputs);
  }
  if (inputs.empty() && !paths.empty() && !options.match.empty()) {
    const std::string message = fmt::format("nothing matches {}", options.match.front());
    inputs.push_back(place_input(paths.front(), {batch_finding("no-match", message)}));
  }
  return inputs;
}

}  // namespace retrotex
