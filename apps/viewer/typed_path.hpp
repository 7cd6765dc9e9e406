#pragma once

#include <string>
#include <string_view>

namespace retrotex::viewer {

/// The absolute path that someone means by what they typed or pasted: without the blanks and quotes around it, and
/// with their home folder for `~`. Empty text stays empty. Throws UsageError for a path of another system.
std::string typed_path(std::string_view text);

}  // namespace retrotex::viewer
