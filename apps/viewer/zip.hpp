#pragma once

#include <span>
#include <string>

namespace retrotex::viewer {

/// Writes an uncompressed ZIP of files that lie below `folder`. Throws Refusal past 65,535 files or 4 GiB, and Error.
void write_zip(const std::string& zip, const std::string& folder, std::span<const std::string> files);

}  // namespace retrotex::viewer
