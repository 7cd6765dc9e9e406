#pragma once

#include "retrotex/batch.hpp"

namespace retrotex {

/// Whether the outputs of the deleted input with this absolute path may go yet.
using PruneGate = std::function<bool(const std::string& input)>;

/// convert_batch(), for a caller that prunes only after a while.
BatchSummary convert_batch(std::span<const Input> inputs, const BatchOptions& given, const Executor& executor,
                           const BatchObserver& observer, const PruneGate& may_prune);

}  // namespace retrotex
