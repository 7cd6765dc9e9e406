#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace retrotex {

/// What an archive calls a member. The name is untrusted: it may hold any byte but NUL, and may be empty.
struct Resource {
  std::string name;
  std::uint32_t type = 0;

  bool operator==(const Resource&) const = default;
};

/// The extension of a resource type, without its dot. A type that we do not know gets its number: "2999".
std::string extension_of_type(std::uint32_t type);

/// The reverse, for an extension in any letter case. Nothing if no resource has such an extension.
std::optional<std::uint32_t> type_of_extension(std::string_view extension);

/// Any bytes as one path part of valid UTF-8 that is safe on Linux and Windows. Unsafe bytes become "%XX".
std::string safe_name(std::string_view name);

/// "NAME.EXT", with a safe name.
std::string file_name_of(const Resource& resource);

/// The member that a file becomes when it is packed: the reverse of file_name_of() and of FileNamer. Any other name is
/// taken as it stands. Nothing if the extension is not a resource's. `file_name` has no folder.
std::optional<Resource> resource_of(std::string_view file_name);

/// Gives the members of one archive file names that differ in more than letter case.
class FileNamer {
 public:
  /// file_name_of(), but the second "wall.tga" is "wall%-2.tga", and so on.
  std::string operator()(const Resource& resource);

 private:
  std::unordered_map<std::string, std::uint32_t> uses_;
};

}  // namespace retrotex
