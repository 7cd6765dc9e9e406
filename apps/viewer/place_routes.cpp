// This computer's folders: typed paths, the folder browser, and the games that are installed.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "retrotex/installs.hpp"
#include "retrotex/text.hpp"
#include "viewer/session.hpp"
#include "viewer/typed_path.hpp"

namespace retrotex::viewer {
namespace {

using apps::Json;

bool leads_to_folder(const std::string& path) {
  return os::type_of(path) == os::FileType::folder;
}

std::string nearest_folder(const std::string& start) {
  std::string path = os::absolute_path(start);
  while (!leads_to_folder(path) && folder_of(path) != path) path = folder_of(path);
  return path;
}

Reply describe_path(Session&, const Request& request) {
  const std::string path = os::absolute_path(typed_path(request.text("text")));
  const std::optional<Install> install = install_holding(path);
  return json_reply({{"path", path},
                     {"exists", os::type_of(path) != os::FileType::missing},
                     {"is_folder", leads_to_folder(path)},
                     {"game", install ? name_of(install->game) : ""}});
}

Json shortcuts() {
  Json places = Json::array();
  const auto add = [&](const std::string& name, const std::string& path) {
    if (leads_to_folder(path)) places.push_back(Json::array({name, path}));
  };
  add("Current folder", os::absolute_path("."));
  if (const std::string home = os::home_folder(); !home.empty()) {
    add("Home", home);
    for (const std::string name : {"Desktop", "Downloads"}) add(name, join(home, name));
    if (os::documents_folder() != home) add("Documents", os::documents_folder());
  }
  for (const std::string& root : os::root_folders()) places.push_back(Json::array({root, root}));
  return places;
}

Reply browse_folder(Session&, const Request& request) {
  const std::string folder = nearest_folder(typed_path(request.text("path")));
  std::vector<std::string> folders, files;
  for (const os::Entry& entry : os::list_folder(folder)) {
    const bool is_folder = entry.type == os::FileType::link ? leads_to_folder(join(folder, entry.name))
                                                            : entry.type == os::FileType::folder;
    (is_folder ? folders : files).push_back(entry.name);
  }
  return json_reply({{"path", folder},
                     {"parent", folder_of(folder)},
                     {"folders", folders},
                     {"files", files},
                     {"shortcuts", shortcuts()}});
}

Reply send_installs(Session&, const Request&) {
  Json installs = Json::array();
  for (const Install& install : find_installs()) {
    installs.push_back(
        {{"path", install.path}, {"game", name_of(install.game)}, {"is_user_folder", install.is_user_folder}});
  }
  return json_reply(installs);
}

// Only ever a folder, since the desktop would run a program.
Reply show_folder(Session&, const Request& request) {
  const std::string folder = nearest_folder(request.text("path"));
  if (!os::open_on_desktop(folder)) throw UsageError(fmt::format("there is no file manager to show {} in", folder));
  return json_reply(true);
}

}  // namespace

Routes place_routes() {
  return {{"GET api/path", describe_path},
          {"GET api/folder", browse_folder},
          {"GET api/installs", send_installs},
          {"POST api/show-folder", show_folder}};
}

}  // namespace retrotex::viewer
