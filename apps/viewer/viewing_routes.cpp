// What the gallery and the inspector show.

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "retrotex/inspect_inputs.hpp"
#include "retrotex/preview.hpp"
#include "viewer/session.hpp"
#include "viewer/txi_text.hpp"

namespace retrotex::viewer {
namespace {

using apps::Json;

constexpr std::size_t most_thumbnails = 64;
constexpr std::uint64_t largest_thumbnail_side = 512;

Reply send_summaries(Session& session, const Request& request) {
  const auto listing = session.listing.at(request.number("listing"));
  const std::span rest = listing->textures().subspan(std::min(request.number("first"), listing->textures().size()));
  Json summaries = Json::array();
  describe_inputs(rest.first(std::min(request.number("count"), rest.size())), {}, session.executor,
                  [&](const Input&, Description description) {
                    if (description.info) description.findings = description.info->findings;
                    summaries.push_back(summary_json(description));
                  });
  return json_reply(summaries);
}

Reply send_thumbnails(Session& session, const Request& request) {
  const auto listing = session.listing.at(request.number("listing"));
  const auto side =
      static_cast<std::uint32_t>(std::clamp<std::uint64_t>(request.number("side"), 1, largest_thumbnail_side));
  std::vector<const Input*> inputs;
  for (std::string_view ids = request.text("ids"); !ids.empty() && inputs.size() < most_thumbnails;) {
    const std::string_view id = ids.substr(0, ids.find(','));
    inputs.push_back(&listing->texture(parse_number(id)));
    ids.remove_prefix(std::min(ids.size(), id.size() + 1));
  }
  std::vector<std::string> pictures(inputs.size());
  session.executor.for_each(inputs.size(), [&](std::size_t index) {
    try {
      append_picture(pictures[index], thumbnail(read_input(*inputs[index]), side));
    } catch (const Error& error) {
      append_failure(pictures[index], error.finding().message);
    }
  });
  std::string reply;
  for (const std::string& picture : pictures) reply += picture;
  return binary_reply(std::move(reply));
}

Reply check_all(Session& session, const Request& request) {
  const auto listing = session.listing.at(Json::parse(request.body).at("listing"));
  const std::optional<Game> game = listing->source().game;
  std::unordered_map<std::string, Findings> of_texture;
  Json problems = Json::array();
  for (CheckRecord& record : check_inputs(listing->inputs(), {.game = game}, session.executor)) {
    if (record.type == InputType::texture) {
      of_texture[record.path] = std::move(record.findings);
    } else if (!record.findings.empty()) {
      problems.push_back({{"path", listing->shown(record.path)}, {"findings", apps::json_of(record.findings)}});
    }
  }
  Json findings = Json::array();
  for (const Input& input : listing->textures()) findings.push_back(apps::json_of(of_texture[input.file.path]));
  Command command = listing->command("check", listing->source().roots);
  if (game) command.insert(command.end(), {"--game", std::string(name_of(*game))});
  return json_reply({{"findings", findings}, {"problems", problems}, {"command", command}});
}

std::shared_ptr<const OpenTexture> open_texture(Session& session, const Request& request) {
  const std::uint64_t serial = request.number("listing");
  const std::uint64_t id = request.number("id");
  const Texture texture = read_input(session.listing.at(serial)->texture(id));
  auto open =
      std::make_shared<const OpenTexture>(OpenTexture{serial, id, texture, frames_of_sheet(texture, session.executor)});
  session.texture.set(open);
  return open;
}

Json details_json(const OpenTexture& open, const Findings& findings) {
  const TextureInfo& info = open.texture.info();
  Json details = apps::json_of(info);
  details.update(summary_json({info, findings}));
  details.erase("txi");
  if (const std::optional<double> fps = info.txi().value_or(Txi()).number("fps")) details["fps"] = *fps;
  if (open.frames) details["sheet_frames"] = open.frames->info().layers;
  for (const Rgba& colour : open.texture.colour_table()) {
    details["colour_table"].push_back(fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue));
  }
  return details;
}

Reply send_details(Session& session, const Request& request) {
  const auto listing = session.listing.at(request.number("listing"));
  const Input& input = listing->texture(request.number("id"));
  Json details;
  try {
    const auto open = open_texture(session, request);
    const std::optional<Game> game = listing->source().game ? listing->source().game : input.install;
    Findings findings = check_texture(open->texture, game, input.name, session.executor);
    findings.insert(findings.begin(), input.findings.begin(), input.findings.end());
    details = details_json(*open, findings);
    const TxiInUse in_use = read_txi(input);
    details["txi"] = {{"text", editable_text(in_use.txi.value_or(Txi()))},
                      {"path", listing->shown(in_use.path)},
                      {"hidden", in_use.hidden}};
  } catch (const Error& error) {
    details = summary_json({.findings = {error.finding()}});
  }
  details["path"] = listing->shown(input.file.path);
  details["command"] = listing->command("info", {&input.file.path, 1});
  return json_reply(details);
}

std::uint32_t index_in(const Request& request, const std::string& name) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(request.number(name), UINT32_MAX));
}

// Without a layer, this is a cube's net or the whole of a sheet.
Reply send_surface(Session& session, const Request& request) {
  auto open = session.texture.get().value;
  if (!open || open->listing != request.number("listing") || open->id != request.number("id")) {
    open = open_texture(session, request);
  }
  const std::uint32_t level = index_in(request, "level");
  std::string reply;
  if (request.query.contains("layer")) {
    append_picture(reply,
                   open->frames.value_or(open->texture).decode(index_in(request, "layer"), level, session.executor));
  } else {
    append_picture(reply,
                   open->frames ? open->texture.decode(0, level, session.executor) : cube_net(open->texture, level));
  }
  return binary_reply(std::move(reply));
}

void save_txi(const Input& input, const std::string& base_text, const std::string& text) {
  const TxiEdit edit = [&](Txi& txi) {
    if (editable_text(txi) != base_text) {
      throw UsageError("another program has changed this TXI; copy your text, and read the files again");
    }
    txi = with_edits(txi, text);
  };
  // A TXI may have appeared beside the texture since it was listed.
  for (const TxiRecord& record :
       edit_txis(input.install ? std::vector{input} : list_inputs({&input.file.path, 1}), edit)) {
    if (const Finding* error = first_error(record.findings)) throw Error(*error);
  }
}

Reply edit_txi(Session& session, const Request& request) {
  const Json edit = Json::parse(request.body);
  const auto listing = session.listing.at(edit.at("listing"));
  const Input& input = listing->texture(edit.at("id"));
  const std::string text = edit.at("text");
  const Txi old = read_txi(input).txi.value_or(Txi());
  const Txi edited = with_edits(old, text);
  if (edit.at("save")) save_txi(input, edit.at("base"), text);

  Command command =
      input.install ? listing->command("txi", {&input.place, 1}) : listing->command("txi", {&input.file.path, 1});
  if (input.install) command.push_back("--match=" + input.name);
  const std::optional<Command> options = editing_options(old, edited);
  for (const std::string& word : options.value_or(Command{"--from", "edited.txi"})) command.push_back(word);
  return json_reply({{"command", command}, {"needs_file", !options}, {"findings", apps::json_of(check_txi(edited))}});
}

}  // namespace

Routes viewing_routes() {
  return {{"GET api/summaries", send_summaries}, {"GET api/thumbnails", send_thumbnails}, {"POST api/check", check_all},
          {"GET api/texture", send_details},     {"GET api/surface", send_surface},       {"POST api/txi", edit_txi}};
}

}  // namespace retrotex::viewer
