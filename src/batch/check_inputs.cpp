#include <algorithm>
#include <set>

#include "core/loops.hpp"
#include "core/text.hpp"
#include "inputs/reading.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"
#include "retrotex/inspect_inputs.hpp"

namespace retrotex {
namespace {

bool is_checked(const Input& input) {
  return input.type == InputType::texture || input.type == InputType::txi;
}

// Records and members run in step.
struct Checked {
  std::vector<CheckRecord> records;
  std::vector<SetMember> members;

  void add(const InputFile& file, InputType type, const std::string& name, const std::string& place) {
    records.push_back({file.path, type});
    members.push_back({name, std::string(last_part(file.path)), place});
  }
};

// False if the texture must wait for more memory.
bool check_one(const Input& input, std::optional<Game> game, std::uint64_t allowance_bytes, const Executor& executor,
               CheckRecord& record, SetMember& member) {
  Findings found;
  bool waits = false;
  const std::optional<Finding> failure = failure_of([&] {
    if (input.type == InputType::txi) {
      found = check_txi(member.txi.emplace(read_txi(input).txi.value_or(Txi())));
    } else if (const std::optional<Texture> texture = read_input_within(input, {}, allowance_bytes)) {
      found = check_texture(*texture, game, input.name, executor);
      record.memory_bytes = texture->info().memory_bytes;
      member.txi = texture->info().txi();
    } else {
      waits = true;
    }
  });
  record.findings = failure ? Findings{*failure} : input.findings;
  record.findings.insert(record.findings.end(), found.begin(), found.end());
  return !waits && !(failure && was_crowded_out(*failure, allowance_bytes));
}

// An install lists only the texture that wins. A loser in the same folder is a clash that the user can mend.
void add_hidden_neighbours(const Input& input, Checked& checked) {
  for (const InputFile& file : input.hidden) {
    if (is_on_disk(file) && kind_by_extension(file.path) && folder_of(file.path) == folder_of(input.file.path)) {
      checked.add(file, InputType::texture, input.name, input.place);
    }
  }
}

// NWN's tintable PLTs have TXIs too, and a TXI that the game itself ships is taken on trust.
void add_names(std::span<const Input> inputs, SetContext& context) {
  for (const Input& input : inputs) {
    context.complete = context.complete || input.install;
    const bool stands_for_texture = input.type == InputType::txi && input.install && input.file.source;
    if (input.type == InputType::texture || stands_for_texture || lower_extension(input.file.path) == "plt") {
      context.other_names.push_back(input.name);
    }
  }
}

void add_listing_findings(std::span<const Input> inputs, std::span<const Input> others,
                          std::vector<CheckRecord>& records) {
  std::set<std::string_view> reported;
  for (const Input& input : inputs) {
    if (is_checked(input) || input.findings.empty()) continue;
    reported.insert(input.file.path);
    records.push_back({input.file.path, input.type, {}, input.findings});
  }
  for (const Input& other : others) {
    if (other.type == InputType::place && first_error(other.findings) && !reported.contains(other.file.path)) {
      records.push_back({other.file.path, other.type, {}, other.findings});
    }
  }
}

}  // namespace

std::vector<CheckRecord> check_inputs(std::span<const Input> inputs, const CheckOptions& options,
                                      const Executor& executor) {
  Checked checked;
  std::vector<std::pair<const Input*, std::size_t>> to_read;
  SetContext context{.game = options.game};
  for (const Input& input : inputs) {
    if (!is_checked(input)) continue;
    to_read.emplace_back(&input, checked.records.size());
    checked.add(input.file, input.type, input.name, input.place);
    add_hidden_neighbours(input, checked);
    if (!context.game) context.game = input.install;
  }
  for_each_within_budget(to_read.size(), executor, [&](std::size_t index, std::uint64_t allowance_bytes) {
    const auto [input, slot] = to_read[index];
    return check_one(*input, options.game, allowance_bytes, executor, checked.records[slot], checked.members[slot]);
  });

  const std::vector<Input> others = list_inputs(options.against);
  add_names(inputs, context);
  add_names(others, context);
  const std::vector<Findings> on_the_set = check_set(checked.members, context);

  std::vector<CheckRecord> records;
  add_listing_findings(inputs, others, records);
  for (std::size_t slot = 0; slot < on_the_set.size(); ++slot) {
    Findings& findings = records.emplace_back(std::move(checked.records[slot])).findings;
    findings.insert(findings.end(), on_the_set[slot].begin(), on_the_set[slot].end());
  }
  return records;
}

}  // namespace retrotex
