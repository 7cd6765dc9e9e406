#include <algorithm>

#include "containers/container.hpp"
#include "retrotex/convert.hpp"
#include "retrotex/inspect.hpp"
#include "target.hpp"

namespace retrotex::fuzz {
namespace {

// Small textures take every path that large ones do, thousands of times as often.
constexpr std::size_t most_converted_texels = 1024;

Texture read_back(const Converted& output) {
  return Texture::read(output.file, {.name = "a." + std::string(extension_of(output.info.kind)),
                                     .loose_txi = output.info.loose_txi,
                                     .dds_row_order = output.info.row_order});
}

std::optional<Texture> converted(const Texture& input, const ConvertOptions& options,
                                 const ConvertContext& context = {}) {
  const auto output = unless_refused([&] { return convert(input, options, context); });
  if (!output) return {};
  Texture texture = read_back(*output);
  const TextureInfo& info = texture.info();
  require(info.kind == target_kind(input.info().kind, options,
                                   context.like ? std::optional(context.like->info().kind) : std::nullopt, {},
                                   input.info().txi()),
          "the output is of the kind asked for");
  require(info.format == options.format.value_or(info.format) || info.kind == Kind::dds || info.kind == Kind::plt ||
              is_picture(info.kind),
          "the output has the format asked for");
  return texture;
}

bool same_texels(const Texture& first, const Texture& second) {
  const std::optional<PixelDistance> distance = compare_textures(first, second).distance;
  return distance && distance->max_error == 0;
}

ConvertOptions any_options(Choices& choices) {
  ConvertOptions options{.kind = choices.maybe(Kind::tpc),
                         .game = choices.maybe(Game::voodoo5),
                         .quality = choices.maybe(Quality::best),
                         .mip_filter = choices.maybe(Filter::lanczos),
                         .flip = choices.flag(),
                         .dither = choices.maybe(Dither::diffusion).value_or(Dither::none),
                         .alpha = choices.maybe(AlphaUse::cutout).value_or(AlphaUse::keep),
                         .level = choices.maybe(3U),
                         .layer = choices.maybe(6U),
                         .sheet = choices.maybe(Sheet::tga2tpc)};
  const auto formats = container_of(options.kind.value_or(Kind::tpc)).formats;
  if (const auto index = choices.maybe(formats.size() - 1)) options.format = formats[*index];
  if (const auto mips = choices.maybe(3U)) options.mips = *mips == 0 ? all_levels : *mips;
  if (const auto side = choices.maybe(15U)) options.max_size = *side + 1;
  if (const auto width = choices.maybe(19U)) {
    options.resize = *width == 0 ? nearest_size : Size{*width, choices.below(24) + 1};
  }
  if (choices.flag()) options.gamma = 2.2F;
  if (choices.flag()) options.alpha_mean = 0.25F;
  return options;
}

std::optional<Texture> converted_anyhow(const Texture& input, Choices& choices, ConvertContext context = {}) {
  const ConvertOptions options = any_options(choices);
  context.role = static_cast<Role>(choices.below(3));
  try {
    validate(options);
  } catch (const UsageError&) {
    return {};
  }
  return converted(input, options, context);
}

void rewrite(const Texture& texture, Choices& /*choices*/) {
  if (const Bytes& file = texture.data().file; !file.empty()) {
    require(convert(texture, {}).file == file, "converting with no options gives the same bytes");
  }
  // Without its file, the texture has to go through its container's writer.
  TextureData data = texture.data();
  data.file = {};
  const auto rewritten = converted(Texture(std::move(data)), {});
  if (rewritten && !is_picture(texture.info().kind) && rewritten->info().format != texture.info().format) return;
  require(!rewritten || same_texels(texture, *rewritten), "rewriting keeps the texels");
}

void export_plt_and_return(const Texture& texture) {
  const Converted pair = convert(texture, {.kind = Kind::png});
  const Converted back = convert(read_back(pair), {}, {.like = texture, .layers = Texture::read(pair.layers_picture)});
  require(same_texels(texture, read_back(back)), "the two pictures of a PLT hold all of it");
  require(texture.data().file.empty() || back.file == texture.data().file, "they return to the identical file");
}

void export_and_return(const Texture& texture, Choices& choices) {
  if (texture.info().kind == Kind::plt) return export_plt_and_return(texture);
  const auto exported = converted(texture, {.kind = choices.flag() ? Kind::tga : Kind::png});
  require(exported && same_texels(texture, *exported), "an export has the same texels");
  if (texture.data().file.empty()) return;
  const auto back = converted(*exported, {}, {.like = texture});
  require(back && back->data().file == texture.data().file, "an unedited export returns to the identical file");
}

void rewrap(const Texture& texture, Choices& choices) {
  const TextureInfo& info = texture.info();
  const auto kind = static_cast<Kind>(choices.below(6));
  const bool flip = choices.flag();
  auto output = converted(texture, {.kind = kind, .flip = flip});
  if (output && flip) output = converted(*output, {.flip = true});
  const bool flips_exactly = !is_block_format(info.format) || info.size.height % 4 == 0;
  // DXT1's selector 3 changes its meaning between containers.
  if (!output || output->info().format != info.format || info.format == PixelFormat::dxt1 || !flips_exactly ||
      output->info().layout != info.layout) {
    return;
  }
  require(same_texels(texture, *output), "another container and two flips keep the texels");
}

// The first output serves as an edited picture or as another original, whichever way round.
void convert_twice(const Texture& texture, Choices& choices) {
  const std::uint32_t use = choices.below(4);
  const auto output = converted_anyhow(texture, choices);
  if (!output) return;
  difference_picture(texture, *output);
  if (use == 1) converted(*output, {}, {.like = texture});
  if (use == 2) converted_anyhow(*output, choices, {.like = texture});
  if (use == 3) converted_anyhow(texture, choices, {.like = output});
}

}  // namespace

void exercise_texture(const Texture& texture, Choices& choices) {
  const TextureInfo& info = texture.info();
  const TextureData& data = texture.data();
  require(data.surfaces.size() == std::size_t{info.layers} * info.levels, "every surface is there");
  for (std::size_t index = 0; index < data.surfaces.size(); ++index) {
    require(data.surfaces[index].size() == surface_bytes(data.encoding, data.level_size(index % info.levels)),
            "every surface is whole");
  }
  if (info.size.area() * info.layers > most_converted_texels) return;

  const std::uint32_t level = choices.below(info.levels);
  require(texture.decode(info.layers - 1, level).size() == texture.level_size(level), "a level has its size");
  check_texture(texture, choices.maybe(Game::voodoo5), "a_n");
  constexpr std::array steps{rewrite, export_and_return, rewrap, convert_twice};
  steps[choices.below(steps.size())](texture, choices);
}

}  // namespace retrotex::fuzz
