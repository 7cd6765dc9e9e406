#include "viewer/export.hpp"

#include <algorithm>

#include "retrotex/text.hpp"
#include "viewer/zip.hpp"

namespace retrotex::viewer {
namespace {

constexpr std::size_t kept_records = 200;

bool has_failed(const ConversionRecord& record) {
  return record.outcome == Outcome::failed;
}

}  // namespace

Export::Export(Conversion conversion, const Executor& executor) : conversion_(std::move(conversion)) {
  if (conversion_.output.empty()) conversion_.output = join(scratch_.emplace().path(), "files");
  batch_ = conversion_.batch_options();
  worker_ = std::thread([this, &executor] { run(executor); });
}

Export::~Export() {
  cancel();
  worker_.join();
}

Export::State Export::state() const {
  const std::lock_guard lock(mutex_);
  return state_;
}

void Export::run(const Executor& executor) {
  const auto on_progress = [this](std::size_t done, std::size_t total) {
    const std::lock_guard lock(mutex_);
    state_.done = done;
    state_.total = total;
  };
  State last;
  try {
    last.summary = convert_batch(conversion_.inputs(batch_), batch_, executor,
                                 {[this](const ConversionRecord& record) { keep(record); }, on_progress, &cancelled_});
    if (scratch_ && !outputs_.empty() && !last.summary.cancelled) last.download = pack_download();
  } catch (const std::exception& error) {
    last.error = error.what();
  }
  const std::lock_guard lock(mutex_);
  state_.summary = last.summary;
  state_.download = std::move(last.download);
  state_.error = std::move(last.error);
  state_.finished = true;
}

void Export::keep(const ConversionRecord& record) {
  if (!has_failed(record)) outputs_.insert(outputs_.end(), record.outputs.begin(), record.outputs.end());
  if (record.findings.empty()) return;
  const std::lock_guard lock(mutex_);
  std::vector<ConversionRecord>& records = state_.records;
  const auto place =
      has_failed(record) ? std::partition_point(records.begin(), records.end(), has_failed) : records.end();
  records.insert(
      place, {.path = conversion_.listing->shown(record.path), .outcome = record.outcome, .findings = record.findings});
  if (records.size() <= kept_records) return;
  records.pop_back();
  ++state_.records_left_out;
}

std::string Export::pack_download() const {
  if (outputs_.size() == 1) return outputs_.front();
  // Textures that share a name share a TXI.
  std::vector<std::string> files = outputs_;
  std::sort(files.begin(), files.end());
  files.erase(std::unique(files.begin(), files.end()), files.end());
  const bool is_one_texture = conversion_.ids.size() == 1;
  std::string zip = join(scratch_->path(), is_one_texture ? stem_of(outputs_.front()) : "textures");
  write_zip(zip += ".zip", batch_.output, files);
  return zip;
}

}  // namespace retrotex::viewer
