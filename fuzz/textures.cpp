#include "support/textures.hpp"

#include <algorithm>

#include "support/pictures.hpp"
#include "target.hpp"

namespace retrotex::fuzz {
namespace {

using namespace testing;

// Run-length coding lets a few kilobytes hold a large picture, and reading those would take all the time.
constexpr std::size_t most_read_texels = 1 << 16;

bool describes(const TextureInfo& described, const TextureInfo& read) {
  const auto fields = [](const TextureInfo& info) {
    return std::tie(info.kind, info.format, info.size, info.levels, info.layers, info.layout, info.grid, info.row_order,
                    info.embedded_txi, info.file_bytes, info.memory_bytes);
  };
  return fields(described) == fields(read);
}

ReadOptions read_options(Kind kind, Choices& choices) {
  return {.name = choices.flag() ? "a" : "a." + std::string(extension_of(kind)),
          .dds_row_order = choices.flag() ? RowOrder::bottom_first : RowOrder::top_first,
          .salvage = choices.flag(),
          .swap_aspect = choices.flag()};
}

// Each has the header of a form that we write, with as many bytes to a texel, and another name for its format.
std::vector<Bytes> dds_seeds_that_are_only_read() {
  const Bytes blocks = random_file({Kind::dds, PixelFormat::dxt5, {8, 4}});
  const Bytes indices = with_field(random_file({Kind::dds, PixelFormat::grey, {5, 3}}), 80, 0x20);
  const Bytes bc7_header = with_field(with_field(Bytes(std::vector<std::uint8_t>(20)), 0, 98), 4, 3);
  const auto with_insert = [](const Bytes& file, const Bytes& insert) {
    return joined({file.slice(0, 128), insert, file.slice(128, file.size() - 128)});
  };
  return {with_text(blocks, 84, "DXT2"),
          with_text(blocks, 84, "DXT4"),
          with_insert(with_text(blocks, 84, "DX10"), bc7_header),
          with_insert(indices, random_bytes(1024)),
          with_insert(indices, Bytes(std::vector<std::uint8_t>(1024, 255))),
          with_field(with_field(random_file({Kind::dds, PixelFormat::rgba, {5, 3}}), 80, 4), 84, 31)};
}

template <Kind kind>
std::vector<Bytes> seeds() {
  std::vector<Bytes> files = kind == Kind::dds ? dds_seeds_that_are_only_read() : std::vector<Bytes>();
  for (const PixelFormat format : container_of(kind).formats) {
    files.push_back(random_file({kind, format, {8, 4}}));
    files.push_back(random_file({kind, format, kind == Kind::three_df ? Size{2, 8} : Size{5, 7}, 1}));
    if (kind != Kind::tpc && kind != Kind::dds) continue;
    files.push_back(random_file({kind, format, {4, 4}, 0, Layout::cube}));
    if (kind != Kind::tpc) continue;
    files.push_back(random_file({.format = format, .size = {4, 4}, .txi = "mipmap 0\nalphamean 0.5\nisbumpmap 1"}));
    if (is_block_format(format)) files.push_back(random_file({kind, format, {4, 4}, 0, Layout::flipbook}));
  }
  return files;
}

template <Kind kind>
Target target() {
  return file_target<kind>(seeds<kind>);
}

}  // namespace

std::optional<Texture> exercise_file(Kind kind, const Bytes& file, Choices& choices) {
  const ReadOptions options = read_options(kind, choices);
  const auto described = unless_refused([&] { return describe_texture(MemorySource(file), options); });
  if (described && described->size.area() * described->layers > most_read_texels) return {};
  auto texture = unless_refused([&] { return Texture::read(file, options); });
  if (!texture) return {};
  require(described && describes(*described, texture->info()), "describing agrees with reading");
  exercise_texture(*texture, choices);
  return texture;
}

std::vector<Target> texture_targets() {
  return {target<Kind::three_df>(), target<Kind::bioware_dds>(), target<Kind::dds>(),
          target<Kind::tpc>(),      target<Kind::tga>(),         target<Kind::plt>()};
}

}  // namespace retrotex::fuzz
