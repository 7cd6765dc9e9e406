#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "common/json.hpp"
#include "viewer/export.hpp"
#include "viewer/http.hpp"
#include "viewer/listing.hpp"
#include "viewer/trial.hpp"

namespace retrotex::viewer {

/// The latest of something that requests share. A request keeps the one that it got, even if another replaces it.
template <class Value>
class Latest {
 public:
  struct Numbered {
    std::uint64_t serial = 0;
    std::shared_ptr<Value> value;
  };

  /// Gives its serial.
  std::uint64_t set(std::shared_ptr<Value> value) {
    const std::lock_guard lock(mutex_);
    latest_.value.swap(value);
    return ++latest_.serial;
  }

  Numbered get() const {
    const std::lock_guard lock(mutex_);
    return latest_;
  }

  /// Throws Refusal if it has been replaced.
  std::shared_ptr<Value> at(std::uint64_t serial) const {
    Numbered latest = get();
    if (latest.value && latest.serial == serial) return std::move(latest.value);
    throw Refusal(Status::conflict, "another tab has taken over; reload this one");
  }

 private:
  mutable std::mutex mutex_;
  Numbered latest_;
};

/// The texture in the inspector, kept so that each of its surfaces costs only the decoding.
struct OpenTexture {
  std::uint64_t listing;
  std::uint64_t id;
  Texture texture;
  std::optional<Texture> frames;  ///< If it is a sheet of them.
};

/// All that the server remembers between requests.
struct Session {
  Executor executor;
  Latest<const Listing> listing;
  Latest<Drop> drop;
  Latest<const OpenTexture> texture;
  Latest<const Trial> trial;
  Latest<Export> exporting;
};

/// By Request::route. api.d.ts describes the replies.
using Routes = std::map<std::string, Reply (*)(Session&, const Request&)>;

Routes opening_routes();
Routes viewing_routes();
Routes converting_routes();

Reply json_reply(const apps::Json& json);

/// The fields of `Summary` in api.d.ts.
apps::Json summary_json(const Description& description);

/// Pictures go to the page as raw RGBA after their width and height, since a browser's decoders change texels.
void append_picture(std::string& reply, const Image& picture);
/// In place of a picture: a width of 0, the message's length and the message.
void append_failure(std::string& reply, std::string_view message);
Reply binary_reply(std::string bytes);

}  // namespace retrotex::viewer
