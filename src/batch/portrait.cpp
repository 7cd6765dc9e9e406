#include "retrotex/portrait.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/byte_source.hpp"
#include "core/findings/batch.hpp"
#include "core/surface_layout.hpp"
#include "core/text.hpp"
#include "games/portraits.hpp"
#include "imaging/resample.hpp"
#include "imaging/sheet.hpp"
#include "outputs/target.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

constexpr std::string_view prefix = "po_";
constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyz0123456789_";

Image on_black(ImageView picture) {
  Image image = Image::copy_of(picture);
  for (Rgba& texel : std::span(image.edit().first_row, picture.size.area())) {
    const auto dimmed = [&](int value) { return static_cast<std::uint8_t>((value * texel.alpha + 127) / 255); };
    texel = {dimmed(texel.red), dimmed(texel.green), dimmed(texel.blue), 255};
  }
  return image;
}

Image shown_part(const Image& picture, const std::optional<Crop>& named) {
  const Size size = picture.size();
  const Crop crop = named.value_or(Crop{0, 0, size});
  if (crop.size.area() == 0 || std::uint64_t{crop.x} + crop.size.width > size.width ||
      std::uint64_t{crop.y} + crop.size.height > size.height) {
    throw Error(batch_finding("crop-outside", fmt::format("a crop of {} at {},{} does not lie within the picture's {}",
                                                          size_text(crop.size), crop.x, crop.y, size_text(size))));
  }
  const Crop narrowed = default_portrait_crop(crop.size);
  return on_black(picture.view().cropped(crop.x + narrowed.x, crop.y + narrowed.y, narrowed.size));
}

}  // namespace

Crop default_portrait_crop(Size picture) {
  const auto scaled = [](std::uint32_t side, std::uint64_t to, std::uint64_t from, std::uint32_t most) {
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(std::max<std::uint64_t>((side * to + from / 2) / from, 1), most));
  };
  const Size size{scaled(picture.height, portrait_shape.width, portrait_shape.height, picture.width),
                  scaled(picture.width, portrait_shape.height, portrait_shape.width, picture.height)};
  return {(picture.width - size.width) / 2, (picture.height - size.height) / 2, size};
}

std::string portrait_name_from(std::string_view path) {
  std::string name = ascii_lower(stem_of(path));
  std::ranges::replace_if(
      name, [](char letter) { return letter == ' ' || letter == '-' || letter == '.'; }, '_');
  if (!name.starts_with(prefix)) return name;
  name.erase(0, prefix.size());
  const bool has_size_letter =
      name.size() > 2 && name[name.size() - 2] == '_' && portrait_letters.find(name.back()) != std::string_view::npos;
  return has_size_letter ? name.substr(0, name.size() - 2) : name;
}

void validate(const PortraitOptions& options) {
  if (options.name.empty() || ascii_lower(options.name).find_first_not_of(name_letters) != std::string::npos) {
    throw UsageError(
        fmt::format("a portrait's name may have only the letters a to z, digits and _, so \"{}\" needs another --name",
                    options.name));
  }
  if (options.name.size() > longest_portrait_name) {
    throw UsageError(
        fmt::format("\"{}\" has {} characters, and a portrait's name may have {}, since the game keeps 16 of "
                    "po_NAME_h; give a shorter --name",
                    options.name, options.name.size(), longest_portrait_name));
  }
  if (options.scale < 1 || options.scale > largest_portrait_scale) {
    throw UsageError(
        fmt::format("--scale takes a whole number from 1 to {}, not {}", largest_portrait_scale, options.scale));
  }
}

std::vector<PortraitFile> make_portraits(const Texture& picture, const PortraitOptions& options,
                                         const Executor& executor) {
  validate(options);
  const Image face = shown_part(picture.decode(0, 0, executor), options.crop);
  const ResampleOptions lanczos{
      .filter = Filter::lanczos, .horizontal_edge = Edge::clamp, .vertical_edge = Edge::clamp};
  std::vector<PortraitFile> files;
  for (std::size_t index = 0; index < portrait_letters.size(); ++index) {
    const std::uint32_t width = portrait_canvas(index).width * options.scale;
    const Image shown =
        resize(face.view(), {width, width * portrait_shape.height / portrait_shape.width}, lanczos, executor);
    const Texture canvas = Texture::from_image(padded_below(shown.view(), {width, 2 * width}));
    files.push_back({fmt::format("{}{}_{}.tga", prefix, ascii_lower(options.name), portrait_letters[index]),
                     convert(canvas, {.kind = Kind::tga, .format = PixelFormat::rgb}, {}, executor).file});
  }
  return files;
}

BatchSummary save_portraits(std::span<const PortraitFile> files, const BatchOptions& options, const Executor& executor,
                            const BatchObserver& observer) {
  if (target_of(options.output).takes_one_texture()) {
    throw UsageError("a portrait is five files, so the output must be a folder or a HAK");
  }
  std::vector<Input> inputs;
  for (const PortraitFile& file : files) {
    inputs.push_back({.file = {.path = file.file_name, .source = std::make_shared<MemorySource>(file.file)},
                      .relative_path = file.file_name,
                      .name = std::string(stem_of(file.file_name))});
  }
  return convert_batch(inputs, options, executor, observer);
}

}  // namespace retrotex
