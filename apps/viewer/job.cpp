#include "viewer/job.hpp"

#include <chrono>
#include <nlohmann/json.hpp>
#include <utility>

#include "retrotex/finding.hpp"

namespace retrotex::viewer {

Job::Job(std::string title, Work work)
    : title_(std::move(title)), worker_([this, work = std::move(work)]() mutable { run(std::exchange(work, {})); }) {}

Job::~Job() {
  cancel();
  worker_.join();
}

bool Job::is_finished() const {
  const std::lock_guard lock(mutex_);
  return finished_;
}

void Job::advance(std::size_t done, std::size_t total) {
  const std::lock_guard lock(mutex_);
  done_ = done;
  total_ = total;
}

void Job::publish(apps::Json result) {
  const std::lock_guard lock(mutex_);
  result_ = std::make_unique<apps::Json>(std::move(result));
  ++results_;
}

apps::Json Job::state() const {
  std::unique_lock lock(mutex_);
  ended_.wait_for(lock, std::chrono::milliseconds(200), [this] { return finished_; });
  apps::Json state{
      {"title", title_}, {"done", done_}, {"total", total_}, {"finished", finished_}, {"results", results_}};
  if (!error_.empty()) state["error"] = error_;
  if (result_) state["result"] = *result_;
  return state;
}

void Job::run(const Work& work) {
  std::string error;
  try {
    work(*this);
  } catch (const std::exception& failure) {
    error = failure.what();
  }
  const std::lock_guard lock(mutex_);
  error_ = std::move(error);
  finished_ = true;
  ended_.notify_all();
}

}  // namespace retrotex::viewer
