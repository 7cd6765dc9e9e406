#include "core/loops.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <numeric>

#include "core/findings/batch.hpp"

namespace retrotex {
namespace {

constexpr std::uint64_t allowance_when_alone = std::numeric_limits<std::uint64_t>::max();

}  // namespace

bool was_crowded_out(const Finding& failure, std::uint64_t allowance_bytes) {
  return failure == batch_finding.code("out-of-memory") && allowance_bytes != allowance_when_alone;
}

void for_each_within_budget(std::size_t count, const Executor& executor, const BudgetedWork& work) {
  std::vector<std::size_t> pending(count);
  std::iota(pending.begin(), pending.end(), 0);
  constexpr std::size_t done = std::numeric_limits<std::size_t>::max();
  for (std::size_t lanes = executor.threads(); !pending.empty(); lanes /= 2) {
    lanes = std::min(lanes, pending.size());
    const std::uint64_t allowance_bytes = lanes == 1 ? allowance_when_alone : picture_budget_bytes / lanes;
    std::atomic<std::size_t> next = 0;
    executor.for_each(lanes, [&](std::size_t) {
      try {
        for (std::size_t slot = next++; slot < pending.size(); slot = next++) {
          if (work(pending[slot], allowance_bytes)) pending[slot] = done;
        }
      } catch (...) {
        next = pending.size();  // Stops the other lanes.
        throw;
      }
    });
    std::erase(pending, done);
  }
}

}  // namespace retrotex
