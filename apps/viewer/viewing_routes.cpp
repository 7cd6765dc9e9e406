// What the gallery and the inspector show.

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "retrotex/installs.hpp"
#include "retrotex/mod.hpp"
#include "retrotex/plt.hpp"
#include "retrotex/preview.hpp"
#include "retrotex/text.hpp"
#include "viewer/report.hpp"
#include "viewer/session.hpp"

namespace retrotex::viewer {
namespace {

using apps::Json;

constexpr std::size_t most_thumbnails = 64;
constexpr std::uint64_t largest_thumbnail_side = 512;

std::span<const Input> piece_in(const Listing& listing, const Request& request) {
  const std::span rest = listing.textures().subspan(std::min(request.number("first"), listing.textures().size()));
  return rest.first(std::min(request.number("count"), rest.size()));
}

Reply send_summaries(Session& session, const Request& request) {
  const auto listing = session.listings.at(request.number("listing"));
  Json summaries = Json::array();
  describe_inputs(piece_in(*listing, request), {}, session.executor, [&](const Input&, Description description) {
    if (description.info) description.findings = without_details(description.info->findings);
    summaries.push_back(summary_json(description));
  });
  return json_reply(summaries);
}

// Apart from the summaries, since the first of these waits for every model and table to be read.
Reply send_purposes(Session& session, const Request& request) {
  const auto listing = session.listings.at(request.number("listing"));
  Json purposes = Json::array();
  const auto add = [&](const Input& input, const Description& description) {
    Json& purpose = purposes.emplace_back();
    if (!description.purpose) return;
    purpose = {{"role", name_of(description.purpose->role)},
               {"users", description.purpose->used_by.size()},
               {"is_hidden", !shadowing_files_of(input).empty()}};
  };
  describe_inputs(piece_in(*listing, request), {}, session.executor, add, Purposes::wanted);
  return json_reply(purposes);
}

/// The frames or faces that a game would cut from a plain texture.
std::optional<Texture> layers_of_sheet(const Texture& sheet, const Executor& executor) {
  const TextureInfo& info = sheet.info();
  const bool is_strip = info.layers == 1 && info.size.height == 6 * info.size.width;
  if (!is_strip || !info.txi().value_or(Txi()).is_on("cube")) return frames_of_sheet(sheet, executor);
  const Texture strip = Texture::from_image(sheet.decode(0, 0, executor), Txi("cube 1\r\n"));
  const ConvertOptions as_cube{.kind = Kind::tpc, .format = PixelFormat::rgba, .mips = 1, .sheet = Sheet::game};
  return Texture::read(convert(strip, as_cube, {}, executor).file);
}

Reply send_thumbnails(Session& session, const Request& request) {
  const auto listing = session.listings.at(request.number("listing"));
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
      const Texture texture = read_input(*inputs[index]);
      append_picture(pictures[index], thumbnail(layers_of_sheet(texture, Executor::serial()).value_or(texture), side));
    } catch (const Error& error) {
      append_failure(pictures[index], error.finding().message);
    }
  });
  std::string reply;
  for (const std::string& picture : pictures) reply += picture;
  return binary_reply(std::move(reply));
}

std::shared_ptr<const OpenTexture> open_texture(Session& session, const Request& request) {
  const std::uint64_t serial = request.number("listing");
  const std::uint64_t id = request.number("id");
  const Texture texture = read_input(session.listings.at(serial)->texture(id));
  auto open =
      std::make_shared<const OpenTexture>(OpenTexture{serial, id, texture, layers_of_sheet(texture, session.executor)});
  session.textures.add(open);
  return open;
}

