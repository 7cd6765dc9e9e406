#include "viewer/zip.hpp"

#include <libdeflate.h>

#include <initializer_list>

#include "retrotex/inputs.hpp"
#include "retrotex/system.hpp"
#include "viewer/http.hpp"

namespace retrotex::viewer {
namespace {

// Info-ZIP takes the names in a ZIP that was made by DOS for code page 437, even where they are marked as UTF-8.
constexpr std::uint64_t made_by = 3 << 8 | 20;  // Unix, version 2.0.
constexpr std::uint64_t plain_file_mode = 0100644;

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

void write_zip(const std::string& zip, const std::string& folder, std::span<const std::string> files) {
  std::string directory;
  std::uint64_t offset = 0;
  for (const std::string& path : files) {
    const std::string name = path.substr(folder.size() + 1);
    const Bytes content = InputFile{path}.read();
    const std::string fields = shared_fields(name, content);
    const std::string header = std::string("PK\3\4").append(fields).append(name);
    os::append_to_file(zip, header);
    os::append_to_file(zip, content.text());
    // After the shared fields: no comment, first disk, not text.
    directory.append("PK\1\2").append(little_endian({{made_by, 2}})).append(fields);
    directory.append(little_endian({{0, 2}, {0, 2}, {0, 2}, {plain_file_mode << 16, 4}, {offset, 4}})).append(name);
    offset += header.size() + content.size();
  }
  const std::string end =
      little_endian({{0, 4}, {files.size(), 2}, {files.size(), 2}, {directory.size(), 4}, {offset, 4}, {0, 2}});
  os::append_to_file(zip, directory.append("PK\5\6").append(end));
}

}  // namespace retrotex::viewer
