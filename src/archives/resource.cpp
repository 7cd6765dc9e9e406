#include "archives/resource.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "core/text.hpp"

namespace retrotex {
namespace {

constexpr std::string_view empty_name = "%00";
constexpr std::string_view copy_mark = "%-";

// Windows opens a device for these, whatever follows a dot.
bool names_a_device(std::string_view name) {
  constexpr std::array<std::string_view, 6> devices{"con", "prn", "aux", "nul", "conin$", "conout$"};
  constexpr std::array<std::string_view, 3> raised_digits{"\xC2\xB9", "\xC2\xB2", "\xC2\xB3"};
  const std::string base = ascii_lower(trimmed(name.substr(0, name.find('.'))));
  if (!base.starts_with("com") && !base.starts_with("lpt")) return std::ranges::count(devices, base) > 0;
  const std::string port = base.substr(3);
  return (port.size() == 1 && port[0] >= '0' && port[0] <= '9') || std::ranges::count(raised_digits, port) > 0;
}

bool is_unsafe_at(std::string_view name, std::size_t at) {
  if (std::string_view(R"(<>:"/\|?*%)").find(name[at]) != std::string_view::npos) return true;
  if (at == 0 && names_a_device(name)) return true;
  // A first dot hides a file, and Windows drops last dots and blanks wherever the name stands without an extension.
  return (at == 0 || at + 1 == name.size()) && (name[at] == '.' || name[at] == ' ');
}

// Nothing unless safe_name() could have written `stem`.
std::optional<std::string> unescaped(std::string_view stem) {
  std::string name;
  for (std::size_t at = 0; at < stem.size(); ++at) {
    auto byte = static_cast<std::uint8_t>(stem[at]);
    if (byte == '%' && at + 2 < stem.size()) {
      std::from_chars(stem.data() + at + 1, stem.data() + at + 3, byte, 16);
      at += 2;
    }
    if (byte != 0) name += static_cast<char>(byte);
  }
  return ascii_lower(safe_name(name)) == ascii_lower(stem) ? std::optional(name) : std::nullopt;
}

std::string_view without_copy_number(std::string_view stem) {
  const std::string_view before_digits = stem.substr(0, stem.find_last_not_of("0123456789") + 1);
  if (before_digits == stem || !before_digits.ends_with(copy_mark)) return stem;
  return before_digits.substr(0, before_digits.size() - copy_mark.size());
}

}  // namespace

std::string safe_name(std::string_view name) {
  if (name.empty()) return std::string(empty_name);
  std::string safe;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t kept_bytes = is_unsafe_at(name, at) ? 0 : printable_character_bytes(name.substr(at));
    if (kept_bytes == 0) safe += fmt::format("%{:02X}", static_cast<std::uint8_t>(name[at]));
    safe += name.substr(at, kept_bytes);
    at += std::max<std::size_t>(kept_bytes, 1);
  }
  return safe;
}

std::string file_name_of(const Resource& resource) {
  return safe_name(resource.name) + '.' + extension_of_type(resource.type);
}

std::optional<Resource> resource_of(std::string_view file_name) {
  const std::optional<std::uint32_t> type = type_of_extension(lower_extension(file_name));
  if (!type) return {};
  const std::string_view stem = file_name.substr(0, file_name.rfind('.'));
  return Resource{unescaped(without_copy_number(stem)).value_or(std::string(stem)), *type};
}

std::string FileNamer::operator()(const Resource& resource) {
  std::string file_name = file_name_of(resource);
  const std::uint32_t copy = ++uses_[ascii_lower(file_name)];
  if (copy > 1) file_name.insert(file_name.rfind('.'), fmt::format("{}{}", copy_mark, copy));
  return file_name;
}

}  // namespace retrotex
