#include <algorithm>
#include <array>
#include <exception>
#include <optional>
#include <utility>
#include <vector>

#include "convert/decide.hpp"

namespace retrotex {
namespace {

/// Whether the format can hold alpha, where its name tells.
std::optional<bool> has_alpha_by_name(PixelFormat format) {
  if (format == PixelFormat::masked || format == PixelFormat::dxt1) return {};
  return format_info(format).alpha_bits > 0;
}

/// Goes through every way in which the facts that a decision asks for could turn out.
class SupposedFacts final : public TexelFacts {
 public:
  SupposedFacts(const TextureInfo& input, const TextureInfo* original) : input_(input), original_(original) {}

  bool holds(Fact fact) override {
    if (const std::optional<bool> known = told_by_headers(fact)) return *known;
    const auto found = std::ranges::find(answers_, fact, &Answer::first);
    return found != answers_.end() ? found->second : answers_.emplace_back(fact, true).second;
  }

  std::optional<Sheet> sheet_by_seams(Source /*source*/) override { return {}; }

  /// Moves on to answers that have not been tried, if any are left.
  bool suppose_otherwise() {
    while (!answers_.empty() && !answers_.back().second) answers_.pop_back();
    if (answers_.empty()) return false;
    answers_.back().second = false;
    return true;
  }

 private:
  using Answer = std::pair<Fact, bool>;

  std::optional<bool> told_by_headers(Fact fact) const {
    if (fact == Fact::input_has_alpha) return has_alpha_by_name(input_.format);
    if (fact == Fact::original_has_alpha) return has_alpha_by_name(original_->format);
    // These change neither the output's size nor whether there is one.
    constexpr std::array unimportant{Fact::input_lacks_blue, Fact::input_is_indexed, Fact::input_resembles_original,
                                     Fact::input_resembles_original_turned_over};
    if (std::ranges::count(unimportant, fact) > 0) return false;
    return {};
  }

  const TextureInfo& input_;
  const TextureInfo* original_;
  std::vector<Answer> answers_;  // In the order of asking.
};

}  // namespace

OutputSpec decide_from_headers(const TextureInfo& input, const TextureInfo* original, const ConvertOptions& options,
                               const ConvertContext& context) {
  SupposedFacts facts(input, original);
  std::optional<OutputSpec> smallest;
  std::exception_ptr first_refusal;
  do {
    try {
      OutputSpec spec = decide(input, original, options, context, facts);
      if (!smallest || spec.least_file_bytes < smallest->least_file_bytes) smallest = std::move(spec);
    } catch (const Error&) {
      if (!first_refusal) first_refusal = std::current_exception();
    }
  } while (facts.suppose_otherwise());
  if (!smallest) std::rethrow_exception(first_refusal);
  return std::move(*smallest);
}

}  // namespace retrotex
