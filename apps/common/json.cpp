#include "common/json.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace retrotex::apps {
namespace {

// Widened as it stands, the float 0.2 would print as 0.20000000298023224.
Json shortest(float value) {
  return std::isfinite(value) ? Json(Json::parse(fmt::format("{}", value)).get<double>()) : Json();
}

void add_texture_fields(Json& json, const TextureInfo& info) {
  json["kind"] = name_of(info.kind);
  json["format"] = name_of(info.format);
  json["width"] = info.size.width;
  json["height"] = info.size.height;
  json["levels"] = info.levels;
  json["layers"] = info.layers;
  json["layout"] = name_of(info.layout);
  if (info.layout == Layout::flipbook) json["grid"] = Json::array({info.grid.width, info.grid.height});
  json["row_order"] = name_of(info.row_order);
  if (info.kind == Kind::dds) json["row_order_source"] = name_of(info.row_order_source);
  json["file_bytes"] = info.file_bytes;
  json["memory_bytes"] = info.memory_bytes;
  if (info.alpha_mean) json["alpha_mean"] = shortest(*info.alpha_mean);
  if (const std::optional<Txi>& txi = info.txi()) json["txi"] = txi->text();
}

Json object_for(const std::string& path) {
  Json json;
  json["path"] = path;
  return json;
}

}  // namespace

Json json_of(const Finding& finding) {
  Json json;
  json["code"] = finding.code;
  json["severity"] = name_of(finding.severity);
  json["message"] = finding.message;
  if (finding.offset) json["offset"] = *finding.offset;
  if (!finding.remedy.empty()) json["remedy"] = finding.remedy;
  return json;
}

Json json_of(const Findings& findings) {
  Json json = Json::array();
  for (const Finding& finding : findings) json.push_back(json_of(finding));
  return json;
}

Json json_of(const TextureInfo& info) {
  Json json;
  add_texture_fields(json, info);
  Json header = Json::object();
  for (const HeaderField& field : info.header) header[field.name] = field.value;
  json["header"] = std::move(header);
  json["findings"] = json_of(info.findings);
  return json;
}

Json json_of(const Input& input, const Description& description) {
  Json json = object_for(input.file.path);
  if (description.info) {
    json.update(json_of(*description.info));
  } else {
    json["findings"] = json_of(description.findings);
  }
  if (const std::optional<Purpose>& purpose = description.purpose) {
    json["role"] = name_of(purpose->role);
    json["role_reason"] = purpose->reason;
    json["used_by"] = purpose->used_by;
  }
  if (input.txi) json["txi_path"] = input.txi->path;
  if (!input.txi && description.info && description.info->loose_txi) json["txi_path"] = input.inherited_txi->path;
  if (input.install) json["hides"] = Json::array();
  for (const InputFile& file : input.hidden) json["hides"].push_back(file.path);
  return json;
}

Json json_of(const ConversionRecord& record) {
  Json json = object_for(record.path);
  json["status"] = name_of(record.outcome);
  if (!record.outputs.empty()) json["output"] = record.outputs.front();
  json["outputs"] = record.outputs;
  if (!record.moved.empty()) json["moved"] = record.moved;
  if (record.method) json["method"] = name_of(*record.method);
  if (record.info) add_texture_fields(json, *record.info);
  json["findings"] = json_of(record.findings);
  return json;
}

Json json_of(const BatchSummary& summary) {
  Json json;
  json["converted"] = summary.converted;
  json["copied"] = summary.copied;
  json["up_to_date"] = summary.up_to_date;
  json["passed_over"] = summary.passed_over;
  json["planned"] = summary.planned;
  json["failed"] = summary.failed;
  json["edited"] = summary.edited;
  json["pruned"] = summary.pruned;
  json["screenshots"] = summary.screenshots;
  json["uncompressed"] = summary.uncompressed;
  json["input_bytes"] = summary.input_bytes;
  json["output_bytes"] = summary.output_bytes;
  json["cancelled"] = summary.cancelled;
  return json;
}

Json json_of(const TxiRecord& record) {
  Json json = object_for(record.path);
  if (first_error(record.findings) == nullptr) {
    const std::optional<Txi>& txi = record.in_use.txi;
    json["txi"] = txi ? Json(txi->text()) : Json();
    json["txi_path"] = txi ? Json(record.in_use.path) : Json();
    json["hides"] = record.in_use.hidden;
  }
  json["changed"] = record.changed;
  json["findings"] = json_of(record.findings);
  return json;
}

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

std::string json_line(const Input& input, const Description& description) {
  return json_line(json_of(input, description));
}

std::string json_line(const ConversionRecord& record) {
  return json_line(json_of(record));
}

std::string json_line(const TxiRecord& record) {
  return json_line(json_of(record));
}

}  // namespace retrotex::apps
