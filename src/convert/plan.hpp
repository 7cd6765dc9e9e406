#pragma once

#include "convert/draft.hpp"
#include "convert/format_choice.hpp"
#include "convert/job.hpp"
#include "convert/metadata.hpp"

namespace retrotex {

/// The output, all but encoded: the draft has its size, layout and levels.
struct Plan {
  Draft draft;
  Metadata metadata;
  FormatChoice format;
  RowOrder row_order;
};

/// Throws as convert() does.
Job make_job(const Texture& input, const ConvertOptions& options, const ConvertContext& context,
             const Executor& executor);

/// Throws Error if the output cannot be made.
Plan make_plan(Job& job, const Texture& input);

}  // namespace retrotex
