#include "common/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace retrotex::apps {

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
