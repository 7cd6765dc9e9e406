#pragma once

#include "convert/draft.hpp"

namespace retrotex {

/// Gives the draft's new mips the original's texels wherever nothing under them was edited, colour and alpha apart.
/// The original's mips may be hand-painted, or made with any filter. Both drafts have one size and layer count.
void keep_unedited_mip_texels(Draft& draft, const Draft& original, const Executor& executor);

}  // namespace retrotex
