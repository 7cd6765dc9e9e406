#include "records.hpp"

#include <utility>

namespace retrotex::capi {
namespace {

retrotex_finding record_of(const Finding& finding, Texts& texts) {
  return {.code = texts.keep(finding.code),
          .severity = texts.keep(name_of(finding.severity)),
          .message = texts.keep(finding.message),
          .remedy = texts.keep(finding.remedy),
          .offset = finding.offset ? static_cast<std::int64_t>(*finding.offset) : -1};
}

retrotex_bytes view_of(const std::optional<Txi>& txi) {
  if (!txi) return {};
  return {reinterpret_cast<const std::uint8_t*>(txi->text().c_str()), txi->text().size()};
}

}  // namespace

const char* Texts::keep(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  return texts_.emplace(text).first->c_str();
}

ErrorRecord::ErrorRecord(const Finding& cause) {
  finding = record_of(cause, texts_);
}

FindingsRecord::FindingsRecord(const Findings& findings) {
  for (const Finding& finding : findings) items_.push_back(record_of(finding, texts_));
  items = items_.data();
  count = items_.size();
}

InfoRecord::InfoRecord(TextureInfo info) : info_(std::move(info)), findings_(info_.findings) {
  kind = texts_.keep(name_of(info_.kind));
  format = texts_.keep(name_of(info_.format));
  layout = texts_.keep(name_of(info_.layout));
  row_order = texts_.keep(name_of(info_.row_order));
  width = info_.size.width;
  height = info_.size.height;
  levels = info_.levels;
  layers = info_.layers;
  frames_across = info_.grid.width;
  frames_down = info_.grid.height;
  memory_bytes = info_.memory_bytes;
  alpha_mean = info_.alpha_mean ? &*info_.alpha_mean : nullptr;
  txi = view_of(info_.txi());
  loose_txi = view_of(info_.loose_txi);
  findings = {findings_.items, findings_.count};
}

const char* InfoRecord::txi_value(std::string_view word) const {
  const std::optional<std::string> value = info_.txi() ? info_.txi()->value(word) : std::nullopt;
  return value ? texts_.keep(*value) : nullptr;
}

OutputRecord::OutputRecord(const Converted& converted)
    : file_(converted.file), layers_picture_(converted.layers_picture), info_(converted.info) {
  file = {file_.data(), file_.size()};
  info = &info_;
  extension = texts_.keep(extension_of(converted.info.kind));
  method = texts_.keep(name_of(converted.method));
  layers_picture = {layers_picture_.data(), layers_picture_.size()};
}

}  // namespace retrotex::capi
