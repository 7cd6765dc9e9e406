#include <algorithm>
#include <initializer_list>
#include <map>
#include <tuple>

#include "core/text.hpp"
#include "games/game_profile.hpp"
#include "inputs/places.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"
#include "platform/pending_file.hpp"

// docs/archives.md gives the order of search and its evidence. Modules and HAKs are left out: they apply only while one
// module is being played.

namespace retrotex {
namespace {

constexpr std::string_view enhanced_edition_key = "data/nwn_base.key";

// The best location wins; within one, the better kind; and then the source that was added first.
enum class Location : std::uint8_t { development, portraits, override_folder, texture_pack, key, other_language };

struct Candidate {
  Location location;
  std::size_t kind_rank;
  Input input;
};

// The game loads one set of packs, and we take the best: tpa, then tpb, then tpc.
int quality_rank(const std::string& path) {
  const std::string stem = fold_case(stem_of(path));
  return stem.ends_with("_tpb") ? 1 : stem.ends_with("_tpc") || stem.ends_with("_16bit") ? 2 : 0;
}

class InstallLister {
 public:
  InstallLister(const std::string& root, Game game, FolderCache& folders, const std::set<std::string>& skipped)
      : root_(root), game_(game), folders_(folders), skipped_(skipped) {}

  Inputs list() && {
    add_named_folder("development", Location::development);
    if (profile_of(game_).engine == Engine::aurora) {
      for (const std::string_view name : {"portraits", "data/prt"}) add_named_folder(name, Location::portraits);
    }
    add_named_folder("override", Location::override_folder);
    add_languages();
    add_named_folder("ovr", Location::override_folder);
    if (const auto patch = folders_.find(root_, "patch.erf")) add_archive(*patch, Location::texture_pack);
    std::vector<std::string> packs = latest_first(game_ == Game::nwnee ? "data/txpk" : "texturepacks", "erf");
    std::stable_sort(packs.begin(), packs.end(), [](const std::string& left, const std::string& right) {
      return quality_rank(left) < quality_rank(right);
    });
    for (const std::string& pack : packs) add_archive(pack, Location::texture_pack);
    for (const std::string& key : latest_first(game_ == Game::nwnee ? "data" : "", "key")) {
      add_archive(key, Location::key);
    }
    for (auto& [name, candidates] : by_name_) add_winner(candidates);
    return std::move(inputs_);
  }

 private:
  // Expansions and patches have the later names: xp2 over xp1 over chitin, and nwn_retail over nwn_base.
  std::vector<std::string> latest_first(std::string_view subfolder, std::string_view extension) {
    std::vector<std::string> paths;
    const std::optional<std::string> folder = subfolder.empty() ? root_ : folders_.find(root_, subfolder);
    if (!folder) return paths;
    for (const Folder::Entry& entry : folders_.at(*folder).entries()) {
      if (lower_extension(entry.name) == extension) paths.push_back(join(*folder, entry.name));
    }
    std::reverse(paths.begin(), paths.end());
    return paths;
  }

  // The game loads one language, and we take English. The others count only for names that nothing else has.
  void add_languages() {
    const std::optional<std::string> languages = folders_.find(root_, "lang");
    if (!languages) return;
    for (const Folder::Entry& language : folders_.at(*languages).entries()) {
      const bool is_english = language.folded_stem == "en";
      const std::string data = join(join("lang", language.name), "data");
      add_named_folder(join(data, "ovr"), is_english ? Location::override_folder : Location::other_language);
      for (const std::string& key : latest_first(data, "key"))
        add_archive(key, is_english ? Location::key : Location::other_language);
    }
  }

  void add_named_folder(std::string_view name, Location location) {
    if (const auto folder = folders_.find(root_, name)) add_folder(*folder, location);
  }

  void add_folder(const std::string& path, Location location) {
    const auto failure = failure_of([&] {
      const std::span<const Folder::Entry> entries = folders_.at(path).entries();
      for (const Folder::Entry& entry : entries) {
        if (entry.type == os::FileType::folder || is_working_name(entry.name)) continue;
        add(file_input(join(path, entry.name)), location);
      }
      if (game_ != Game::kotor2) return;
      for (const Folder::Entry& entry : entries) {
        const std::string inner = join(path, entry.name);
        if (entry.type == os::FileType::folder && !skipped_.contains(os::real_path(inner))) add_folder(inner, location);
      }
    });
    if (failure) inputs_.push_back(place_input(path, {*failure}));
  }

  void add_archive(const std::string& path, Location location) {
    for (Input& input : list_archive(path, folders_, false)) {
      input.type == InputType::place ? inputs_.push_back(std::move(input)) : add(std::move(input), location);
    }
  }

  void add(Input input, Location location) {
    const std::optional<std::size_t> kind_rank = load_rank(input.relative_path, game_);
    if (input.type == InputType::texture && !kind_rank) input.type = InputType::other;
    // Textures compete whatever their extension.
    std::pair name(fold_case(input.name), kind_rank ? std::string() : lower_extension(input.relative_path));
    by_name_[std::move(name)].push_back({location, kind_rank.value_or(0), std::move(input)});
  }

  void add_winner(std::vector<Candidate>& candidates) {
    std::stable_sort(candidates.begin(), candidates.end(), [](const Candidate& left, const Candidate& right) {
      return std::tie(left.location, left.kind_rank) < std::tie(right.location, right.kind_rank);
    });
    Input& winner = inputs_.emplace_back(std::move(candidates.front().input));
    for (const Candidate& loser : std::span(candidates).subspan(1)) winner.hidden.push_back(loser.input.file);
    winner.place = root_;
    winner.install = game_;
    if (profile_of(game_).engine == Engine::aurora) put_in_nwn_place(winner);
    candidates = std::vector<Candidate>();
  }

  const std::string& root_;
  Game game_;
  FolderCache& folders_;
  const std::set<std::string>& skipped_;
  std::map<std::pair<std::string, std::string>, std::vector<Candidate>> by_name_;
  Inputs inputs_;
};

}  // namespace

std::optional<Game> installed_game(const std::string& folder, FolderCache& folders) {
  const auto has_any = [&](std::initializer_list<std::string_view> paths) {
    return std::any_of(paths.begin(), paths.end(), [&](std::string_view path) { return folders.find(folder, path); });
  };
  if (has_any({enhanced_edition_key})) return Game::nwnee;
  if (!has_any({"chitin.key"})) {
    const bool is_user_folder =
        has_any({"nwn.ini", "settings.tml"}) && has_any({"override", "development", "hak", "portraits"});
    return is_user_folder ? std::optional(Game::nwnee) : std::nullopt;
  }
  if (has_any({"nwmain.exe", "nwmain", "nwn.exe", "nwn.ini", "xp1.key", "hak", "texturepacks/textures_tpa.erf"})) {
    return Game::nwn;
  }
  return has_any({"swkotor2.exe", "swkotor2.ini", "streamvoice"}) ? Game::kotor2 : Game::kotor;
}

bool is_whole_install(const std::string& folder, FolderCache& folders) {
  return folders.find(folder, enhanced_edition_key) || folders.find(folder, "chitin.key");
}

bool is_override_name(std::string_view name) {
  return name == "override" || name == "ovr" || name == "development" || name == "portraits";
}

Inputs list_install(const std::string& folder, Game game, FolderCache& folders, const std::set<std::string>& skipped) {
  return InstallLister(folder, game, folders, skipped).list();
}

}  // namespace retrotex
