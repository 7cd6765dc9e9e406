#pragma once

#include <span>

#include "retrotex/batch.hpp"

// `--join`: the inputs become one sheet in memory, which is then converted as any picture is.

namespace retrotex {

/// What convert_batch() does if `options.join` is set. If the inputs cannot be joined, that is one failed record.
BatchSummary convert_joined(std::span<const Input> inputs, const BatchOptions& options, const Executor& executor,
                            const BatchObserver& observer);

/// The sheet's levels from 1 on, where `input` was joined from the parts of a split. Otherwise empty.
std::span<const Image> joined_mips_of(const Input& input);

/// A picture with these further levels, which no picture's file could hold.
Texture with_mips(const Texture& picture, std::span<const Image> mips);

}  // namespace retrotex
