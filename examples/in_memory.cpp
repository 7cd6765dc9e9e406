// Loads a texture from memory, hands its levels to a GPU, and converts it to a standard DDS.
//
// usage: in_memory TEXTURE OUTPUT.dds

#include <fstream>
#include <iostream>
#include <iterator>
#include <retrotex/convert.hpp>
#include <retrotex/texture.hpp>

namespace {

// An engine would take these bytes from its own archives.
std::vector<std::uint8_t> read_file(const char* path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open it");
  return {std::istreambuf_iterator<char>(file), {}};
}

void write_file(const char* path, const retrotex::Bytes& bytes) {
  if (!(std::ofstream(path, std::ios::binary) << bytes.text() << std::flush)) {
    throw std::runtime_error("cannot write the output");
  }
}

// Stands in for glCompressedTexImage2D and glTexImage2D.
void upload(retrotex::PixelFormat format, retrotex::RowOrder rows, retrotex::Size size, const retrotex::Bytes& bytes) {
  std::cout << name_of(format) << ' ' << size.width << 'x' << size.height << ", " << name_of(rows) << ", "
            << bytes.size() << " bytes\n";
}

void upload_levels(const retrotex::Texture& texture) {
  using retrotex::PixelFormat;
  const retrotex::TextureInfo& info = texture.info();
  const bool gpu_takes_it = info.format == PixelFormat::dxt1 || info.format == PixelFormat::dxt5;
  for (std::uint32_t layer = 0; layer < info.layers; ++layer) {
    for (std::uint32_t level = 0; level < info.levels; ++level) {
      if (gpu_takes_it) {
        upload(info.format, info.row_order, texture.level_size(level), texture.surface(layer, level));
      } else {
        const retrotex::Image image = texture.decode(layer, level);
        upload(PixelFormat::rgba, retrotex::RowOrder::top_first, image.size(), image.bytes());
      }
    }
  }
}

void load_and_convert(const char* path, const char* output_path) {
  const retrotex::Bytes file(read_file(path));
  const retrotex::Texture texture = retrotex::Texture::read(file, {.name = path});

  upload_levels(texture);

  const retrotex::Converted result = retrotex::convert(texture, {.kind = retrotex::Kind::dds});
  for (const retrotex::Finding& finding : result.info.findings) std::cerr << finding.text() << '\n';
  write_file(output_path, result.file);
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) {
    std::cerr << "usage: in_memory TEXTURE OUTPUT.dds\n";
    return 2;
  }
  try {
    load_and_convert(arguments[1], arguments[2]);
  } catch (const std::exception& error) {
    std::cerr << arguments[1] << ": " << error.what() << '\n';
    return 1;
  }
}
