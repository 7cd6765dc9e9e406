#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

// A server that only this user's browser can use. Only http.cpp sees cpp-httplib, which is slow to compile.

namespace retrotex::viewer {

inline constexpr std::size_t request_limit_bytes = 8 << 20;

enum class Status : std::uint16_t {
  bad_request = 400,
  forbidden = 403,
  not_found = 404,
  conflict = 409,
  gone = 410,
  length_required = 411,
  too_large = 413,
};

/// Ends a request, with a message for the user. Any other exception does so as a bad request.
class Refusal : public std::runtime_error {
 public:
  Refusal(Status refused_as, const std::string& message) : std::runtime_error(message), status(refused_as) {}
  Status status;
};

struct Request {
  /// The method, a space and the path after the token: "GET api/listing".
  std::string route;
  const std::multimap<std::string, std::string>& query;
  const std::string& body;

  /// These throw Refusal unless the query has such a value.
  const std::string& text(const std::string& name) const;
  std::uint64_t number(const std::string& name) const;
};

/// Throws Refusal unless `text` is a whole number from 0.
std::uint64_t parse_number(std::string_view text);

struct Reply {
  std::string type;
  std::uint64_t size_bytes = 0;
  /// Gives some of the bytes from this offset on, valid until the next call. Giving none breaks off the reply.
  std::function<std::string_view(std::uint64_t offset)> read;

  static Reply of(std::string type, std::string content);
};

/// Listens on 127.0.0.1, and passes on only requests that have this run's token and come from no other site.
class HttpServer {
 public:
  /// Starts serving on other threads. With port 0 the system picks one. Throws UsageError if the port cannot be had.
  HttpServer(std::uint16_t port, std::function<Reply(const Request&)> answer);
  /// Waits for the requests in work.
  ~HttpServer();

  /// The page's address, which holds the token.
  std::string url() const;
  /// An address that leads there once. Other users can read a browser's command line, so it must not get the token.
  std::string single_use_url() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace retrotex::viewer
