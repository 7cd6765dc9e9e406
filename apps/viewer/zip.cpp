#include "viewer/zip.hpp"

#include <libdeflate.h>

#include <fstream>
#include <initializer_list>

#include "retrotex/inputs.hpp"
#include "viewer/http.hpp"

namespace retrotex::viewer {
namespace {

struct Field {
  std::uint64_t value;
  int size_bytes;
};

std::string little_endian(std::initializer_list<Field> fields) {
  std::string bytes;
  for (const Field& field : fields) {
    if (field.value >> 8 * field.size_bytes != 0) {
      throw Refusal(Status::too_large, "this is too much for one download; save it in a folder");
    }
    for (int index = 0; index < field.size_bytes; ++index) bytes += static_cast<char>(field.value >> 8 * index);
  }
  return bytes;
}

// The fields that a file's own header and its directory entry share.
std::string shared_fields(std::string_view name, const Bytes& content) {
  constexpr std::uint16_t version = 10, utf8_name = 1 << 11, stored = 0, midnight = 0, start_of_1980 = 0x21;
  const std::uint32_t crc = libdeflate_crc32(0, content.data(), content.size());
  return little_endian({{version, 2}, {utf8_name, 2}, {stored, 2}, {midnight, 2}, {start_of_1980, 2}}) +
         little_endian({{crc, 4}, {content.size(), 4}, {content.size(), 4}, {name.size(), 2}, {0, 2}});
}

}  // namespace

void write_zip(const std::filesystem::path& zip, const std::string& folder, std::span<const std::string> files) {
  std::ofstream out(zip, std::ios::binary);
  std::string directory;
  std::uint64_t offset = 0;
  for (const std::string& path : files) {
    const std::string name = path.substr(folder.size() + 1);
    const Bytes content = InputFile{path}.read();
    const std::string fields = shared_fields(name, content);
    const std::string header = std::string("PK\3\4").append(fields).append(name);
    out << header << content.text();
    // Made by version 2.0, and after the shared fields: no comment, first disk, no attributes.
    directory.append("PK\1\2").append(little_endian({{20, 2}})).append(fields);
    directory.append(little_endian({{0, 2}, {0, 2}, {0, 2}, {0, 4}, {offset, 4}})).append(name);
    offset += header.size() + content.size();
  }
  out << directory << "PK\5\6"
      << little_endian({{0, 4}, {files.size(), 2}, {files.size(), 2}, {directory.size(), 4}, {offset, 4}, {0, 2}});
  if (!out.flush()) throw Refusal(Status::bad_request, "the temporary folder has no room for the download");
}

}  // namespace retrotex::viewer
