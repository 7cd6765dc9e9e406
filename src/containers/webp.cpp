#include "containers/webp.hpp"

#include <fmt/format.h>
#include <webp/decode.h>

#include <memory>
#include <new>
#include <utility>

#include "containers/picture.hpp"
#include "core/buffer.hpp"
#include "core/byte_reader.hpp"

namespace retrotex {
namespace {

// Enough for the size and the alpha flag of each of WebP's three forms.
constexpr std::size_t webp_header_bytes = 30;
constexpr std::size_t first_chunk_offset = 12;

TextureInfo describe_webp(const ByteSource& file, const ReadOptions& options) {
  const Bytes start = file.read(0, webp_header_bytes);
  ByteReader reader(start, "the WebP header");
  reader.skip(4);
  const std::uint64_t promised_bytes = std::uint64_t{8} + reader.u32();
  WebPBitstreamFeatures features{};
  const VP8StatusCode status = WebPGetFeatures(start.data(), start.size(), &features);
  if (status == VP8_STATUS_NOT_ENOUGH_DATA) reader.require(webp_header_bytes - reader.offset());
  if (status != VP8_STATUS_OK) {
    throw Error(picture_finding("picture-bad-header", "the WebP's first chunk gives no picture", first_chunk_offset));
  }
  if (features.has_animation != 0) refuse_unsupported_picture("an animated WebP", first_chunk_offset);

  TextureInfo info = picture_info(features.has_alpha != 0 ? PixelFormat::rgba : PixelFormat::rgb,
                                  checked_size(features.width, features.height, first_chunk_offset));
  info.header = {{"form", features.format == 1 ? "lossy" : features.format == 2 ? "lossless" : "extended"}};
  // A sound file packs a flat colour without bound, so only a damaged one is held to its length.
  if (file.size() < promised_bytes && !options.salvage) {
    throw damaged_picture(fmt::format("the header promises {} bytes, but the file has {}", promised_bytes, file.size()),
                          file.size());
  }
  return info;
}

// The incremental decoder is the one that tells how many rows came before any damage.
TextureData read_webp(const Bytes& file, const ReadOptions& options) {
  TextureData texture{.info = describe_webp(MemorySource(file), options)};
  texture.encoding = Encoding::of(texture.info.format);
  const Size size = texture.info.size;
  Buffer texels(texture.info.memory_bytes);
  const std::unique_ptr<WebPIDecoder, void (*)(WebPIDecoder*)> decoder(
      WebPINewRGB(texture.encoding.has_alpha() ? MODE_RGBA : MODE_RGB, texels.data(), texels.size(),
                  static_cast<int>(texels.size() / size.height)),
      WebPIDelete);
  const VP8StatusCode status =
      decoder ? WebPIUpdate(decoder.get(), file.data(), file.size()) : VP8_STATUS_OUT_OF_MEMORY;
  if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
  if (status != VP8_STATUS_OK) {
    require_plausible_size(size, size.area(), 0, file.size());
    int rows = 0;
    WebPIDecGetRGB(decoder.get(), &rows, nullptr, nullptr, nullptr);
    const char* const damage = status == VP8_STATUS_SUSPENDED ? "the bytes of the picture end too soon"
                                                              : "the bytes of the picture cannot be decoded";
    keep_rows_before_damage(texels.span(), size, static_cast<std::uint32_t>(rows), damage, first_chunk_offset, options,
                            texture.info.findings);
  }
  texture.surfaces = {std::move(texels).finish()};
  return texture;
}

}  // namespace

constinit const Container webp_container{
    .kind = Kind::webp,
    .name = "webp",
    .title = "WebP",
    .extensions = {"webp"},
    .is_picture = true,
    .is_often_screenshot = true,
    .has_signature =
        [](std::string_view start) {
          return start.size() >= 12 && start.starts_with("RIFF") && start.substr(8, 4) == "WEBP";
        },
    .without_signature = "this is not a WebP: its first bytes are not the WebP signature",
    .row_order = RowOrder::top_first,
    .describe = describe_webp,
    .read = read_webp};

}  // namespace retrotex
