// The converter: its command line, its preview and its export.

#include <nlohmann/json.hpp>

#include "retrotex/text.hpp"
#include "viewer/session.hpp"

namespace retrotex::viewer {
namespace {

using apps::Json;

Conversion conversion_in(const Session& session, const Request& request) {
  const Json form = Json::parse(request.body);
  return {session.listing.at(form.at("listing")), form.at("ids"), form.at("options"), form.value("output", "")};
}

Reply send_command(Session& session, const Request& request) {
  return json_reply(conversion_in(session, request).command());
}

Json decibels_json(std::optional<double> psnr) {
  return psnr ? Json(*psnr) : Json();
}

Reply make_preview(Session& session, const Request& request) {
  const auto trial = std::make_shared<const Trial>(try_conversion(conversion_in(session, request), session.executor));
  Json preview{{"serial", session.trial.set(trial)},
               {"before", summary_json(trial->before.description)},
               {"after", summary_json(trial->after.description)}};
  if (trial->method) preview["method"] = name_of(*trial->method);
  if (trial->distance) {
    preview["psnr"] = {{"rgb", decibels_json(trial->distance->psnr_rgb)},
                       {"alpha", decibels_json(trial->distance->psnr_alpha)}};
  }
  return json_reply(preview);
}

Reply send_preview_pictures(Session& session, const Request& request) {
  const auto trial = session.trial.at(request.number("serial"));
  std::string reply;
  append_picture(reply, trial->before.picture);
  append_picture(reply, trial->after.picture);
  return binary_reply(std::move(reply));
}

Reply start_export(Session& session, const Request& request) {
  const auto earlier = session.exporting.get().value;
  if (earlier && !earlier->state().finished) throw Refusal(Status::conflict, "another conversion is still running");
  return json_reply(session.exporting.set(std::make_shared<Export>(conversion_in(session, request), session.executor)));
}

Reply send_progress(Session& session, const Request& request) {
  const Export::State state = session.exporting.at(request.number("serial"))->state();
  Json progress{{"done", state.done}, {"total", state.total}};
  if (!state.finished) return json_reply(progress);
  if (!state.error.empty()) throw Refusal(Status::bad_request, state.error);
  Json records = Json::array();
  for (const ConversionRecord& record : state.records) records.push_back(apps::json_of(record));
  progress["result"] = {{"summary", apps::json_of(state.summary)},
                        {"records", records},
                        {"records_left_out", state.records_left_out},
                        {"download", last_part(state.download)}};
  return json_reply(progress);
}

Reply cancel_export(Session& session, const Request& request) {
  session.exporting.at(Json::parse(request.body).at("serial"))->cancel();
  return json_reply(true);
}

// The page's link names the file, so no name goes into a header.
Reply send_download(Session& session, const Request& request) {
  constexpr std::size_t piece_bytes = 1 << 20;
  const auto owner = session.exporting.at(request.number("serial"));
  const std::string path = owner->state().download;
  if (path.empty()) throw Refusal(Status::not_found, "there is nothing to download");
  return {"application/octet-stream", os::file_size_bytes(path),
          [owner, path, piece = Bytes()](std::uint64_t offset) mutable {
            piece = os::read_piece(path, offset, piece_bytes);
            return piece.text();
          }};
}

}  // namespace

Routes converting_routes() {
  return {{"POST api/command", send_command},
          {"POST api/preview", make_preview},
          {"GET api/preview-pictures", send_preview_pictures},
          {"POST api/export", start_export},
          {"GET api/progress", send_progress},
          {"POST api/cancel", cancel_export},
          {"GET api/download", send_download}};
}

}  // namespace retrotex::viewer
