#pragma once

#include <cstdint>
#include <memory>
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
  std::unique_ptr<Input> revised_input;  ///< What `input` points to, where the batch knows more than the listing did.
  const Input* original = nullptr;       ///< From `--like`.
  std::vector<Output> outputs;
  std::vector<const Input*> rivals;  ///< Inputs of the same name that gave way to it.
  std::optional<Outcome> outcome;    ///< Set where planning has left nothing to do.
  Role role = Role::surface;
  std::optional<Role> role_otherwise;  ///< As RoleChoice::otherwise.
  bool keeps_kind = false;             ///< As in ConvertContext.
  bool is_named_after_file = false;    ///< As OriginalIndex::Match::by_file_name.
  bool takes_over_txi = false;         ///< Its inherited TXI is that of a file which its output replaces.
  std::uint32_t stem_size = 0;         ///< Of the start that the outputs' names share.
  std::uint64_t least_bytes = 0;       ///< Its outputs take at least this much of an archive.
  /// Set where another input lies in the output's place, and may be an earlier output of which there is no record.
  std::unique_ptr<Finding> clash_unless_same;
  Findings findings;

  bool is_open() const { return !outcome; }
  bool is_texture() const { return input->type == InputType::texture; }

  Input& revise_input() {
    if (!revised_input) revised_input = std::make_unique<Input>(*input);
    input = revised_input.get();
    return *revised_input;
  }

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
