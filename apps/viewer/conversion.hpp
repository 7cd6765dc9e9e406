#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "retrotex/batch.hpp"
#include "viewer/listing.hpp"

namespace retrotex::viewer {

/// What the converter's form asks for. The command and the batch both come from this, so they cannot disagree.
struct Conversion {
  /// How a command line names the selection.
  struct Operands {
    std::vector<std::string> paths;
    std::vector<std::string> matches;
  };

  std::shared_ptr<const Listing> listing;
  std::vector<std::uint64_t> ids;
  /// Names without dashes, and their values. A switch has an empty value. The game is the listing's.
  std::vector<std::pair<std::string, std::string>> options;
  std::string output;

  /// Sends the outputs elsewhere, and drops the options that deal with files at the real destination.
  void redirect(std::string path);
  /// The chosen textures that lie in the destination, which a batch takes for its own earlier outputs.
  std::vector<std::string> left_out() const;
  Command command() const;
  /// Throws UsageError.
  BatchOptions batch_options() const;
  Operands operands() const;
  /// Lists the selection again as the command would, since the options decide how some files are read.
  std::vector<Input> inputs(const BatchOptions& batch, const std::atomic<bool>* cancel = nullptr) const;
};

}  // namespace retrotex::viewer
