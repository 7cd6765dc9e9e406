#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "retrotex/executor.hpp"
#include "retrotex/finding.hpp"

namespace retrotex {

/// Takes results from any thread in any order, and passes them on by index, one at a time.
template <class Result>
class InOrder {
 public:
  explicit InOrder(std::function<void(std::size_t, Result&)> pass_on) : pass_on_(std::move(pass_on)) {}

  void put(std::size_t index, Result result) {
    const std::lock_guard lock(mutex_);
    waiting_.emplace(index, std::move(result));
    while (!waiting_.empty() && waiting_.begin()->first == next_) pass_on_first();
  }

  /// Passes on those that wait for results which will never come.
  void flush() {
    const std::lock_guard lock(mutex_);
    while (!waiting_.empty()) pass_on_first();
  }

 private:
  void pass_on_first() {
    const auto first = waiting_.extract(waiting_.begin());
    next_ = first.key() + 1;
    pass_on_(first.key(), first.mapped());
  }

  std::function<void(std::size_t, Result&)> pass_on_;
  std::mutex mutex_;
  std::map<std::size_t, Result> waiting_;
  std::size_t next_ = 0;
};

/// The RGBA size of all the pictures in work at once: four of 4096x4096. One larger picture is worked on alone.
inline constexpr std::uint64_t picture_budget_bytes = std::uint64_t{256} << 20;

/// Does item `index`, unless its picture takes more than `allowance_bytes` as RGBA: then it returns false.
using BudgetedWork = std::function<bool(std::size_t index, std::uint64_t allowance_bytes)>;

/// Whether an item ran out of memory while others were in work, so that it may yet succeed in a later round.
bool was_crowded_out(const Finding& failure, std::uint64_t allowance_bytes);

/// Does every item, within the budget. Items that are too large for one on each thread are put off to later rounds,
/// which take fewer at once. No thread waits for memory: those without an item help with the loops inside the others.
void for_each_within_budget(std::size_t count, const Executor& executor, const BudgetedWork& work);

}  // namespace retrotex
