#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "common/json.hpp"

namespace retrotex::viewer {

/// Long work on a thread of its own. The page asks how it is going, and can stop it.
class Job {
 public:
  /// It gives its result by publish(). What it throws becomes the job's error.
  using Work = std::function<void(Job&)>;

  /// The title is for people: "Converting".
  Job(std::string title, Work work);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  /// Cancels, and waits for the files in work.
  ~Job();

  void cancel() { cancelled_ = true; }
  const std::atomic<bool>& cancelled() const { return cancelled_; }
  bool is_finished() const;

  void advance(std::size_t done, std::size_t total);
  /// Replaces any earlier result.
  void publish(apps::Json result);

  /// `JobState` in api.d.ts. It waits a moment for the end, so that the page can ask again at once.
  apps::Json state() const;

 private:
  void run(const Work& work);

  const std::string title_;
  std::atomic<bool> cancelled_ = false;
  mutable std::mutex mutex_;
  mutable std::condition_variable ended_;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
  bool finished_ = false;
  std::string error_;
  std::unique_ptr<apps::Json> result_;
  std::size_t results_ = 0;
  std::thread worker_;
};

}  // namespace retrotex::viewer
