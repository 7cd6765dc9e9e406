// Choosing what to look at: the folder browser, dropped files and the listing.

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "retrotex/text.hpp"
#include "viewer/session.hpp"

namespace retrotex::viewer {
namespace {

using apps::Json;

constexpr std::size_t most_folder_names = 2000;

Reply describe_session(Session&, const Request&) {
  Json options = Json::array();
  for (const OptionSpec& spec : batch_option_specs()) {
    options.push_back(
        {{"name", spec.name}, {"value_name", spec.value_name}, {"help", spec.help}, {"choices", spec.choices}});
  }
  const Json drop{
      {"piece_bytes", request_limit_bytes}, {"total_bytes", Drop::limit_bytes}, {"files", Drop::limit_files}};
  return json_reply({{"windows", os::is_windows}, {"options", options}, {"drop", drop}});
}

Reply send_listing(Session& session, const Request&) {
  const auto [serial, listing] = session.listing.get();
  const Source& source = listing->source();
  std::vector<std::string> roots;
  for (const std::string& root : source.roots) roots.push_back(listing->shown(root));
  std::vector<std::string_view> textures;
  for (const Input& input : listing->textures()) textures.push_back(input.relative_path);
  Json problems = Json::array();
  for (const Input& input : listing->others()) {
    if (input.findings.empty()) continue;
    problems.push_back({{"path", listing->shown(input.file.path)}, {"findings", apps::json_of(input.findings)}});
  }
  return json_reply({{"serial", serial},
                     {"roots", roots},
                     {"dropped", source.drop != nullptr},
                     {"game", source.game ? name_of(*source.game) : ""},
                     {"textures", textures},
                     {"problems", problems}});
}

// With neither paths nor a drop, the same places are listed again.
Reply open(Session& session, const Request& request) {
  const Json wanted = Json::parse(request.body);
  Source source = session.listing.get().value->source();
  if (wanted.contains("paths")) {
    source = {};
    for (const Json& path : wanted.at("paths")) source.roots.push_back(as_operand(path.get<std::string>()));
  } else if (wanted.contains("drop")) {
    source.drop = session.drop.at(wanted.at("drop"));
    source.roots = source.drop->roots();
    session.drop.set(nullptr);
  }
  const std::string game = wanted.value("game", "");
  source.game = game.empty() ? std::nullopt : std::optional(parse_game(game));
  session.listing.set(std::make_shared<const Listing>(std::move(source)));
  return send_listing(session, request);
}

Reply start_drop(Session& session, const Request&) {
  return json_reply(session.drop.set(std::make_shared<Drop>()));
}

Reply take_dropped_piece(Session& session, const Request& request) {
  session.drop.at(request.number("drop"))->append(request.text("path"), request.number("offset"), request.body);
  return {};
}

bool leads_to_folder(const std::string& path) {
  return os::type_of(path) == os::FileType::folder;
}

std::string nearest_folder(const std::string& text) {
  std::string path = os::absolute_path(text);
  while (!leads_to_folder(path) && folder_of(path) != path) path = folder_of(path);
  return path;
}

/// Sorts the names and keeps the first. Gives the count left out.
std::size_t keep_first_names(std::vector<std::string>& names) {
  const auto letter_before = [](unsigned char left, unsigned char right) {
    return std::tolower(left) < std::tolower(right);
  };
  std::sort(names.begin(), names.end(), [&](const std::string& left, const std::string& right) {
    return std::lexicographical_compare(left.begin(), left.end(), right.begin(), right.end(), letter_before);
  });
  const std::size_t left_out = names.size() - std::min(names.size(), most_folder_names);
  names.resize(names.size() - left_out);
  return left_out;
}

Json shortcuts() {
  Json places = Json::array({Json::array({"Current folder", "."})});
  for (const std::string name : {"", "Desktop", "Documents", "Downloads"}) {
    const std::string path = join(os::home_folder(), name);
    if (!os::home_folder().empty() && leads_to_folder(path))
      places.push_back(Json::array({name.empty() ? "Home" : name, path}));
  }
  for (const std::string& root : os::root_folders()) places.push_back(Json::array({root, root}));
  return places;
}

Reply browse_folder(Session&, const Request& request) {
  const std::string folder = nearest_folder(request.text("path"));
  std::vector<std::string> folders, files;
  for (const os::Entry& entry : os::list_folder(folder)) {
    if (!entry.name.starts_with('.'))
      (leads_to_folder(join(folder, entry.name)) ? folders : files).push_back(entry.name);
  }
  const std::size_t left_out = keep_first_names(folders) + keep_first_names(files);
  return json_reply({{"path", folder},
                     {"is_exact", leads_to_folder(request.text("path"))},
                     {"parent", folder_of(folder)},
                     {"folders", folders},
                     {"files", files},
                     {"left_out", left_out},
                     {"shortcuts", shortcuts()}});
}

}  // namespace

Routes opening_routes() {
  return {
      {"GET api/session", describe_session}, {"GET api/listing", send_listing},     {"POST api/open", open},
      {"POST api/new-drop", start_drop},     {"POST api/drop", take_dropped_piece}, {"GET api/folder", browse_folder}};
}

}  // namespace retrotex::viewer
