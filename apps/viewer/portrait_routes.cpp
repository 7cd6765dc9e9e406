// The portrait maker.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "retrotex/portrait.hpp"
#include "retrotex/preview.hpp"
#include "viewer/report.hpp"
#include "viewer/session.hpp"
#include "viewer/typed_path.hpp"

namespace retrotex::viewer {
namespace {

using apps::Json;

constexpr std::uint32_t shown_side_texels = 1024;

/// What the form asks for. The command and the files both come from this, so they cannot disagree.
struct PortraitOrder {
  std::shared_ptr<const Listing> listing;
  std::uint64_t id = 0;
  PortraitOptions options;
  BatchOptions saving;
  std::string overwrite;  ///< The name of the option, if any.

  std::vector<PortraitFile> make(const Executor& executor) const {
    return make_portraits(read_input(listing->texture(id)), options, executor);
  }

  Command command() const {
    Command words = listing->source().command("portrait", {&listing->texture(id).file.path, 1});
    append(words, {"-o", saving.output, "--name=" + options.name});
    if (const std::optional<Crop>& crop = options.crop) {
      append(words, {"--crop", fmt::format("{},{},{},{}", crop->x, crop->y, crop->size.width, crop->size.height)});
    }
    if (options.scale != 1) append(words, {"--scale", std::to_string(options.scale)});
    if (!overwrite.empty()) words.push_back("--" + overwrite);
    return words;
  }
};

PortraitOrder order_in(const Session& session, const Request& request) {
  const Json form = Json::parse(request.body);
  const Json& crop = form.at("crop");
  PortraitOrder order{session.listings.at(form.at("listing")),
                      form.at("id"),
                      {form.at("name"), Crop{crop.at(0), crop.at(1), {crop.at(2), crop.at(3)}}, form.at("scale")},
                      {.output = typed_path(form.value("output", ""))},
                      form.value("overwrite", "")};
  if (order.saving.output.empty()) order.saving.output = "portraits";
  if (!order.overwrite.empty()) set_option(order.saving, order.overwrite, "");
  return order;
}

Reply send_picture(Session& session, const Request& request) {
  const auto listing = session.listings.at(request.number("listing"));
  const Input& input = listing->texture(request.number("id"));
  const Texture texture = read_input(input);
  const Size size = texture.info().size;
  const Crop crop = default_portrait_crop(size);
  auto picture = std::make_shared<std::string>();
  append_picture(*picture, thumbnail(Texture::from_image(texture.decode(0, 0, session.executor)), shown_side_texels,
                                     session.executor));
  return json_reply({{"pictures", session.previews.add(picture)},
                     {"width", size.width},
                     {"height", size.height},
                     {"crop", {crop.x, crop.y, crop.size.width, crop.size.height}},
                     {"name", portrait_name_from(input.file.path)}});
}

Reply make_preview(Session& session, const Request& request) {
  auto pictures = std::make_shared<std::string>();
  std::vector<std::string> names;
  for (const PortraitFile& portrait : order_in(session, request).make(session.executor)) {
    append_picture(*pictures, Texture::read(portrait.file, {.name = portrait.file_name}).decode());
    names.push_back(portrait.file_name);
  }
  return json_reply({{"pictures", session.previews.add(pictures)}, {"names", names}});
}

Reply send_command(Session& session, const Request& request) {
  return json_reply(order_in(session, request).command());
}

Reply start_saving(Session& session, const Request& request) {
  PortraitOrder order = order_in(session, request);
  const auto download = request.query.contains("download") ? std::make_shared<Download>(order.saving.output) : nullptr;
  if (download) order.saving = {.output = download->output(), .keeps_record = false};
  return start_writing(session, "Making portraits", [&session, order, download](Job& job) {
    Report report(order.listing->source());
    const BatchSummary summary =
        save_portraits(order.make(session.executor), order.saving, session.executor, report.observer(job));
    Json outcome = report.json();
    // To a batch, a finished file that it only stores is a copy.
    outcome["counts"].erase("copied");
    outcome["counts"]["saved"] = summary.copied;
    outcome.update(
        {{"output", order.saving.output}, {"output_bytes", summary.output_bytes}, {"cancelled", summary.cancelled}});
    if (download) offer_download(session, download, report.outputs(), outcome);
    job.publish(std::move(outcome));
    session.listings.clear();
  });
}

}  // namespace

Routes portrait_routes() {
  return {{"GET api/portrait-picture", send_picture},
          {"POST api/portrait-preview", make_preview},
          {"POST api/portrait-command", send_command},
          {"POST api/portraits", start_saving}};
}

}  // namespace retrotex::viewer
