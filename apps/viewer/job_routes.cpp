// Following and stopping long work.

#include <nlohmann/json.hpp>

#include "retrotex/text.hpp"
#include "viewer/session.hpp"

namespace retrotex::viewer {
namespace {

using apps::Json;

// The job that writes is asked for by no serial, so that a page that was loaded meanwhile finds it too.
std::shared_ptr<Job> job_in(const Session& session, const Request& request) {
  if (request.query.contains("serial")) return session.reading.at(request.number("serial"));
  if (auto job = session.writing.latest()) return job;
  throw Refusal(Status::not_found, "its report was closed in another tab");
}

Reply send_state(Session& session, const Request& request) {
  return json_reply(job_in(session, request)->state());
}

Reply stop(Session& session, const Request& request) {
  job_in(session, request)->cancel();
  return json_reply(true);
}

Reply close_report(Session& session, const Request&) {
  const std::lock_guard lock(session.write_mutex);
  if (const auto job = session.writing.latest(); job && job->is_finished()) session.writing.clear();
  return json_reply(true);
}

// The page's link names the file, so no name goes into a header.
Reply send_download(Session& session, const Request& request) {
  constexpr std::size_t piece_bytes = 1 << 20;
  const auto download = session.downloads.at(request.number("serial"));
  return {"application/octet-stream", os::file_size_bytes(download->path()),
          [download, piece = Bytes()](std::uint64_t offset) mutable {
            piece = os::read_piece(download->path(), offset, piece_bytes);
            return piece.text();
          }};
}

}  // namespace

Reply start_reading(Session& session, std::string title, Job::Work work) {
  return json_reply(session.reading.add(std::make_shared<Job>(std::move(title), std::move(work))));
}

Reply start_writing(Session& session, std::string title, Job::Work work) {
  const std::lock_guard lock(session.write_mutex);
  if (const auto earlier = session.writing.latest(); earlier && !earlier->is_finished()) {
    throw Refusal(Status::conflict, "another tab is still writing files; stop it there, or reload this one to see it");
  }
  session.writing.add(std::make_shared<Job>(std::move(title), std::move(work)));
  return json_reply(true);
}

void offer_download(Session& session, const std::shared_ptr<Download>& download, const std::vector<std::string>& files,
                    Json& outcome) {
  outcome.erase("output");
  if (files.empty()) return;
  download->pack(files);
  outcome["download"] = {{"serial", session.downloads.add(download)}, {"name", last_part(download->path())}};
}

Routes job_routes() {
  return {{"GET api/job", send_state},
          {"POST api/stop", stop},
          {"POST api/close-report", close_report},
          {"GET api/download", send_download}};
}

}  // namespace retrotex::viewer
