#include "common/inspection_json.hpp"

#include <nlohmann/json.hpp>

namespace retrotex::apps {
namespace {

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json path_or_null(const std::string& path) {
  return path.empty() ? Json() : Json(path);
}

}  // namespace

Json json_of(const Comparison& comparison) {
  const PixelDistance distance = comparison.distance.value_or(PixelDistance{});
  Json json;
  json["identical"] = comparison.identical;
  json["psnr_rgb"] = or_null(distance.psnr_rgb);
  json["psnr_alpha"] = or_null(distance.psnr_alpha);
  json["max_error"] = comparison.distance ? Json(distance.max_error) : Json();
  if (comparison.first_differing_level) json["first_differing_level"] = *comparison.first_differing_level;
  if (comparison.sheet) json["sheet"] = name_of(*comparison.sheet);
  Json& differences = json["differences"] = Json::object();
  for (const Difference& difference : comparison.differences) {
    differences[std::string(difference.field)] = {{"a", difference.first}, {"b", difference.second}};
  }
  return json;
}

std::string json_line(const CheckRecord& record) {
  Json json;
  json["path"] = record.path;
  if (record.memory_bytes) json["memory_bytes"] = *record.memory_bytes;
  Json& findings = json["findings"] = Json::array();
  for (const Finding& finding : record.findings) {
    Json& entry = findings.emplace_back(json_of(finding));
    entry["fixable"] = finding.fixable;
    if (finding.fixed) entry["fixed"] = *finding.fixed;
  }
  if (!record.changes.empty()) json["changes"] = record.changes;
  if (!record.moved.empty()) json["moved"] = record.moved;
  return json_line(json);
}

std::string json_line(const CompareRecord& record) {
  Json json;
  json["a"] = path_or_null(record.first);
  json["b"] = path_or_null(record.second);
  json.update(json_of(record.comparison.value_or(Comparison{})));
  if (!record.diff.empty()) json["diff"] = record.diff;
  json["findings"] = json_of(record.findings);
  return json_line(json);
}

}  // namespace retrotex::apps
