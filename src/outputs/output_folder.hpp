#pragma once

#include <optional>
#include <string>
#include <vector>

#include "outputs/target.hpp"
#include "platform/folders.hpp"
#include "retrotex/inputs.hpp"

namespace retrotex {

/// What lay in the output tree before the batch began. Each folder is read once, so a new file costs no further look
/// at the disk. Names are relative to the target, and everything here may throw Error.
class OutputFolder {
 public:
  OutputFolder(const Target& target, FolderCache& folders) : target_(target), folders_(folders) {}

  std::string path_of(const std::string& name) const;
  /// The path of the file that had this name. The games ignore letter case, so WALL.TPC is the output wall.tpc, unless
  /// the user has spelt out the output's name.
  std::optional<std::string> existing(const std::string& name) const;
  /// Whether the file that had this name is that very one.
  bool is_at(const std::string& name, const InputFile& file) const;
  /// The paths of the textures with the same stem and another extension.
  std::vector<std::string> namesakes_of(const std::string& name) const;
  /// Those among them that the game would load in its place.
  std::vector<std::string> hiders_of(const std::string& name, std::optional<Game> game) const;

 private:
  const Target& target_;
  FolderCache& folders_;
};

/// Whether the file at `path` was last changed before the input or its TXI.
bool is_older(const std::string& path, const Input& input);

}  // namespace retrotex
