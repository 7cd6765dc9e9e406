#include "retrotex/executor.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>
#include <vector>

namespace retrotex {
namespace {

TEST(Executor, NestedLoopsRunEveryIndexOnce) {
  const Executor executor(4);
  std::vector<std::atomic<int>> calls(20 * 30);
  executor.for_each(
      20, [&](std::size_t outer) { executor.for_each(30, [&](std::size_t inner) { ++calls[outer * 30 + inner]; }); });
  for (const auto& count : calls) EXPECT_EQ(count, 1);
}

TEST(Executor, AnExceptionReachesTheCallerAndLeavesThePoolUsable) {
  const Executor executor(3);
  const auto fail_once = [](std::size_t index) {
    if (index == 7) throw std::runtime_error("seven");
  };
  EXPECT_THROW(executor.for_each(100, fail_once), std::runtime_error);
  std::atomic<int> calls = 0;
  executor.for_each(10, [&](std::size_t) { ++calls; });
  EXPECT_EQ(calls, 10);
}

}  // namespace
}  // namespace retrotex
