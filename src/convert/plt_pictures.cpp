#include "convert/plt_pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "codecs/tints.hpp"
#include "containers/palette.hpp"
#include "core/buffer.hpp"
#include "core/findings/plt.hpp"

namespace retrotex {
namespace {

// A blend of two marks stays 90 from any third, while an upscaler or a JPEG moves a flat colour by far less than this.
constexpr int mark_tolerance = 40;
// Upscalers give grey a cast of a few levels.
constexpr std::uint64_t most_mean_cast = 16;
constexpr std::uint8_t least_solid_alpha = 128;
constexpr std::uint8_t unclaimed = 255;

std::span<const Rgba> all_texels(const Image& image) {
  return {image.view().row(0), image.size().area()};
}

int squared_distance(Rgba first, Rgba second) {
  const int red = first.red - second.red, green = first.green - second.green, blue = first.blue - second.blue;
  return red * red + green * green + blue * blue;
}

bool is_near_mark(Rgba colour, std::size_t layer) {
  return squared_distance(colour, plt_layers[layer].mark) <= mark_tolerance * mark_tolerance;
}

std::vector<std::uint8_t> layers_marked_in(const Image& picture) {
  std::array<bool, plt_layer_count> is_marked{};
  Rgba last{};
  for (const Rgba colour : all_texels(picture)) {
    if (colour == last || colour.alpha < least_solid_alpha) continue;
    last = colour;
    for (std::size_t layer = 0; layer < plt_layer_count; ++layer) is_marked[layer] |= is_near_mark(colour, layer);
  }
  std::vector<std::uint8_t> layers;
  for (std::uint8_t layer = 0; layer < plt_layer_count; ++layer) {
    if (is_marked[layer]) layers.push_back(layer);
  }
  return layers;
}

// Blends lie along edges, so a patch of a colour that is no mark was painted.
void report_foreign_patch(const Image& picture, const Bytes& layers, Findings& findings) {
  const ImageView view = picture.view();
  for (std::uint32_t y = 1; y + 1 < view.size.height; ++y) {
    const Rgba *above = view.row(y - 1), *row = view.row(y), *below = view.row(y + 1);
    for (std::uint32_t x = 1; x + 1 < view.size.width; ++x) {
      const Rgba colour = row[x];
      const std::uint8_t layer = layers.data()[std::size_t{y} * view.size.width + x];
      if (layer == unclaimed || is_near_mark(colour, layer)) continue;
      if (row[x - 1] != colour || row[x + 1] != colour || above[x] != colour || below[x] != colour) continue;
      findings.push_back(plt_finding(
          "plt-foreign-colour",
          fmt::format("the layer picture has a patch of #{:02X}{:02X}{:02X} at {},{}, which is no layer's colour and "
                      "was taken for {}",
                      colour.red, colour.green, colour.blue, x, y, plt_layers[layer].name)));
      return;
    }
  }
}

Bytes layers_in_picture(const Image& picture, Findings& findings) {
  const std::vector<std::uint8_t> marked = layers_marked_in(picture);
  if (marked.empty()) {
    throw Error(plt_finding("plt-no-layer-colours", "the layer picture has none of the ten layer colours"));
  }
  const auto nearest_layer = [&](Rgba colour) {
    if (colour.alpha < least_solid_alpha) return unclaimed;
    return *std::ranges::min_element(
        marked, {}, [&](std::uint8_t layer) { return squared_distance(colour, plt_layers[layer].mark); });
  };
  Buffer layers(picture.size().area());
  std::uint8_t* next = layers.data();
  Rgba last{};
  std::uint8_t layer = unclaimed;
  for (const Rgba colour : all_texels(picture)) {
    if (colour != last) layer = nearest_layer(colour);
    last = colour;
    *next++ = layer;
  }
  Bytes finished = std::move(layers).finish();
  report_foreign_patch(picture, finished, findings);
  return finished;
}

void require_grey(const Image& shade) {
  std::uint64_t cast = 0;
  std::uint64_t solid_texels = 0;
  for (const Rgba colour : all_texels(shade)) {
    if (colour.alpha < least_solid_alpha) continue;
    cast += std::max({colour.red, colour.green, colour.blue}) - std::min({colour.red, colour.green, colour.blue});
    ++solid_texels;
  }
  if (cast <= most_mean_cast * solid_texels) return;
  throw Error(plt_finding("plt-shade-not-grey", "the picture is in colour, but a PLT holds only shades of grey"));
}

std::array<Rgba, 256> palette_row(const PltLayer& layer, std::uint8_t colour, const ConvertContext& context) {
  const std::optional<Texture> palette = context.find_palette ? context.find_palette(layer.palette) : std::nullopt;
  if (!palette) {
    throw Error(plt_finding("plt-palette-missing", fmt::format("its {} needs the palette {}.tga, which was not found",
                                                               layer.name, layer.palette)));
  }
  std::array<Rgba, 256> row{};
  const Size size = palette->info().size;
  if (size.width != row.size() || colour >= size.height) {
    throw Error(plt_finding("plt-colour-missing", fmt::format("{} is {}, so it has no colour {} of 256 shades",
                                                              layer.palette, size_text(size), colour)));
  }
  std::copy_n(palette->decode().view().row(colour), row.size(), row.begin());
  return row;
}

}  // namespace

Texture shade_picture_of(const PltPlanes& planes, std::optional<Txi> txi) {
  return Texture({.info = {.format = PixelFormat::grey, .size = planes.size, .loose_txi = std::move(txi)},
                  .encoding = Encoding::of(PixelFormat::grey),
                  .surfaces = {planes.shades}});
}

TextureData layers_picture_of(const PltPlanes& planes) {
  std::array<Rgba, plt_layer_count> marks{};
  std::ranges::transform(plt_layers, marks.begin(), &PltLayer::mark);
  return {.info = {.format = PixelFormat::p8, .size = planes.size},
          .encoding = palette_encoding(marks),
          .surfaces = {planes.layers}};
}

PltPlanes planes_from_pictures(const Texture& shade, const ConvertContext& context, Findings& findings,
                               const Executor& executor) {
  const Image picture = shade.decode(0, 0, executor);
  require_grey(picture);
  const Texture& source = context.layers ? *context.layers : context.like.value();
  const Bytes given =
      context.layers ? layers_in_picture(source.decode(0, 0, executor), findings) : PltPlanes::of(source.data()).layers;
  const Bytes scaled = scale_nearest(given, source.info().size, picture.size());

  Buffer shades(scaled.size());
  Buffer layers(scaled.size());
  std::size_t texel = 0;
  for (const Rgba colour : all_texels(picture)) {
    const std::uint8_t layer = scaled.data()[texel];
    const bool is_clear = colour.alpha < least_solid_alpha || layer == unclaimed;
    const int brightness = (30 * colour.red + 59 * colour.green + 11 * colour.blue + 50) / 100;
    shades.data()[texel] = is_clear ? plt_hole_shade : static_cast<std::uint8_t>(brightness);
    layers.data()[texel++] = is_clear ? 0 : layer;
  }
  return {picture.size(), std::move(shades).finish(), std::move(layers).finish()};
}

Image tinted_picture_of(const PltPlanes& planes, const PltColours& colours, const ConvertContext& context) {
  Tints tints = preview_tints();
  for (std::size_t layer = 0; layer < plt_layer_count && !colours.are_made_up; ++layer) {
    if (planes.layers.text().find(static_cast<char>(layer)) == std::string_view::npos) continue;
    tints[layer] = palette_row(plt_layers[layer], colours.rows[layer], context);
  }
  Image picture(planes.size);
  decode_tinted(tints, planes.joined().surface(0, 0).span(), picture.edit().flipped());
  return picture;
}

}  // namespace retrotex
