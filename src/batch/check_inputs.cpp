#include "batch/fix_plan.hpp"

namespace retrotex {

std::vector<CheckRecord> check_inputs(std::span<const Input> inputs, const CheckOptions& options,
                                      const Executor& executor) {
  CheckRun run(inputs, options, executor);
  plan_mendings(run, executor);
  return run.take_records();
}

}  // namespace retrotex
