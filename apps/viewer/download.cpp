#include "viewer/download.hpp"

#include <algorithm>

#include "retrotex/text.hpp"
#include "viewer/zip.hpp"

namespace retrotex::viewer {

Download::Download(const std::string& destination)
    : output_(join(folder_.path(), last_part(destination).empty() ? "textures" : last_part(destination))),
      path_(output_) {}

void Download::pack(std::vector<std::string> files) {
  // Textures that share a name share a TXI.
  std::sort(files.begin(), files.end());
  files.erase(std::unique(files.begin(), files.end()), files.end());
  // The members of an archive are no files of their own.
  if (os::type_of(files.front()) != os::FileType::file) return;
  if (files.size() == 1) {
    path_ = files.front();
    return;
  }
  path_ = output_ + ".zip";
  write_zip(path_, os::type_of(output_) == os::FileType::folder ? output_ : folder_.path(), files);
}

}  // namespace retrotex::viewer
