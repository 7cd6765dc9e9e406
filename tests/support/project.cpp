#include "support/project.hpp"

#include <fstream>
#include <sstream>

namespace retrotex::testing {

std::filesystem::path project_folder() {
  return RETROTEX_SOURCE_DIR;
}

std::filesystem::path corpus_folder() {
  return project_folder().parent_path() / "shared" / "corpus";
}

std::string read_whole_file(const std::filesystem::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

}  // namespace retrotex::testing
