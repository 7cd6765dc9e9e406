#include "viewer/viewer.hpp"

#include <chrono>
#include <thread>

#include "viewer/page_files.hpp"
#include "viewer/session.hpp"

namespace retrotex::viewer {
namespace {

std::string type_of(std::string_view name) {
  if (name.ends_with(".svg")) return "image/svg+xml";
  const std::string type = name.ends_with(".js") ? "javascript" : name.ends_with(".css") ? "css" : "html";
  return "text/" + type + "; charset=utf-8";
}

Reply page_file(std::string_view route) {
  for (const PageFile& file : page_files()) {
    if (route == std::string("GET ").append(file.name == "index.html" ? "" : file.name)) {
      return Reply::of(type_of(file.name), std::string(file.text));
    }
  }
  throw Refusal(Status::not_found, "there is no such page");
}

}  // namespace

void run_viewer(const ViewerOptions& options,
                const std::function<void(const std::string& url, bool in_browser)>& announce) {
  Session session;
  session.start = {options.inputs, options.game};
  Routes routes;
  for (const auto part : {checking_routes, converting_routes, job_routes, opening_routes, place_routes, portrait_routes,
                          txi_routes, viewing_routes}) {
    routes.merge(part());
  }

  std::atomic<bool>& stopping = os::catch_interrupt();
  const HttpServer server(options.port, [&](const Request& request) {
    if (request.route == "POST api/quit") {
      stopping = true;
      return Reply();
    }
    const auto found = routes.find(request.route);
    return found != routes.end() ? found->second(session, request) : page_file(request.route);
  });
  announce(server.url(), options.opens_browser && os::open_on_desktop(server.single_use_url()));
  // A signal handler can do no more than set a flag.
  while (!stopping) std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

}  // namespace retrotex::viewer
