#include "convert/plt_conversion.hpp"

#include <fmt/format.h>

#include <utility>

#include "containers/surface_index.hpp"
#include "convert/applicability.hpp"
#include "convert/execute.hpp"
#include "convert/plt_pictures.hpp"
#include "convert/size_choice.hpp"
#include "convert/txi_choice.hpp"
#include "core/findings/conversion.hpp"
#include "core/findings/plt.hpp"

namespace retrotex {
namespace {

bool is_plt(const TextureInfo* texture) {
  return texture != nullptr && texture->kind == Kind::plt;
}

bool has_layers(const TextureInfo& input, const ConvertContext& context) {
  return is_plt(&input) || context.layers;
}

/// Otherwise the output is an ordinary texture: of the tinted picture, or of an input whose original alone is a PLT.
bool keeps_layers(const TextureInfo& input, const ConvertOptions& options, const ConvertContext& context, Kind output) {
  return output == Kind::plt || (has_layers(input, context) && !options.colours);
}

ConvertContext without_plt(ConvertContext context) {
  context.layers.reset();
  if (context.like && is_plt(&context.like->info())) context.like.reset();
  return context;
}

ConvertOptions with_kind(ConvertOptions options, Kind kind) {
  options.kind = kind;
  return options;
}

OutputSpec decide_as_ordinary(const Request& request, TexelFacts& facts) {
  const TextureInfo tinted{.size = request.input.size, .loose_txi = request.input.txi()};
  return decide(has_layers(request.input, request.context) ? tinted : request.input,
                is_plt(request.original) ? nullptr : request.original, with_kind(request.options, request.output.kind),
                without_plt(request.context), facts);
}

void require_layers_kept(const Request& request, Reason kind_reason) {
  const Container& output = request.output;
  if (output.kind != Kind::plt && (!output.is_picture || request.game != nullptr)) {
    throw Error(plt_finding("plt-needs-colours", fmt::format("it is tintable, which a {} is not", output.title)));
  }
  if (!has_layers(request.input, request.context) && !is_plt(request.original)) {
    throw Error(
        plt_finding("plt-needs-layers", "a PLT needs a layer for each texel, and this picture has only shades"));
  }
  // Options such as --format are meant for the other textures of a mod, unless a PLT was asked for by name.
  if (output.kind == Kind::plt && kind_reason != Reason::option && kind_reason != Reason::destination) return;
  if (auto reason = why_inapplicable(request.options, output)) {
    throw Error(conversion_finding("option-cannot-apply", std::move(*reason)));
  }
}

Converted write_pictures(const PltPlanes& planes, const ConvertOptions& options, OutputSpec spec,
                         const Executor& executor) {
  Converted pair = convert(shade_picture_of(planes, std::move(spec.loose_txi)),
                           {.kind = spec.kind, .format = spec.format, .quality = options.quality}, {}, executor);
  pair.info.findings = std::move(spec.findings);
  pair.layers_picture = container_of(Kind::png).write(
      layers_picture_of(planes), {.quality = options.quality.value_or(Quality::normal), .executor = &executor});
  return pair;
}

Converted write_as_plt(const PltPlanes& planes, const Texture& input, const ConvertContext& context, OutputSpec spec,
                       const Executor& executor) {
  Bytes model_file;
  for (const Texture* earlier : {context.like ? &*context.like : nullptr, &input}) {
    if (earlier == nullptr || !is_plt(&earlier->info()) || earlier->data().file.empty()) continue;
    if (earlier->info().size == planes.size && PltPlanes::of(earlier->data()) == planes) {
      return read_back(std::move(spec), earlier->data().file, Method::copied);
    }
    if (model_file.empty()) model_file = earlier->data().file;
  }
  Bytes file = container_of(Kind::plt).write(planes.joined(), {.model_file = model_file, .executor = &executor});
  const bool keeps_texels = is_plt(&input.info()) && input.info().size == planes.size;
  return read_back(std::move(spec), std::move(file), keeps_texels ? Method::rewrapped : Method::encoded);
}

}  // namespace

std::optional<Decided<Kind>> kind_for_plt(Kind input, bool has_layers, std::optional<Kind> original,
                                          const ConvertOptions& options, std::string_view extension) {
  const bool is_tintable = input == Kind::plt || has_layers;
  if ((!is_tintable && original != Kind::plt) || !extension.empty() || options.kind == Kind::png) return {};
  const GameProfile* game = options.game ? &profile_of(*options.game) : nullptr;
  if (is_tintable && options.colours) {
    if (options.kind) return {};
    return Decided<Kind>{game != nullptr ? game->kinds.front() : Kind::png, Reason::option};
  }
  if (game != nullptr && game->loads(Kind::plt)) return Decided<Kind>{Kind::plt, Reason::game};
  if (game == nullptr && original && !options.kind) return Decided<Kind>{Kind::plt, Reason::original};
  return {};
}

bool gives_layers_picture(Kind input, bool has_layers, Kind output, const ConvertOptions& options) {
  return (input == Kind::plt || has_layers) && is_picture(output) && !options.colours;
}

bool involves_plt(const TextureInfo& input, const TextureInfo* original, const ConvertContext& context, Kind output) {
  return has_layers(input, context) || is_plt(original) || output == Kind::plt;
}

OutputSpec decide_plt(const Request& request, Reason kind_reason, TexelFacts& facts) {
  const ConvertOptions& options = request.options;
  const Kind kind = request.output.kind;
  if (!keeps_layers(request.input, options, request.context, kind)) return decide_as_ordinary(request, facts);
  require_layers_kept(request, kind_reason);
  require_surface(request.input, options.layer.value_or(0), options.level.value_or(0));

  OutputSpec spec{.kind = kind,
                  .format = kind == Kind::plt ? PixelFormat::shade_layer : options.format.value_or(PixelFormat::grey),
                  .row_order = request.output.row_order.value(),
                  .reasons = {.kind = kind_reason, .format = Reason::kind, .levels = Reason::kind}};
  if (request.game != nullptr) spec.game = request.game->game;
  const Decided<Size> size = choose_size(request, {facts, request.input.size}, spec.format, spec.findings);
  spec.size = size.value;
  spec.reasons.size = size.reason;
  TxiChoice(request).fill_in(spec);
  if (kind == Kind::plt) spec.least_file_bytes = surface_bytes(Encoding::of(spec.format), spec.size);
  return spec;
}

Converted convert_plt(const Texture& input, const ConvertOptions& options, const ConvertContext& context,
                      OutputSpec spec, const Executor& executor) {
  const auto convert_as_ordinary = [&](const Texture& texture) {
    return convert(texture, with_kind(options, spec.kind), without_plt(context), executor);
  };
  if (!has_layers(input.info(), context) && spec.kind != Kind::plt) return convert_as_ordinary(input);

  PltPlanes planes = is_plt(&input.info()) ? PltPlanes::of(input.data())
                                           : planes_from_pictures(input, context, spec.findings, executor);
  if (!keeps_layers(input.info(), options, context, spec.kind)) {
    return convert_as_ordinary(
        Texture::from_image(tinted_picture_of(planes, options.colours.value(), context), input.info().txi()));
  }
  if (options.flip) planes = planes.flipped();
  planes = planes.resized(spec.size, executor);
  if (spec.kind == Kind::plt) return write_as_plt(planes, input, context, std::move(spec), executor);
  return write_pictures(planes, options, std::move(spec), executor);
}

}  // namespace retrotex
