#include "containers/picture.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/findings/format.hpp"

namespace retrotex {

void keep_rows_before_damage(MutableByteSpan texels, Size size, std::uint32_t rows, const std::string& damage,
                             std::uint64_t offset, const ReadOptions& options, Findings& findings) {
  if (rows == 0 && options.salvage) throw Error(picture_finding("picture-too-short", damage, offset));
  refuse_or_salvage(damage, offset, options, findings);
  std::ranges::fill(texels.subspan(texels.size() / size.height * rows), 0);
}

TextureInfo picture_info(PixelFormat format, Size size) {
  return {.format = format, .size = size, .memory_bytes = surface_bytes(Encoding::of(format), size)};
}

void refuse_unsupported_picture(std::string_view what, std::uint64_t offset) {
  Finding refusal =
      format_finding("unsupported-format", fmt::format("this is {}, which retrotex does not read", what), offset);
  refusal.remedy = "save it as PNG with the program that made it";
  throw Error(std::move(refusal));
}

Bytes reoriented(const Bytes& texels, Size size, Reorientation turn) {
  const auto unit_bytes = static_cast<std::ptrdiff_t>(texels.size() / size.area());
  const std::ptrdiff_t row_bytes = unit_bytes * size.width;
  const std::ptrdiff_t first =
      (turn.from_right ? row_bytes - unit_bytes : 0) + (turn.from_bottom ? row_bytes * (size.height - 1) : 0);
  std::ptrdiff_t across = turn.from_right ? -unit_bytes : unit_bytes;
  std::ptrdiff_t down = turn.from_bottom ? -row_bytes : row_bytes;
  if (turn.transposes) {
    std::swap(across, down);
    std::swap(size.width, size.height);
  }
  Buffer result(texels.size());
  std::uint8_t* next = result.data();
  for (std::ptrdiff_t y = 0; y < size.height; ++y) {
    for (std::ptrdiff_t x = 0; x < size.width; ++x) {
      const std::uint8_t* const texel = texels.data() + first + y * down + x * across;
      for (std::ptrdiff_t byte = 0; byte < unit_bytes; ++byte) *next++ = texel[byte];
    }
  }
  return std::move(result).finish();
}

bool is_fourth_byte_zero(ByteSpan texels) {
  for (std::size_t at = 3; at < texels.size(); at += 4) {
    if (texels[at] != 0) return false;
  }
  return true;
}

Bytes with_full_fourth_byte(ByteSpan texels) {
  Buffer opaque = Buffer::copy_of(texels);
  for (std::size_t at = 3; at < opaque.size(); at += 4) opaque.data()[at] = 255;
  return std::move(opaque).finish();
}

}  // namespace retrotex
