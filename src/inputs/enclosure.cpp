#include "inputs/enclosure.hpp"

#include <algorithm>
#include <utility>

#include "games/game_profile.hpp"
#include "inputs/places.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

bool has_file(const std::string& folder, std::string_view name) {
  return os::status_of(join(folder, name)).type == os::FileType::file;
}

// Telling an install takes a reading of its folder, which most parents are not worth.
bool may_be_install(const std::string& folder, const std::string& child) {
  const std::string name = fold_case(last_part(child));
  return is_override_name(name) || name == "hak" || name == "modules" || has_file(folder, "data/nwn_base.key") ||
         has_file(folder, "nwn.ini") || has_file(folder, "settings.tml");
}

void look_at(const std::string& folder, const std::string& child, FolderCache& folders, Enclosure& enclosure) {
  if (enclosure.project.empty() && has_file(folder, project_file_name)) {
    enclosure.project = folder;
    enclosure.is_nwn = true;
  }
  const bool is_override = enclosure.override_folder.empty() && is_override_name(fold_case(last_part(child)));
  if (is_override) enclosure.override_folder = child;
  const std::optional<Game> game = may_be_install(folder, child) ? installed_game(folder, folders) : std::nullopt;
  if (!game) return;
  if (is_override) enclosure.install = folder;
  enclosure.is_nwn = enclosure.is_nwn || profile_of(*game).engine == Engine::aurora;
}

}  // namespace

Enclosure enclosure_of(const std::string& folder, FolderCache& folders) {
  Enclosure enclosure;
  failure_of([&] {
    std::string above = folder;
    std::string child;
    while (!is_folder(above) && above != folder_of(above)) child = std::exchange(above, folder_of(above));
    above = os::real_path(above);
    if (!child.empty()) child = join(above, last_part(child));
    for (; above != child; child = std::exchange(above, folder_of(above))) {
      failure_of([&] { look_at(above, child, folders, enclosure); });
    }
  });
  return enclosure;
}

}  // namespace retrotex
