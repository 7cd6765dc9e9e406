#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "platform/failures.hpp"
#include "retrotex/batch.hpp"

namespace retrotex {

struct Output {
  std::string name;  ///< Relative to the destination.
  /// Only for `--split`.
  std::uint32_t layer = 0;
  std::uint32_t level = 0;
};

/// What is to be done with one input.
struct Task {
  const Input* input = nullptr;
  const Input* original = nullptr;  ///< From `--like`.
  std::vector<Output> outputs;
  std::vector<const Input*> rivals;  ///< Inputs of the same name that gave way to it.
  std::optional<Outcome> outcome;    ///< Set where planning has left nothing to do.
  std::uint32_t stem_size = 0;       ///< Of the start that the outputs' names share.
  Findings findings;

  bool is_open() const { return !outcome; }
  bool is_texture() const { return input->type == InputType::texture; }

  void settle(Outcome result, Finding reason) {
    outcome = result;
    findings.push_back(std::move(reason));
  }

  /// Runs a step of planning, unless the task is settled. If the step fails, so does the task.
  void plan(const std::function<void()>& step) {
    if (!is_open()) return;
    if (std::optional<Finding> failure = failure_of(step)) settle(Outcome::failed, std::move(*failure));
  }
};

}  // namespace retrotex
