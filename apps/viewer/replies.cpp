#include <nlohmann/json.hpp>

#include "viewer/session.hpp"

namespace retrotex::viewer {
namespace {

void append_record(std::string& reply, std::uint32_t first, std::uint32_t second, std::string_view bytes) {
  for (const std::uint32_t number : {first, second}) {
    for (int shift = 0; shift < 32; shift += 8) reply += static_cast<char>(number >> shift);
  }
  reply += bytes;
}

}  // namespace

Reply json_reply(const apps::Json& json) {
  return Reply::of("application/json", apps::json_line(json));
}

// A gallery holds tens of thousands of these, so they leave out the header's fields and the TXI.
apps::Json summary_json(const Description& description) {
  apps::Json summary{{"findings", apps::json_of(description.findings)}};
  if (const std::optional<TextureInfo>& info = description.info) {
    apps::Json& shape = summary["shape"];
    shape["kind"] = name_of(info->kind);
    shape["format"] = name_of(info->format);
    shape["layout"] = name_of(info->layout);
    shape["width"] = info->size.width;
    shape["height"] = info->size.height;
    shape["levels"] = info->levels;
    shape["layers"] = info->layers;
    shape["file_bytes"] = info->file_bytes;
    shape["memory_bytes"] = info->memory_bytes;
  }
  return summary;
}

void append_picture(std::string& reply, const Image& picture) {
  append_record(reply, picture.size().width, picture.size().height, picture.bytes().text());
}

void append_failure(std::string& reply, std::string_view message) {
  append_record(reply, 0, static_cast<std::uint32_t>(message.size()), message);
}

Reply binary_reply(std::string bytes) {
  return Reply::of("application/octet-stream", std::move(bytes));
}

}  // namespace retrotex::viewer
