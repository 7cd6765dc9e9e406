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
  std::shared_ptr<const Listing> listing;
  std::vector<std::uint64_t> ids;
  /// Names without dashes, and their values as typed. A switch has an empty value.
  std::vector<std::pair<std::string, std::string>> options;
  std::string output;

  Command command() const;
  /// Throws UsageError.
  BatchOptions batch_options() const;
  /// Lists the selection again as the command would, since the options decide how some files are read.
  std::vector<Input> inputs(const BatchOptions& batch) const;
};

}  // namespace retrotex::viewer
