#include "retrotex/executor.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace retrotex {
namespace {

// How many loop bodies enclose the code that this thread is running.
thread_local unsigned nesting_depth = 0;

struct Loop {
  const std::function<void(std::size_t)>* body;
  std::size_t count;
  unsigned depth;
  std::size_t next = 0;
  std::size_t running = 0;
  std::exception_ptr failure;

  bool has_work() const { return next < count; }
};

}  // namespace

class Executor::Pool {
 public:
  explicit Pool(unsigned threads) : threads_(threads) {}

  ~Pool() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    changed_.notify_all();
    for (std::thread& worker : workers_) worker.join();
  }

  unsigned threads() const { return threads_; }

  void run(Loop& loop) {
    Lock lock(mutex_);
    start_workers(loop.count - 1);
    open_loops_.push_back(&loop);
    changed_.notify_all();
    while (loop.has_work() || loop.running > 0) {
      // While it waits, a caller helps only with deeper loops: a shallower one would hold its memory for too long.
      Loop* const work = loop.has_work() ? &loop : outermost_with_work(loop.depth + 1);
      work != nullptr ? run_one(*work, lock) : changed_.wait(lock);
    }
    std::erase(open_loops_, &loop);
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  void start_workers(std::size_t wanted) {
    try {
      while (workers_.size() < std::min<std::size_t>(wanted, threads_ - 1)) workers_.emplace_back([this] { work(); });
    } catch (const std::system_error&) {
      // The system has no more threads to give, and those that exist can do all the work.
      return;
    }
  }

  // Whole files make better parallel work than slices of one, so the outermost loop goes first.
  Loop* outermost_with_work(unsigned least_depth) const {
    Loop* found = nullptr;
    for (Loop* loop : open_loops_) {
      if (loop->has_work() && loop->depth >= least_depth && (found == nullptr || loop->depth < found->depth)) {
        found = loop;
      }
    }
    return found;
  }

  void run_one(Loop& loop, Lock& lock) {
    const std::size_t index = loop.next++;
    ++loop.running;
    lock.unlock();
    const unsigned own_depth = std::exchange(nesting_depth, loop.depth + 1);
    std::exception_ptr failure;
    try {
      (*loop.body)(index);
    } catch (...) {
      failure = std::current_exception();
    }
    nesting_depth = own_depth;
    lock.lock();
    if (failure && !loop.failure) {
      loop.failure = std::move(failure);
      loop.next = loop.count;
    }
    if (--loop.running == 0 && !loop.has_work()) changed_.notify_all();
  }

  void work() {
    Lock lock(mutex_);
    while (!stopping_) {
      Loop* const loop = outermost_with_work(0);
      loop != nullptr ? run_one(*loop, lock) : changed_.wait(lock);
    }
  }

  const unsigned threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Loop*> open_loops_;
  std::vector<std::thread> workers_;
  bool stopping_ = false;
};

Executor::Executor(unsigned threads)
    : pool_(std::make_unique<Pool>(threads != 0 ? threads : std::max(1U, std::thread::hardware_concurrency()))) {}

Executor::~Executor() = default;

const Executor& Executor::serial() {
  static const Executor executor(1);
  return executor;
}

unsigned Executor::threads() const {
  return pool_->threads();
}

void Executor::for_each(std::size_t count, const std::function<void(std::size_t)>& body) const {
  if (count <= 1 || threads() == 1) {
    for (std::size_t index = 0; index < count; ++index) body(index);
    return;
  }
  Loop loop{&body, count, nesting_depth};
  pool_->run(loop);
  if (loop.failure) std::rethrow_exception(loop.failure);
}

}  // namespace retrotex
