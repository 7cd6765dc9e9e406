#pragma once

#include <span>
#include <string_view>

namespace retrotex::viewer {

struct PageFile {
  std::string_view name;
  std::string_view text;
};

/// The files in page/, which embed_page.cmake builds into the program.
std::span<const PageFile> page_files();

}  // namespace retrotex::viewer
