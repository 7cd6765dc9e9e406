#include <zlib.h>

#include "containers/png_parts.hpp"
#include "support/pictures.hpp"
#include "support/textures.hpp"
#include "target.hpp"

// Mutation alone would never get past the checksums or make a deflate stream. So an input without PNG's signature is
// the fields of IHDR and then the filtered rows, and a valid file is built around them.

namespace retrotex::fuzz {
namespace {

using namespace testing;

constexpr std::size_t header_bytes = 13;

Bytes big_endian(std::size_t value) {
  return Bytes::copy_of(big_endian_bytes(value));
}

Bytes chunk(std::string_view type, const Bytes& data) {
  const Bytes body = joined({Bytes::copy_of(type), data});
  return joined({big_endian(data.size()), body, big_endian(crc32(0, body.data(), body.size()))});
}

Bytes stream_of(const Bytes& rows) {
  uLongf size_bytes = compressBound(rows.size());
  Buffer stream(size_bytes);
  compress2(stream.data(), &size_bytes, rows.data(), rows.size(), Z_NO_COMPRESSION);
  return std::move(stream).finish(size_bytes);
}

void run_png(const Bytes& input, Choices& choices) {
  if (input.size() < header_bytes || input.text().starts_with(png_signature)) {
    exercise_file(Kind::png, input, choices);
    return;
  }
  const std::uint32_t colours = 256 - choices.below(256);
  const std::uint32_t transparency_bytes = choices.below(8);
  const Bytes start = joined({Bytes::copy_of(png_signature), chunk("IHDR", input.slice(0, header_bytes)),
                              chunk("PLTE", random_bytes(3 * colours)),
                              transparency_bytes > 0 ? chunk("tRNS", input.slice(0, transparency_bytes)) : Bytes()});
  const auto file_with = [&](const Bytes& stream) { return joined({start, chunk("IDAT", stream), chunk("IEND", {})}); };
  const Bytes stream = stream_of(input.slice(header_bytes, input.size() - header_bytes));
  const auto texture = exercise_file(Kind::png, file_with(stream), choices);
  if (!texture || texture->data().file.empty()) return;

  // With a wrong Adler checksum, the stream is salvaged by libpng alone.
  const Bytes damaged = with_field(stream, stream.size() - 1, ~stream.span().back(), 1);
  require(Texture::read(file_with(damaged), {.salvage = true}).surface() == texture->surface(),
          "we inflate and unfilter as libpng does");
}

std::vector<Bytes> png_seeds() {
  std::vector<Bytes> inputs;
  for (const PngColourType& type : png_colour_types) {
    inputs.push_back(random_file({Kind::png, type.format, {9, 5}}));
    for (const char interlace : {'\0', '\1'}) {
      const std::string fields{8, static_cast<char>(type.code), 0, 0, interlace};
      // Any of these bytes is valid as a filter.
      std::string rows(random_bytes(200).text());
      for (char& byte : rows) byte = static_cast<char>(static_cast<std::uint8_t>(byte) % 5);
      inputs.push_back(joined({big_endian(9), big_endian(5), Bytes::copy_of(fields + rows)}));
    }
  }
  return inputs;
}

}  // namespace

Target png_target() {
  return {"png", png_seeds, run_png};
}

}  // namespace retrotex::fuzz
