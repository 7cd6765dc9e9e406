#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "common/json.hpp"
#include "viewer/download.hpp"
#include "viewer/http.hpp"
#include "viewer/job.hpp"
#include "viewer/listing.hpp"
#include "viewer/recent.hpp"

namespace retrotex::viewer {

/// The texture in the inspector, kept so that each of its surfaces costs only the decoding.
struct OpenTexture {
  std::uint64_t listing;
  std::uint64_t id;
  Texture texture;
  std::optional<Texture> layers;  ///< If it is a sheet of frames or faces.
};

/// All that the server remembers between requests. What a tab shows is in that tab's address.
struct Session {
  /// What the command line named.
  Source start;
  Executor executor;
  std::mutex settings_mutex;
  /// Those of any NWN on this computer, listed when a PLT first needs them.
  std::vector<Input> installed_palettes;
  std::once_flag palettes_listed;
  /// Held while a TXI is saved, and while a job that writes is started or forgotten.
  std::mutex write_mutex;
  /// Whatever writes a file forgets these. Each tab then lists its own places again.
  Recent<const Listing> listings{6, "the files have changed"};
  Recent<Drop> drops{3, "those dropped files are no longer kept; drop them again"};
  Recent<const OpenTexture> textures{1, ""};
  /// Replies of pictures that wait to be fetched.
  Recent<const std::string> previews{2, "another tab has made a preview meanwhile"};
  Recent<const Download> downloads{2, "that download is no longer kept"};
  // Jobs use all of the above, so they must end first.
  Recent<Job> reading{8, "other tabs have started too much work"};
  /// It stays until its report is closed.
  Recent<Job> writing{1, ""};
};

/// By Request::route. api.d.ts describes the replies.
using Routes = std::map<std::string, Reply (*)(Session&, const Request&)>;

Routes checking_routes();
Routes converting_routes();
Routes job_routes();
Routes opening_routes();
Routes place_routes();
Routes portrait_routes();
Routes txi_routes();
Routes viewing_routes();

/// Replies with the job's serial.
Reply start_reading(Session& session, std::string title, Job::Work work);
/// Throws Refusal while another job writes.
Reply start_writing(Session& session, std::string title, Job::Work work);

/// Packs the files, if there are any, and names the download in a job's outcome in place of its `output`.
void offer_download(Session& session, const std::shared_ptr<Download>& download, const std::vector<std::string>& files,
                    apps::Json& outcome);

Reply json_reply(const apps::Json& json);

/// The fields of `Summary` in api.d.ts.
apps::Json summary_json(const Description& description);

/// Pictures go to the page as raw RGBA after their width and height, since a browser's decoders change texels.
void append_picture(std::string& reply, const Image& picture);
/// In place of a picture: a width of 0, the message's length and the message.
void append_failure(std::string& reply, std::string_view message);
Reply binary_reply(std::string bytes);

}  // namespace retrotex::viewer