std::string colour_text(Rgba colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

/// The page tints a PLT itself, from its shade as red and its layer as green.
Image shades_and_layers(const Texture& plt) {
  const Size size = plt.info().size;
  const std::uint8_t* stored = plt.surface().data();
  Image picture(size, Rgba{});
  for (std::uint32_t rows_left = size.height; rows_left > 0; --rows_left) {
    const auto row = picture.edit().row(rows_left - 1);
    for (std::uint32_t x = 0; x < size.width; ++x, stored += 2) row[x] = {stored[0], plt_layer_of(stored[1]), 0, 255};
  }
  return picture;
}

Json plt_layers_json(const Texture& plt) {
  std::array<bool, plt_layer_count> is_used{};
  const Bytes& stored = plt.surface();
  for (std::size_t at = 1; at < stored.size(); at += 2) is_used.at(plt_layer_of(stored.data()[at])) = true;
  Json layers = Json::array();
  for (std::size_t number = 0; number < plt_layers.size(); ++number) {
    const PltLayer& layer = plt_layers.at(number);
    if (!is_used.at(number)) continue;
    layers.push_back({{"number", number},
                      {"name", layer.name},
                      {"palette", layer.palette},
                      {"has_hole", layer.has_hole},
                      {"colour", colour_text(layer.preview_tint)}});
  }
  return layers;
}

Json details_json(const OpenTexture& open) {
  const TextureInfo& info = open.texture.info();
  Json details = apps::json_of(info);
  details.update(summary_json({info, info.findings}));
  details.erase("txi");
  if (const std::optional<double> fps = info.txi().value_or(Txi()).number("fps")) details["fps"] = *fps;
  if (open.layers) {
    details["sheet"] = {{"layout", name_of(open.layers->info().layout)}, {"layers", open.layers->info().layers}};
  }
  for (const Rgba& colour : open.texture.colour_table()) details["colour_table"].push_back(colour_text(colour));
  if (info.kind == Kind::plt) details["plt_layers"] = plt_layers_json(open.texture);
  return details;
}

Reply send_details(Session& session, const Request& request) {
  const auto listing = session.listings.at(request.number("listing"));
  const Input& input = listing->texture(request.number("id"));
  Json details;
  try {
    details = details_json(*open_texture(session, request));
  } catch (const Error& error) {
    details = summary_json({.findings = {error.finding()}});
  }
  details["path"] = listing->source().shown(input.file.path);
  details["command"] = listing->source().command("info", {&input.file.path, 1});
  return json_reply(details);
}

std::uint32_t index_in(const Request& request, const std::string& name) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(request.number(name), UINT32_MAX));
}

Image surface_of(const OpenTexture& open, const Request& request, const Executor& executor) {
  const std::uint32_t level = index_in(request, "level");
  const std::string& layer = request.text("layer");
  if (open.texture.info().kind == Kind::plt) return shades_and_layers(open.texture);
  if (layer == "sheet") return open.texture.decode(0, level, executor);
  const Texture layers = open.layers.value_or(open.texture);
  return layer == "net" ? cube_net(layers, level) : layers.decode(index_in(request, "layer"), level, executor);
}

Reply send_surface(Session& session, const Request& request) {
  auto open = session.textures.latest();
  if (!open || open->listing != request.number("listing") || open->id != request.number("id")) {
    open = open_texture(session, request);
  }
  std::string reply;
  append_picture(reply, surface_of(*open, request, session.executor));
  return binary_reply(std::move(reply));
}

// A HAK may replace a palette, so what is open comes before the game's own.
Reply send_palette(Session& session, const Request& request) {
  const auto listing = session.listings.at(request.number("listing"));
  std::call_once(session.palettes_listed, [&] {
    std::vector<std::string> paths;
    for (const Install& install : find_installs()) {
      if (install.game == Game::nwn || install.game == Game::nwnee) paths.push_back(install.path);
    }
    session.installed_palettes = list_inputs(paths, {.match = {"pal_*"}});
  });
  std::string reply;
  const auto is_wanted = [&](const Input& input) {
    return input.type == InputType::texture && fold_case(input.name) == request.text("name");
  };
  for (const std::span<const Input> inputs :
       {listing->textures(), std::span<const Input>(session.installed_palettes)}) {
    const auto found = std::ranges::find_if(inputs, is_wanted);
    if (found != inputs.end() && reply.empty()) append_picture(reply, read_input(*found).decode());
  }
  return binary_reply(std::move(reply));
}

}  // namespace

Routes viewing_routes() {
  return {{"GET api/summaries", send_summaries},   {"GET api/purposes", send_purposes},
          {"GET api/thumbnails", send_thumbnails}, {"GET api/texture", send_details},
          {"GET api/surface", send_surface},       {"GET api/palette", send_palette}};
}

}  // namespace retrotex::viewer
