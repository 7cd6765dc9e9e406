// Packed, palette and NCC texels: against memcpy, libimagequant, and our own encoding without a dither.

#include <fmt/format.h>
#include <libimagequant.h>

#include <cstring>
#include <memory>

#include "codecs/codec.hpp"
#include "codecs/colour_table.hpp"
#include "harness.hpp"
#include "imaging/metrics.hpp"
#include "support/pictures.hpp"

namespace retrotex::bench {
namespace {

Encoding fitted_encoding(PixelFormat format, const Image& picture) {
  Encoding encoding = Encoding::of(format);
  if (!needs_table(format)) return encoding;
  ColourSample sample;
  sample.add(picture.view(), ColourSample::Source::top_level);
  encoding.table = sample.fit(format_info(format).storage, Quality::normal);
  return encoding;
}

/// A picture, and room for it in one format.
struct Subject {
  Image picture;
  Encoding encoding;
  Buffer surface{surface_bytes(encoding, picture.size())};
  Image decoded{picture.size()};

  void encode(Dither dither = Dither::none) const {
    encode_surface(encoding, picture.view(), {.dither = dither}, surface.span(), Executor::serial());
  }
  void decode() { decode_surface(encoding, surface.span(), decoded.edit(), Executor::serial()); }
  void copy() { std::memcpy(decoded.edit().first_row, picture.bytes().data(), picture.bytes().size()); }

  /// A perfect result counts as if one channel of one texel were off by one.
  double psnr() {
    decode();
    PixelError error = measure_error(picture.view(), decoded.view());
    error.squared_rgb = std::max<std::uint64_t>(error.squared_rgb, 1);
    return error.psnr_rgb().value_or(0);
  }
};

Subject encoded_subject(PixelFormat format) {
  const Image picture = testing::natural_picture({256, 256}, 1, testing::Alpha::varied);
  Subject subject{picture, fitted_encoding(format, picture)};
  subject.encode();
  return subject;
}

// One run takes microseconds, which is too short to time.
Row against_memcpy(Subject& subject, const std::function<void()>& ours) {
  constexpr int repeats = 50;
  const auto repeated = [](const std::function<void()>& body) {
    return [body] {
      for (int repeat = 0; repeat < repeats; ++repeat) body();
    };
  };
  return {.peer = "memcpy",
          .texels = subject.picture.size().area() * repeats,
          .timing = race(repeated(ours), repeated([&] { subject.copy(); }))};
}

Row measure_decoding(PixelFormat format) {
  Subject subject = encoded_subject(format);
  Row row = against_memcpy(subject, [&] { subject.decode(); });
  if (format_info(format).storage == Storage::palette) return row;  // A load for each texel cannot keep up with memcpy.
  row.target = "0.5x";
  row.met = row.timing.ratio() >= 0.5;
  return row;
}

Row measure_encoding(PixelFormat format) {
  Subject subject = encoded_subject(format);
  return against_memcpy(subject, [&] { subject.encode(); });
}

Row measure_dither(PixelFormat format, Dither dither) {
  const Subject subject = encoded_subject(format);
  return {.peer = "no dither",
          .texels = subject.picture.size().area(),
          .timing = race([&] { subject.encode(dither); }, [&] { subject.encode(); })};
}

void quantise_with_libimagequant(Subject& subject) {
  const auto [width, height] = subject.picture.size();
  const std::unique_ptr<liq_attr, void (*)(liq_attr*)> settings(liq_attr_create(), liq_attr_destroy);
  liq_set_speed(settings.get(), 4);
  const std::unique_ptr<liq_image, void (*)(liq_image*)> image(
      liq_image_create_rgba(settings.get(), subject.picture.bytes().data(), width, height, 0), liq_image_destroy);
  const std::unique_ptr<liq_result, void (*)(liq_result*)> result(liq_quantize_image(settings.get(), image.get()),
                                                                  liq_result_destroy);
  liq_set_dithering_level(result.get(), 0);
  liq_write_remapped_image(result.get(), image.get(), subject.surface.data(), subject.surface.size());
  ColourTable table;
  std::memcpy(table.colours.data(), liq_get_palette(result.get())->entries, sizeof table.colours);
  subject.encoding.table = std::make_shared<const ColourTable>(table);
}

Image made_opaque(Image picture) {
  for (Rgba& texel : std::span(picture.edit().first_row, picture.size().area())) texel.alpha = 255;
  return picture;
}

/// Fitting plus mapping. The quality target is relative to the peer's, so that it means something on any pictures.
Row measure_table(const PictureSets& sets, PixelFormat format, double speed_ratio, double decibels_below_peer) {
  Row row{.peer = "libimagequant speed 4"};
  double our_psnr = 0, peer_psnr = 0;
  for (const Image& crop : sets.crops) {
    Subject ours{made_opaque(crop), Encoding::of(format)};
    Subject theirs{ours.picture, Encoding::of(PixelFormat::p8)};
    const auto fit_and_map = [&] {
      ours.encoding = fitted_encoding(format, ours.picture);
      ours.encode();
    };
    row.timing += race(fit_and_map, [&] { quantise_with_libimagequant(theirs); });
    row.texels += crop.size().area();
    our_psnr += ours.psnr() / static_cast<double>(sets.crops.size());
    peer_psnr += theirs.psnr() / static_cast<double>(sets.crops.size());
  }
  row.our_quality = our_psnr;
  row.peer_quality = peer_psnr;
  row.target = fmt::format("{}x, at {:.1f} dB", speed_ratio, peer_psnr - decibels_below_peer);
  row.met = row.timing.ratio() >= speed_ratio && our_psnr >= peer_psnr - decibels_below_peer;
  return row;
}

std::vector<Registration> register_rows() {
  std::vector<Registration> rows;
  rows.emplace_back("p8 encode", [](const PictureSets& sets) { return measure_table(sets, PixelFormat::p8, 8, 0); });
  rows.emplace_back("yiq encode",
                    [](const PictureSets& sets) { return measure_table(sets, PixelFormat::yiq, 2, 3.89); });
  for (const FormatInfo& info : pixel_formats()) {
    const PixelFormat format = info.format;
    if (info.storage == Storage::blocks || !has_encoder(format)) continue;
    rows.emplace_back(fmt::format("{} decode", info.name),
                      [=](const PictureSets&) { return measure_decoding(format); });
    if (info.storage != Storage::packed) continue;
    rows.emplace_back(fmt::format("{} encode", info.name),
                      [=](const PictureSets&) { return measure_encoding(format); });
  }
  for (const PixelFormat format : {PixelFormat::rgb565, PixelFormat::p8}) {
    for (const Dither dither : {Dither::ordered, Dither::diffusion}) {
      rows.emplace_back(fmt::format("{} {} dither", name_of(format), name_of(dither)),
                        [=](const PictureSets&) { return measure_dither(format, dither); });
    }
  }
  return rows;
}

const std::vector<Registration> registrations = register_rows();

}  // namespace
}  // namespace retrotex::bench
