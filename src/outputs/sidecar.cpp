#include "outputs/sidecar.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/findings/batch.hpp"

namespace retrotex {
namespace {

// Import moves an `alphamean` line into the header, and the line must stay for the next import.
bool says_the_same(Txi existing, const Txi& wanted, bool is_inputs_own) {
  if (is_inputs_own && !wanted.value("alphamean")) existing.unset("alphamean");
  return std::equal(existing.entries().begin(), existing.entries().end(), wanted.entries().begin(),
                    wanted.entries().end(), [](const Txi::Entry& left, const Txi::Entry& right) {
                      return left.word == right.word && left.value == right.value && left.list == right.list;
                    });
}

}  // namespace

SidecarStep sidecar_step(const TextureInfo& output, const std::optional<Txi>& existing, bool is_inputs_own) {
  if (!existing) return output.loose_txi ? SidecarStep::create : SidecarStep::none;
  const Txi wanted = output.txi().value_or(Txi());
  if (*existing == wanted) return SidecarStep::keep;
  if ((is_inputs_own || !output.loose_txi) && says_the_same(*existing, wanted, is_inputs_own)) return SidecarStep::keep;
  return output.loose_txi || (!is_inputs_own && !wanted.blank()) ? SidecarStep::replace : SidecarStep::stale;
}

Finding stale_sidecar(std::string_view path) {
  return batch_finding("stale-txi", fmt::format("{} says something other than the output's own settings, and will be "
                                                "used in their place",
                                                path));
}

}  // namespace retrotex
