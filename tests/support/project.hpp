#pragma once

#include <filesystem>
#include <string>

namespace retrotex::testing {

/// The top of the source tree.
std::filesystem::path project_folder();

/// Real files, which are not part of the project. Tests that need them skip where this folder does not exist.
std::filesystem::path corpus_folder();

/// Empty if there is no such file.
std::string read_whole_file(const std::filesystem::path& path);

}  // namespace retrotex::testing
