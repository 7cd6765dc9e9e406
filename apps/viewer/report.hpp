#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/json.hpp"
#include "retrotex/batch.hpp"
#include "viewer/job.hpp"
#include "viewer/listing.hpp"

namespace retrotex::viewer {

/// Those that are worth showing among many files.
Findings without_details(Findings findings);

/// What a job has to say of its files. It keeps every finding, since the page groups them by cause.
class Report {
 public:
  explicit Report(Source source) : source_(std::move(source)) {}

  /// An outcome is the page's own word for it: "converted".
  void count(const std::string& outcome, std::size_t files = 1);
  void add(const std::string& path, const Findings& findings);
  /// Counts it, and adds its findings. It replaces an earlier record of the same file, as watching gives.
  void add(const ConversionRecord& record);

  /// For a job to give to the library. It must not outlive either.
  BatchObserver observer(Job& job);

  /// The files that were written.
  const std::vector<std::string>& outputs() const { return outputs_; }
  /// `FileReport` in api.d.ts.
  apps::Json json() const;

 private:
  Source source_;
  std::map<std::string, std::size_t> counts_;
  std::map<std::string, std::string> outcomes_;  ///< By path.
  std::map<std::string, Findings> findings_;
  std::vector<std::string> outputs_;
};

}  // namespace retrotex::viewer
