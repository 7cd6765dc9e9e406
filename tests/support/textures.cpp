#include "support/textures.hpp"

#include <algorithm>

#include "codecs/colour_table.hpp"
#include "core/buffer.hpp"
#include "support/pictures.hpp"

namespace retrotex::testing {
namespace {

// NCC words stay within the card's range: Y is a byte, and I and Q are sign-extended.
Bytes random_table(Storage storage, std::uint32_t seed) {
  Buffer table = Buffer::copy_of(random_bytes(stored_table_bytes(storage), seed).span());
  const std::size_t entry_bytes = storage == Storage::palette ? 4 : 2;
  for (std::size_t offset = 0; offset < table.size(); offset += entry_bytes) {
    const bool negative = storage == Storage::ncc && offset >= 32 && table.data()[offset + 1] >= 128;
    table.data()[offset] = negative ? 0xFF : 0;
  }
  return std::move(table).finish();
}

std::string layout_lines(const TextureSpec& spec) {
  if (spec.layout == Layout::plain) return "";
  if (spec.layout == Layout::cube) return "cube 1\r\n";
  return "proceduretype cycle\r\nnumx " + std::to_string(spec.grid.width) + "\r\nnumy " +
         std::to_string(spec.grid.height) + "\r\nfps 8\r\n";
}

}  // namespace

TextureData random_texture(const TextureSpec& spec) {
  const Container& container = container_of(spec.kind);
  TextureData texture{.info = {.kind = spec.kind, .format = spec.format, .size = spec.size, .layout = spec.layout},
                      .encoding = container.encoding_of(spec.format)};
  TextureInfo& info = texture.info;
  info.levels = spec.levels != 0                                  ? spec.levels
                : is_picture(spec.kind) || spec.kind == Kind::plt ? 1
                                                                  : full_chain_levels(spec.size);
  if (spec.layout == Layout::flipbook) info.grid = spec.grid;
  info.layers = spec.layout == Layout::cube ? 6 : static_cast<std::uint32_t>(info.grid.area());
  info.row_order = container.row_order.value_or(RowOrder::top_first);
  info.memory_bytes = info.layers * chain_bytes(texture.encoding, info.size, info.levels);
  if (spec.kind == Kind::tpc || spec.kind == Kind::bioware_dds) info.alpha_mean = spec.alpha_mean;
  if (spec.kind == Kind::tpc) info.embedded_txi = Txi(layout_lines(spec) + spec.txi);
  if (needs_table(spec.format)) {
    const Storage storage = format_info(spec.format).storage;
    texture.encoding.table = read_colour_table(storage, random_table(storage, spec.seed));
  }
  for (std::uint32_t index = 0; index < info.layers * info.levels; ++index) {
    const Size size = texture.level_size(index % info.levels);
    texture.surfaces.push_back(random_bytes(surface_bytes(texture.encoding, size), spec.seed * 1000 + index));
  }
  return texture;
}

Bytes file_of(const TextureData& texture) {
  return container_of(texture.info.kind).write(texture, {});
}

Bytes joined(std::initializer_list<Bytes> parts) {
  std::string whole;
  for (const Bytes& part : parts) whole += part.text();
  return Bytes::copy_of(whole);
}

Bytes prefix_of(const Bytes& file, std::size_t size_bytes) {
  return Bytes::copy_of(file.slice(0, size_bytes).span());
}

Bytes with_text(const Bytes& file, std::size_t offset, std::string_view text) {
  return Bytes::copy_of(std::string(file.text()).replace(offset, text.size(), text));
}

Bytes with_field(const Bytes& file, std::size_t offset, std::uint32_t value, std::size_t size_bytes) {
  std::string field;
  for (std::size_t index = 0; index < size_bytes; ++index) field += static_cast<char>(value >> (8 * index));
  return with_text(file, offset, field);
}

}  // namespace retrotex::testing
