#pragma once

#include <string>
#include <vector>

#include "retrotex/system.hpp"

namespace retrotex::viewer {

/// Outputs that are written to a temporary folder, for the browser to fetch as one file.
class Download {
 public:
  /// It takes the last part of `destination`, so that a HAK is downloaded as that HAK.
  explicit Download(const std::string& destination);

  /// Where to write the outputs.
  const std::string& output() const { return output_; }
  /// Call this once they are written. Several loose files become a ZIP. Throws as write_zip() does.
  void pack(std::vector<std::string> files);
  const std::string& path() const { return path_; }

 private:
  os::ScratchFolder folder_;
  std::string output_;
  std::string path_;
};

}  // namespace retrotex::viewer
