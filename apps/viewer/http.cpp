#include "viewer/http.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <atomic>
#include <charconv>
#include <future>

#include "retrotex/finding.hpp"
#include "retrotex/system.hpp"

namespace retrotex::viewer {
namespace {

constexpr const char* loopback = "127.0.0.1";
// A browser keeps six connections open, and each holds a thread.
constexpr std::size_t connection_threads = 16;

httplib::Headers safety_headers() {
  return {{"Content-Security-Policy",
           "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
           "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"},
          {"X-Content-Type-Options", "nosniff"},
          {"Cross-Origin-Resource-Policy", "same-origin"},
          {"Referrer-Policy", "same-origin"},
          {"Cache-Control", "no-store"}};
}

// The time that this takes does not tell how much of a guess was right.
bool starts_with_secret(std::string_view path, std::string_view secret) {
  if (path.size() < secret.size()) return false;
  int differences = 0;
  for (std::size_t index = 0; index < secret.size(); ++index) differences |= path[index] ^ secret[index];
  return differences == 0;
}

// The library's default would let another process listen on the same port.
void keep_port_exclusive(socket_t socket) {
#ifdef _WIN32
  constexpr int option = SO_EXCLUSIVEADDRUSE;
#else
  constexpr int option = SO_REUSEADDR;  // Here this only frees the port of a server that has ended.
#endif
  const int on = 1;
  setsockopt(socket, SOL_SOCKET, option, reinterpret_cast<const char*>(&on), sizeof on);
}

// The library applies its own limit only to plain bodies of a stated length, and only after reading them.
void require_small_body(const httplib::Request& request) {
  if (request.method == "GET") return;
  if (request.method != "POST") throw Refusal(Status::bad_request, "only GET and POST are served");
  if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding") ||
      request.has_header("Content-Encoding")) {
    throw Refusal(Status::length_required, "a request needs a plain body and a Content-Length");
  }
  if (parse_number(request.get_header_value("Content-Length")) > request_limit_bytes) {
    throw Refusal(Status::too_large, fmt::format("a request may hold at most {} bytes", request_limit_bytes));
  }
}

void send(Reply reply, httplib::Response& response) {
  if (reply.size_bytes == 0) return;
  const std::string type = reply.type;
  const std::uint64_t size_bytes = reply.size_bytes;
  response.set_content_provider(
      size_bytes, type, [reply = std::move(reply)](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        const std::string_view piece = offset < reply.size_bytes ? reply.read(offset).substr(0, length) : "";
        return !piece.empty() && sink.write(piece.data(), piece.size());
      });
}

void explain(const httplib::Request&, httplib::Response& response, const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    const auto* refusal = dynamic_cast<const Refusal*>(&error);
    response.status = static_cast<int>(refusal != nullptr ? refusal->status : Status::bad_request);
    response.set_content(error.what(), "text/plain; charset=utf-8");
  }
}

}  // namespace

const std::string& Request::text(const std::string& name) const {
  const auto found = query.find(name);
  if (found == query.end()) throw Refusal(Status::bad_request, fmt::format("the request lacks \"{}\"", name));
  return found->second;
}

std::uint64_t Request::number(const std::string& name) const {
  return parse_number(text(name));
}

std::uint64_t parse_number(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && end == text.data() + text.size()) return number;
  throw Refusal(Status::bad_request, fmt::format("\"{}\" is not a number", text));
}

Reply Reply::of(std::string type, std::string content) {
  const auto kept = std::make_shared<const std::string>(std::move(content));
  return {std::move(type), kept->size(),
          [kept](std::uint64_t offset) { return std::string_view(*kept).substr(offset); }};
}

class HttpServer::Listener {
 public:
  Listener(std::uint16_t port, std::function<Reply(const Request&)> answer) : answer_(std::move(answer)) {
    configure();
    port_ = port == 0 ? server_.bind_to_any_port(loopback) : server_.bind_to_port(loopback, port) ? port : -1;
    if (port_ < 0) throw UsageError(fmt::format("port {} is taken or forbidden; choose another, or none", port));
    listening_ = std::async(std::launch::async, [this] { server_.listen_after_bind(); });
  }

  ~Listener() {
    // stop() does nothing until the other thread has begun to listen.
    while (!server_.is_running() && listening_.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    }
    server_.stop();
    listening_.wait();
  }

  std::string url_of(const std::string& path) const { return fmt::format("http://{}:{}{}", loopback, port_, path); }

  const std::string page_path = "/" + os::random_name() + "/";
  const std::string single_use_path = "/" + os::random_name();

 private:
  void configure() {
    server_.new_task_queue = [] { return new httplib::ThreadPool(connection_threads); };
    server_.set_socket_options(keep_port_exclusive);
    server_.set_tcp_nodelay(true);
    server_.set_keep_alive_max_count(1000);
    server_.set_keep_alive_timeout(1);  // Stopping waits for idle connections.
    server_.set_default_headers(safety_headers());
    server_.set_exception_handler(explain);
    server_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      using Outcome = httplib::Server::HandlerResponse;
      require_own_site(request);
      if (starts_with_secret(request.path, single_use_path) && !single_use_spent_.exchange(true)) {
        response.set_redirect(page_path);
        return Outcome::Handled;
      }
      if (!starts_with_secret(request.path, page_path)) {
        throw Refusal(Status::forbidden, "Use the address that `retrotex view` printed.");
      }
      require_small_body(request);
      return Outcome::Unhandled;
    });
    const auto pass_on = [this](const httplib::Request& request, httplib::Response& response) {
      send(answer_({request.method + ' ' + request.path.substr(page_path.size()), request.params, request.body}),
           response);
    };
    server_.Get(".{0,100}", pass_on).Post(".{0,100}", pass_on);
  }

  // Another site can point a name of its own at this address, or have the browser post to it.
  void require_own_site(const httplib::Request& request) const {
    const std::string host = request.get_header_value("Host");
    const std::string port = port_ == 80 ? "" : fmt::format(":{}", port_);
    if (host != loopback + port && host != "localhost" + port) throw Refusal(Status::forbidden, "foreign Host");
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
      throw Refusal(Status::forbidden, "foreign Origin");
    }
  }

  std::function<Reply(const Request&)> answer_;
  std::atomic<bool> single_use_spent_ = false;
  int port_ = 0;
  httplib::Server server_;
  std::future<void> listening_;
};

HttpServer::HttpServer(std::uint16_t port, std::function<Reply(const Request&)> answer)
    : listener_(std::make_unique<Listener>(port, std::move(answer))) {}

HttpServer::~HttpServer() = default;

std::string HttpServer::url() const {
  return listener_->url_of(listener_->page_path);
}

std::string HttpServer::single_use_url() const {
  return listener_->url_of(listener_->single_use_path);
}

}  // namespace retrotex::viewer
