#include "viewer/trial.hpp"

#include <algorithm>

#include "retrotex/text.hpp"

namespace retrotex::viewer {
namespace {

Texture converted(const Texture& texture, const ConvertOptions& options, const Executor& executor) {
  const Converted result = convert(texture, options, {}, executor);
  return Texture::read(result.file, {.dds_row_order = result.info.row_order});
}

/// What an export to a picture would hold. It loses nothing.
Texture picture_of(const Texture& texture, ConvertOptions options, const Executor& executor) {
  const bool is_already = texture.info().layers == 1 && !options.flip && !options.level && !options.layer;
  if (is_already) return texture;
  options.kind = Kind::tga;
  if (texture.info().layers == 1 || options.layer) options.sheet.reset();
  return converted(texture, options, executor);
}

/// What to measure a result against: the part of the original that was asked for, turned as was asked.
Texture reference_for(const Texture& result, const Texture& original, ConvertOptions part, bool flip,
                      const Executor& executor) {
  if (!flip && !part.level && !part.layer) return original;
  part.flip = flip;
  const bool keeps_layers = original.info().layers > 1 && result.info().layers > 1;
  return keeps_layers ? converted(original, part, executor) : picture_of(original, part, executor);
}

/// What resizing and encoding lose together.
std::optional<PixelDistance> distance_scaled_back(const Image& before, const Image& after, bool flip,
                                                  const Executor& executor) {
  const ConvertOptions back{.kind = Kind::tga, .mip_filter = Filter::lanczos, .resize = before.size(), .flip = flip};
  const Texture scaled = converted(Texture::from_image(after), back, executor);
  return compare_textures(Texture::from_image(before), scaled, executor).distance;
}

void record_failure(Trial::Side& side, const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    side = {{.findings = {error.finding()}}};
  } catch (const UsageError& error) {
    side = {{.findings = {{.code = "options", .severity = Severity::error, .message = error.what()}}}};
  }
}

}  // namespace

Trial try_conversion(Conversion conversion, const Executor& executor) {
  conversion.redirect(std::string(last_part(conversion.output)));
  Input input = conversion.listing->texture(conversion.ids.at(0));
  Trial trial;
  BatchOptions batch;
  std::optional<Texture> original, result;

  record_failure(trial.after, [&] {
    batch = conversion.batch_options();
    for (Input& listed : conversion.inputs(batch)) {
      if (listed.file.path == input.file.path) input = std::move(listed);
    }
    const auto [record, texture] = preview_conversion(input, batch, executor);
    trial.after.description = {record.info, record.findings};
    trial.method = record.method;
    result = texture;
  });

  ConvertOptions part;
  if (result) part = {.level = batch.convert.level, .layer = batch.split ? 0 : batch.convert.layer};
  record_failure(trial.before, [&] {
    original = read_input(input, batch.repairs);
    trial.before.description.info = original->info();
    if (result) {
      const Texture reference = reference_for(*result, *original, part, batch.convert.flip, executor);
      const Comparison comparison = compare_textures(reference, *result, executor);
      trial.distance = comparison.distance;
      part.sheet = comparison.sheet;
    }
    trial.before.picture = picture_of(*original, part, executor).decode(0, 0, executor);
  });
  if (result) {
    record_failure(trial.after, [&] {
      trial.after.picture = picture_of(*result, {.sheet = part.sheet}, executor).decode(0, 0, executor);
      trial.was_scaled_back = !trial.distance && trial.before.description.info;
      if (!trial.was_scaled_back) return;
      trial.distance = distance_scaled_back(trial.before.picture, trial.after.picture, batch.convert.flip, executor);
    });
  }
  return trial;
}

}  // namespace retrotex::viewer
