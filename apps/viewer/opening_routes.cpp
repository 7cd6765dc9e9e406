// Starting the page, and listing the places or dropped files that it opens.

#include <nlohmann/json.hpp>

#include "retrotex/installs.hpp"
#include "retrotex/text.hpp"
#include "viewer/report.hpp"
#include "viewer/session.hpp"

namespace retrotex::viewer {
namespace {

using apps::Json;

constexpr std::size_t most_settings_bytes = 1 << 20;

// The browser's own storage belongs to a port, and the port is new at each start.
std::string settings_path() {
  return os::settings_folder().empty() ? "" : join(os::settings_folder(), "retrotex/viewer.json");
}

// Settings that cannot be read are no reason not to start.
Json read_settings() {
  if (os::type_of(settings_path()) != os::FileType::file) return Json::object();
  try {
    const Json settings = Json::parse(os::read_piece(settings_path(), 0, most_settings_bytes).text(), nullptr, false);
    return settings.is_object() ? settings : Json::object();
  } catch (const Error&) {
    return Json::object();
  }
}

Reply change_settings(Session& session, const Request& request) {
  const std::lock_guard lock(session.settings_mutex);
  Json settings = read_settings();
  settings.update(Json::parse(request.body));
  if (!settings_path().empty()) save_file(settings_path(), Bytes::copy_of(apps::json_line(settings)), true);
  return json_reply(true);
}

std::optional<Install> install_of(const Source& source) {
  return source.roots.empty() || source.drop ? std::nullopt : install_holding(source.roots.front());
}

Reply describe_session(Session& session, const Request&) {
  Json options = Json::array();
  for (const OptionSpec& spec : batch_option_specs()) {
    options.push_back(
        {{"name", spec.name}, {"value_name", spec.value_name}, {"help", spec.help}, {"choices", spec.choices}});
  }
  const Json drop{
      {"piece_bytes", request_limit_bytes}, {"total_bytes", Drop::limit_bytes}, {"files", Drop::limit_files}};
  std::optional<Game> game = session.start.game;
  if (const std::optional<Install> install = install_of(session.start)) game = game.value_or(install->game);
  return json_reply({{"windows", os::is_windows},
                     {"options", options},
                     {"drop", drop},
                     {"start", {{"open", session.start.roots}, {"game", game ? name_of(*game) : ""}}},
                     {"documents", os::documents_folder()},
                     {"settings", read_settings()},
                     {"has_report", session.writing.latest() != nullptr}});
}

// A name that is not UTF-8 does not survive JSON, so what the command line named is known by its spelling there.
std::string root_named(const Session& session, const Json& path) {
  for (const std::string& root : session.start.roots) {
    if (apps::json_line(root) == apps::json_line(path)) return as_operand(root);
  }
  return as_operand(path.get<std::string>());
}

Source source_in(const Session& session, const Json& wanted) {
  Source source;
  if (const std::uint64_t drop = wanted.value("drop", std::uint64_t{0}); drop != 0) {
    source.drop = session.drops.at(drop);
    source.roots = source.drop->roots();
  } else {
    for (const Json& path : wanted.at("open")) source.roots.push_back(root_named(session, path));
  }
  if (const std::string game = wanted.value("game", ""); !game.empty()) source.game = parse_game(game);
  return source;
}

Json listing_json(const Listing& listing) {
  const Source& source = listing.source();
  Json json{{"roots", Json::array()}, {"places", Json::array()}, {"textures", Json::array()}};
  for (const std::string& root : source.roots) {
    json["roots"].push_back(source.shown(root));
    if (!source.drop && os::type_of(root) != os::FileType::missing) json["places"].push_back(os::absolute_path(root));
  }
  for (const Input& input : listing.textures()) json["textures"].push_back(input.relative_path);
  Report problems(source);
  for (const Input& input : listing.others()) problems.add(input.file.path, input.findings);
  json["problems"] = problems.json();
  const std::optional<Install> install = install_of(source);
  json["override_folder"] = install ? install->override_folder : "";
  json["is_plain_folder"] = json["places"].size() == 1 && os::type_of(source.roots.front()) == os::FileType::folder &&
                            !(install && json["places"][0] == install->path);
  return json;
}

Reply open(Session& session, const Request& request) {
  return start_reading(session, "Opening",
                       [&session, source = source_in(session, Json::parse(request.body))](Job& job) {
                         const auto listing = std::make_shared<const Listing>(source, &job.cancelled());
                         if (job.cancelled()) return;
                         Json json = listing_json(*listing);
                         json["serial"] = session.listings.add(listing);
                         job.publish(std::move(json));
                       });
}

Reply start_drop(Session& session, const Request&) {
  return json_reply(session.drops.add(std::make_shared<Drop>()));
}

Reply take_dropped_piece(Session& session, const Request& request) {
  session.drops.at(request.number("drop"))->append(request.text("path"), request.number("offset"), request.body);
  return {};
}

}  // namespace

Routes opening_routes() {
  return {{"GET api/session", describe_session},
          {"POST api/settings", change_settings},
          {"POST api/open", open},
          {"POST api/new-drop", start_drop},
          {"POST api/drop", take_dropped_piece}};
}

}  // namespace retrotex::viewer
