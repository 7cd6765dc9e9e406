#include "retrotex/installs.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "inputs/places.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

using Paths = std::vector<std::string>;

constexpr std::size_t most_library_list_bytes = 1 << 20;
// The deepest file that a game loads is lang/en/data/ovr/NAME.
constexpr int most_steps_to_install = 5;

/// Each name below each drive on Windows, or below the home folder elsewhere.
Paths usual_places(std::initializer_list<std::string_view> on_windows,
                   std::initializer_list<std::string_view> elsewhere) {
  Paths paths;
  for (const std::string& start : os::is_windows ? os::root_folders() : Paths{os::home_folder()}) {
    for (const std::string_view name : os::is_windows ? on_windows : elsewhere) {
      if (!start.empty()) paths.push_back(join(start, name));
    }
  }
  return paths;
}

// Steam lists its libraries in lines such as:  "path"  "D:\\SteamLibrary"
void add_listed_libraries(const std::string& steam, Paths& libraries) {
  const Bytes list = os::read_piece(join(steam, "steamapps/libraryfolders.vdf"), 0, most_library_list_bytes);
  constexpr std::string_view key = "\"path\"";
  const std::string_view text = list.text();
  for (std::size_t at = text.find(key); at != text.npos; at = text.find(key, at)) {
    at = text.find('"', at + key.size());
    if (at == text.npos) return;
    std::string& path = libraries.emplace_back();
    for (++at; at < text.size() && text[at] != '"'; ++at) {
      if (text[at] == '\\' && at + 1 < text.size()) ++at;
      path += text[at];
    }
  }
}

Paths folders_of_games() {
  const Paths steams = usual_places({"Program Files (x86)/Steam", "Program Files/Steam", "Steam", "SteamLibrary"},
                                    {".local/share/Steam", ".steam/steam", "Library/Application Support/Steam",
                                     ".var/app/com.valvesoftware.Steam/.local/share/Steam"});
  Paths libraries = steams;
  for (const std::string& steam : steams) failure_of([&] { add_listed_libraries(steam, libraries); });
  Paths folders = usual_places({"GOG Games", "Program Files (x86)/GOG Galaxy/Games", "Program Files (x86)/GOG.com"},
                               {"GOG Games", "Games/Heroic"});
  for (const std::string& library : libraries) folders.push_back(join(library, "steamapps/common"));
  return folders;
}

// Other BioWare games have a chitin.key too, and would be taken for KOTOR.
bool is_named_for_our_game(const std::string& name) {
  constexpr std::array<std::string_view, 4> words{"kotor", "old republic", "neverwinter", "nwn"};
  const std::string folded = fold_case(name);
  return std::ranges::any_of(words, [&](std::string_view word) { return folded.find(word) != std::string::npos; });
}

Paths user_folders() {
  if (os::home_folder().empty()) return {};
  return {join(os::documents_folder(), "Neverwinter Nights"),
          join(os::home_folder(), ".local/share/Neverwinter Nights")};
}

std::string override_in(const std::string& folder, FolderCache& folders) {
  return folders.find(folder, "override").value_or(join(folder, "override"));
}

std::optional<Install> install_at(const std::string& folder, FolderCache& folders) {
  std::optional<Install> install;
  failure_of([&] {
    const std::optional<Game> game = is_folder(folder) ? installed_game(folder, folders) : std::nullopt;
    if (!game) return;
    install = {os::absolute_path(folder), *game, !is_whole_install(folder, folders)};
    if (*game != Game::nwnee || install->is_user_folder) {
      install->override_folder = override_in(install->path, folders);
      return;
    }
    const Paths users = user_folders();
    const auto user = std::ranges::find_if(users, is_folder);
    if (user != users.end()) install->override_folder = override_in(*user, folders);
  });
  return install;
}

}  // namespace

std::vector<Install> find_installs() {
  FolderCache folders;
  Paths candidates;
  for (const std::string& parent : folders_of_games()) {
    failure_of([&] {
      for (const Folder::Entry& entry : folders.at(parent).entries()) {
        if (!is_named_for_our_game(entry.name)) continue;
        const std::string folder = join(parent, entry.name);
        // The builds for Linux keep the game one folder further down.
        candidates.insert(candidates.end(), {folder, join(folder, "steamassets"), join(folder, "game")});
      }
    });
  }
  for (const std::string& folder : user_folders()) candidates.push_back(folder);

  std::vector<Install> installs;
  std::set<std::string> seen;
  for (const std::string& folder : candidates) {
    const std::optional<Install> install = install_at(folder, folders);
    if (install && seen.insert(os::real_path(folder)).second) installs.push_back(*install);
  }
  return installs;
}

std::optional<Install> install_holding(const std::string& path) {
  FolderCache folders;
  std::string folder = os::absolute_path(path);
  for (int step = 0; step <= most_steps_to_install; ++step, folder = folder_of(folder)) {
    if (std::optional<Install> install = install_at(folder, folders)) return install;
  }
  return {};
}

bool is_shipped_archive(const Install& install, const std::string& archive) {
  const std::string root = fold_case(install.path);
  const std::string path = fold_case(os::absolute_path(archive));
  const auto lies_in = [&](std::string_view name) { return lies_within(path, join(root, name)); };
  const bool is_key_beside_game = folder_of(path) == root && path.ends_with(".key");
  return !install.is_user_folder &&
         (is_key_beside_game || lies_in("patch.erf") || lies_in("texturepacks") || lies_in("data") || lies_in("lang"));
}

}  // namespace retrotex
