// The editor of TXI text.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "retrotex/inspect.hpp"
#include "viewer/session.hpp"
#include "viewer/txi_site.hpp"
#include "viewer/txi_text.hpp"

namespace retrotex::viewer {
namespace {

using apps::Json;

Reply send_txi(Session& session, const Request& request) {
  const auto listing = session.listings.at(request.number("listing"));
  const Source& source = listing->source();
  const TxiSite site = txi_site_of(source, listing->texture(request.number("id")));
  return json_reply({{"text", editable_text(site.txi)},
                     {"path", source.shown(site.path)},
                     {"archive", source.shown(site.archive)},
                     {"hidden", site.hidden},
                     {"override_txi", site.override_txi},
                     {"obstacle", site.obstacle},
                     {"is_utf16", site.is_utf16}});
}

Findings findings_with(const Txi& txi, Input input, std::optional<Game> game, const Executor& executor) {
  input.txi.reset();
  ReadOptions options = read_options_of(input);
  options.loose_txi = txi;
  try {
    return check_texture(Texture::read(input.file.read(), options), game, input.name, executor);
  } catch (const Error& error) {
    return {error.finding()};
  }
}

/// What is wrong with the words, and whatever else the edit would make wrong with the texture.
Findings findings_of_edit(const Input& input, const Txi& old, const Txi& edited, std::optional<Game> game,
                          const Executor& executor) {
  Findings findings = check_txi(edited);
  const Findings before = findings_with(old, input, game, executor);
  for (const Finding& finding : findings_with(edited, input, game, executor)) {
    const auto is_same = [&](const Finding& other) { return other.text() == finding.text(); };
    if (std::ranges::none_of(before, is_same) && std::ranges::none_of(findings, is_same)) findings.push_back(finding);
  }
  return findings;
}

Reply try_txi(Session& session, const Request& request) {
  const Json edit = Json::parse(request.body);
  const auto listing = session.listings.at(edit.at("listing"));
  const Source& source = listing->source();
  const Input& input = listing->texture(edit.at("id"));
  const TxiSite site = txi_site_of(source, input);
  const Txi edited = with_edits(site.txi, edit.at("text").get<std::string>());
  Json trial{{"findings", apps::json_of(findings_of_edit(input, site.txi, edited, source.game, session.executor))}};
  if (!site.override_txi.empty() || site.is_saved_directly) return json_reply(trial);

  Command command = source.command("txi", {input.install ? &input.place : &input.file.path, 1});
  if (input.install) command.push_back("--match=" + input.name);
  const std::optional<Command> options = editing_options(site.txi, edited);
  append(command, options.value_or(Command{"--from", "edited.txi"}));
  trial.update({{"command", command}, {"needs_file", !options}});
  return json_reply(trial);
}

Reply save(Session& session, const Request& request) {
  const Json edit = Json::parse(request.body);
  const std::lock_guard lock(session.write_mutex);
  const auto shown = session.listings.at(edit.at("listing"));
  // Another program may have written a TXI that wins, since the texture was listed.
  const Listing listing(shown->source());
  const Input& input = listing.texture_at(shown->texture(edit.at("id")).file.path);
  const TxiSite site = txi_site_of(listing.source(), input);
  if (editable_text(site.txi) != edit.at("base").get<std::string>()) {
    throw Refusal(Status::conflict, "another program has changed this TXI");
  }
  save_txi(input, site, with_edits(site.txi, edit.at("text").get<std::string>()), edit.value("in_override", false));
  session.listings.clear();
  return json_reply(true);
}

}  // namespace

Routes txi_routes() {
  return {{"GET api/txi", send_txi}, {"POST api/try-txi", try_txi}, {"POST api/save-txi", save}};
}

}  // namespace retrotex::viewer
