#include "core/loops.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "platform/failures.hpp"

namespace retrotex {
namespace {

TEST(InOrder, HoldsResultsBackUntilTheirTurn) {
  std::string seen;
  InOrder<char> in_order([&](std::size_t, char letter) { seen += letter; });
  in_order.put(1, 'b');
  in_order.put(3, 'd');
  EXPECT_EQ(seen, "");
  in_order.put(0, 'a');
  EXPECT_EQ(seen, "ab");
  in_order.flush();
  EXPECT_EQ(seen, "abd");
}

TEST(Budget, DoesEveryItemOnceAndLimitsWhatIsInWork) {
  const auto cost_of = [](std::size_t index) { return (2 * picture_budget_bytes) >> (index % 8); };
  std::mutex mutex;
  std::vector<int> times_done(200);
  std::uint64_t in_work_bytes = 0;
  for_each_within_budget(times_done.size(), Executor(12), [&](std::size_t index, std::uint64_t allowance_bytes) {
    if (cost_of(index) > allowance_bytes) return false;
    std::unique_lock lock(mutex);
    ++times_done[index];
    in_work_bytes += cost_of(index);
    EXPECT_LE(in_work_bytes, std::max(picture_budget_bytes, cost_of(index)));
    lock.unlock();
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    lock.lock();
    in_work_bytes -= cost_of(index);
    return true;
  });
  EXPECT_EQ(times_done, std::vector<int>(200, 1));
}

TEST(FailureOf, TurnsAnyFaultOfOneInputIntoAFinding) {
  EXPECT_EQ(failure_of([] { throw std::bad_alloc(); }).value_or(Finding()).code, "out-of-memory");
  EXPECT_EQ(failure_of([] { throw std::out_of_range("a bug"); }).value_or(Finding()).code, "unexpected-failure");
  EXPECT_THROW(failure_of([] { throw UsageError("wrong for every input"); }), UsageError);
}

}  // namespace
}  // namespace retrotex
