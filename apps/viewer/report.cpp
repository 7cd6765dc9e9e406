#include "viewer/report.hpp"

#include <nlohmann/json.hpp>

namespace retrotex::viewer {

Findings without_details(Findings findings) {
  std::erase_if(findings, is_detail);
  return findings;
}

void Report::count(const std::string& outcome, std::size_t files) {
  if (files > 0) counts_[outcome] += files;
}

void Report::add(const std::string& path, const Findings& findings) {
  for (Finding& finding : without_details(findings)) findings_[path].push_back(std::move(finding));
}

void Report::add(const ConversionRecord& record) {
  Findings findings = record.findings;
  std::string outcome(name_of(record.outcome));
  // In the page, keeping a file that exists is a choice that the user has made.
  if (const Finding* error = first_error(findings); error != nullptr && error->code == "output-exists") {
    outcome = "kept";
    findings = {*error};
    findings.front().severity = Severity::note;
    findings.front().remedy = "to write over it, choose “Replace it” under “If a file exists”";
  }
  if (record.outcome != Outcome::passed_over) outcomes_[record.path] = outcome;
  findings_.erase(record.path);
  add(record.path, findings);
  if (record.outcome == Outcome::converted || record.outcome == Outcome::copied) {
    outputs_.insert(outputs_.end(), record.outputs.begin(), record.outputs.end());
  }
}

BatchObserver Report::observer(Job& job) {
  return {.on_record = [this](const ConversionRecord& record) { add(record); },
          .on_progress = [&job](std::size_t done, std::size_t total) { job.advance(done, total); },
          .cancel = &job.cancelled()};
}

apps::Json Report::json() const {
  apps::Json records = apps::Json::array();
  std::map<std::string, std::string_view> meanings;
  for (const auto& [path, findings] : findings_) {
    apps::Json list = apps::Json::array();
    for (const Finding& finding : findings) {
      list.push_back(apps::json_of(finding));
      if (finding.fixable) list.back()["fixable"] = true;
      meanings.emplace(finding.code, meaning_of(finding));
    }
    records.push_back({{"path", source_.shown(path)}, {"findings", std::move(list)}});
  }
  std::map<std::string, std::size_t> counts = counts_;
  for (const auto& [path, outcome] : outcomes_) ++counts[outcome];
  return {{"counts", counts}, {"records", std::move(records)}, {"meanings", meanings}};
}

}  // namespace retrotex::viewer
