#include "common/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace retrotex::apps {
namespace {

// A carriage return by itself would let the text overwrite its own line.
std::size_t layout_bytes(std::string_view text) {
  return text.starts_with("\r\n") ? 2 : text.starts_with('\n') || text.starts_with('\t') ? 1 : 0;
}

std::string escaped(std::string_view text, bool keeps_layout) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t kept_bytes = std::max(printable_character_bytes(text), keeps_layout ? layout_bytes(text) : 0);
    if (kept_bytes == 0) safe += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(text[0]));
    safe += text.substr(0, kept_bytes);
    text.remove_prefix(std::max<std::size_t>(kept_bytes, 1));
  }
  return safe;
}

}  // namespace

std::string printable(std::string_view text) {
  return escaped(text, false);
}

std::string printable_lines(std::string_view text) {
  return escaped(text, true);
}

std::string finding_line(std::string_view path, const Finding& finding) {
  return printable(fmt::format("{}: {}[{}]: {}", path, name_of(finding.severity), finding.code, finding.text()));
}

std::string bytes_text(std::uint64_t size_bytes) {
  if (size_bytes < 1024) return fmt::format("{} B", size_bytes);
  constexpr std::array<std::string_view, 3> units{"KiB", "MiB", "GiB"};
  double size = static_cast<double>(size_bytes) / 1024;
  std::size_t unit = 0;
  for (; size >= 1024 && unit + 1 < units.size(); ++unit) size /= 1024;
  return fmt::format("{:.1f} {}", size, units.at(unit));
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string layout_text(const TextureInfo& info) {
  return info.layout == Layout::flipbook ? counted(info.layers, "frame") : std::string(name_of(info.layout));
}

}  // namespace retrotex::apps
